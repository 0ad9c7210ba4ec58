//! A real server and real clients over UDP.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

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

/// Runs `load` with one client, and does `meanwhile` once that has joined. Returns the exit status
/// and the report.
fn load_while(
    server: &Process,
    address: &str,
    seconds: u32,
    meanwhile: impl FnOnce(),
) -> (Option<i32>, Value) {
    let mut load =
        lerplab(&format!("load --server {address} --clients 1 --duration {seconds} --json"));
    let load = std::thread::spawn(move || load.output().unwrap());
    server.line_with("player1 joined");
    meanwhile();
    let output = load.join().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

fn share_arrived(report: &Value) -> f64 {
    report["snapshots_received"].as_f64().unwrap() / report["snapshots_expected"].as_f64().unwrap()
}

#[cfg(unix)]
fn stop_for(server: &Process, seconds: u32) {
    let id = server.child.id();
    let script = format!("sleep 0.5; kill -STOP {id}; sleep {seconds}; kill -CONT {id}");
    stdout_of(std::process::Command::new("sh").args(["-c", &script]));
}

#[test]
#[cfg(unix)]
fn load_counts_only_the_ticks_that_the_server_ran_and_the_server_logs_the_rest() {
    let (server, address) = Process::server("");
    let (status, report) = load_while(&server, &address, 6, || stop_for(&server, 3));
    assert_eq!(status, Some(0));
    assert!((report["server_ticks_per_second"].as_f64().unwrap() - 30.0).abs() < 4.0, "{report}");
    assert!((share_arrived(&report) - 0.5).abs() < 0.1, "{report}");

    let skipped = server.line_with("skipped");
    let ticks: u32 = skipped.split(' ').nth(1).unwrap().parse().unwrap();
    assert!((170..230).contains(&ticks), "{skipped}");
}

#[test]
#[cfg(unix)]
fn load_fails_when_the_server_stops_for_ten_seconds() {
    let (server, address) = Process::server("");
    let (status, report) = load_while(&server, &address, 13, || stop_for(&server, 10));
    assert_eq!((status, &report["joined"]), (Some(1), &0.into()), "{report}");
    assert!(share_arrived(&report) < 0.3, "{report}");
}

#[test]
#[cfg(unix)]
fn load_fails_when_the_server_restarts() {
    let (server, address) = Process::server("");
    let mut restarted = None;
    let (status, report) = load_while(&server, &address, 4, || {
        let script = format!("sleep 1; kill -INT {}", server.child.id());
        stdout_of(std::process::Command::new("sh").args(["-c", &script]));
        server.line_with("stopped");
        std::thread::sleep(Duration::from_millis(200));
        restarted = Some(Process::start(&mut lerplab(&format!("--role server --bind {address}"))));
    });
    restarted.unwrap().line_with("player1 joined");
    assert_eq!(status, Some(1), "{report}");
    assert!((0.5..=1.0).contains(&share_arrived(&report)), "{report}");
}

#[test]
fn load_counts_a_duplicated_snapshot_once() {
    let (server, address) = Process::server("");
    let server_address: SocketAddr = address.parse().unwrap();
    let relay = UdpSocket::bind("127.0.0.1:0").unwrap();
    relay.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    let relay_address = relay.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        let start = Instant::now();
        let mut client = None;
        let mut buffer = [0; 2048];
        while start.elapsed() < Duration::from_secs(20) {
            let Ok((length, from)) = relay.recv_from(&mut buffer) else { continue };
            let to = if from == server_address { client.unwrap() } else { server_address };
            client.get_or_insert(from);
            for _ in 0..2 {
                let _ = relay.send_to(&buffer[..length], to);
            }
        }
    });
    let (status, report) = load_while(&server, &relay_address, 2, || {});
    assert_eq!(status, Some(0));
    let received = report["snapshots_received"].as_u64().unwrap();
    assert!((35..=45).contains(&received) && share_arrived(&report) <= 1.0, "{report}");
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
