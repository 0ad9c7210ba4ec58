//! A real server and real clients over UDP.

use serde_json::Value;

use crate::assert_fails;
use crate::support::flood::{capture, flood};
use crate::support::{Process, lerplab, stdout_of};

#[test]
fn two_clients_see_each_other_and_the_bots_and_the_server_ends_cleanly() {
    let (mut server, address) = Process::server("--bots 300");
    assert_eq!(server.lines()[0], format!("listening on {address}"));
    let report = stdout_of(&mut lerplab(&format!(
        "load --server {address} --clients 2 --duration 1 --json"
    )));
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(
        [&report["joined"], &report["entities"], &report["clients_with_every_entity"]],
        [2, 302, 2]
    );
    assert!(report["largest_datagram_bytes"].as_u64().unwrap() <= 1200);
    for event in ["player1 joined", "player2 joined", "player1 left", "player2 left"] {
        server.line_with(event);
    }
    assert_eq!(server.interrupt(), Some(0));
}

#[test]
fn load_fails_when_the_server_is_full() {
    let (_server, address) = Process::server("--max-clients 2");
    assert_fails(
        &mut lerplab(&format!("load --server {address} --clients 3 --duration 0.2")),
        1,
        "is full",
    );
}

#[test]
fn a_flood_of_bad_datagrams_neither_fills_the_log_nor_drops_a_player() {
    let (mut server, address) = Process::server("");
    let mut player = Process::start(&mut lerplab(&format!(
        "load --server {address} --clients 1 --duration 120"
    )));
    server.line_with("player1 joined");
    flood(address.parse().unwrap(), &capture(address.parse().unwrap()));

    assert!(
        !server
            .lines()
            .iter()
            .any(|line| line.contains("player1 left") || line.contains("player3"))
    );
    assert_eq!([player.interrupt(), server.interrupt()], [Some(0); 2]);
    let last = server.line_with("stopped");
    let dropped: u32 =
        last.split_once("dropped ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    assert!(dropped > 1000 && server.lines().len() < 12, "{:?}", server.lines());
}
