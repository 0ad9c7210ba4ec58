//! Real windows, checked by their frame logs and their pixels.

use std::fs;
use std::net::UdpSocket;
use std::ops::Range;

use crate::desktop::{AMBER, BLUE, Desktop, GREEN, RED, WHITE, Window};
use crate::lerplab_in;
use crate::support::{Process, lerplab, stdout_of, wait_for};

const DEMO: &str = "--bind 127.0.0.1:0 --frames first.csv";
const START: [f32; 2] = [480.0, 270.0];

#[test]
fn the_arrows_move_three_squares_and_keys_change_the_picture() {
    let desktop = Desktop::new();
    let window = desktop.open(&format!("{DEMO} --latency 40"));
    assert_eq!(window.wait_for_rest(), START);
    let before = [GREEN, RED, BLUE]
        .map(|colour| window.x_on_field(colour).expect("each shows though they overlap"));

    let lit_arrows =
        || window.pixels(WHITE).into_iter().filter(|&(x, y)| x < 80 && y > 480).count();
    assert_eq!(lit_arrows(), 0);
    desktop.xdotool("keydown Right");
    wait_for("the arrow to light up", || (lit_arrows() > 250).then_some(()));
    window.wait_for_row("movement", "me", |row| row.green[0] > 640.0);
    desktop.xdotool("keyup Right");
    let rest = window.wait_for_rest();
    assert!(
        window.rows("me").iter().any(|row| row.green[0] > row.red[0] && row.red[0] > row.blue[0])
    );
    for (colour, before) in [GREEN, RED, BLUE].into_iter().zip(before) {
        assert!(window.x_on_field(colour).unwrap() > before + 90);
    }

    desktop.xdotool("key --delay 0 Up");
    window.wait_for_row("a tap to count", "me", |row| row.green[1] < rest[1]);
    desktop.xdotool("key r");
    window.wait_for_row("the reset", "me", |row| row.blue == START);
    assert_eq!(window.wait_for_rest(), START);

    for (key, hidden, shown) in [("1", RED, BLUE), ("5", BLUE, RED)] {
        desktop.xdotool(&format!("key {key}"));
        wait_for("the preset", || {
            window.x_on_field(shown).filter(|_| window.x_on_field(hidden).is_none())
        });
    }
    window.command("windowmove --sync", "0 0");
    window.command("windowsize --sync", "1600 900");
    wait_for("the picture to grow", || {
        window.pixels(GREEN).into_iter().find(|&(x, y)| x > 500 && y > 330)
    });
}

#[test]
fn two_demos_share_a_world_and_the_second_carries_on_alone() {
    let desktop = Desktop::new();
    let mut first = desktop.open(DEMO);
    first.wait_for_rest();
    let second = desktop.open(&format!("--bind {} --frames second.csv", first.process.address()));
    second.wait_for_row("the first player", "player1", |row| row.blue == START);
    let ([left, _, width, _], [right, _, right_width, _]) = (first.geometry(), second.geometry());
    assert!(left + width <= right && right + right_width <= 1920);

    // An arrow held while the focus leaves must not stay down.
    first.focus();
    desktop.xdotool("keydown Left");
    first.wait_for_row("movement", "me", |row| row.green[0] < 470.0);
    second.focus();
    desktop.xdotool("keyup Left");
    let rest = first.wait_for_rest();
    assert!(rest[0] > 16.0);
    assert!(first.pixels(AMBER).iter().any(|&(_, y)| y < 40), "it says that it lacks the keyboard");
    second.wait_for_row("the move, seen from the other window", "player1", |row| row.blue == rest);

    assert_eq!(first.process.interrupt(), Some(0));
    second.wait_for_row("the rejoin", "me", |row| row.green == START);
    desktop.xdotool("keydown Down");
    second.wait_for_row("movement on its own server", "me", |row| row.blue[1] > 300.0);
    desktop.xdotool("keyup Down");
}

#[test]
fn a_client_waits_for_its_server_and_the_server_shows_its_own_view() {
    let desktop = Desktop::new();
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let client = desktop.open(&format!("--role client --server {address} --frames client.csv"));
    client.process.line_with("waiting for the server");
    client.wait_for_colour("the notice", AMBER);

    let mut server =
        desktop.open(&format!("--role server --bind {address} --bots 1 --max-clients 1 --window"));
    client.wait_for_row("the bot", "bot1", |_| true);
    wait_for("the server's squares", || server.x_on_field(RED));
    let refused = desktop.open(&format!("--role client --server {address}"));
    refused.process.line_with("the server is full");
    drop(refused);

    assert_eq!(server.process.interrupt(), Some(0));
    let restarted = Process::start(&mut lerplab(&format!("--role server --bind {address}")));
    restarted.line_with("player1 joined");
}

#[test]
fn a_saved_run_replays_to_the_same_place_and_overwrites_nothing() {
    let desktop = Desktop::new();
    let folder = desktop.folder.path();
    fs::write(folder.join("lerplab-001.toml"), "mine").unwrap();
    let window = desktop.open(DEMO);
    window.wait_for_rest();
    // The button that raises the latency.
    window.command("mousemove --window", "880 293 click 1");
    desktop.xdotool("keydown Right sleep 0.3 key m keyup Right");
    window.wait_for_row("movement", "me", |row| row.green != START);
    let [x, y] = window.wait_for_rest();
    desktop.xdotool("key g");
    window.process.line_with("lerplab-002.gif");
    drop(window);

    assert_eq!(fs::read_to_string(folder.join("lerplab-001.toml")).unwrap(), "mine");
    let saved = fs::read_to_string(folder.join("lerplab-002.toml")).unwrap();
    assert!(
        saved.contains("latency = 10")
            && saved.contains("[[change]]")
            && saved.contains("buffered"),
        "{saved}"
    );
    assert!(fs::read(folder.join("lerplab-002.gif")).unwrap().starts_with(b"GIF89a"));
    assert!(
        stdout_of(&mut lerplab_in(folder, "sim lerplab-002.toml"))
            .contains(&format!("server ({x:.1}, {y:.1})"))
    );
}

#[test]
fn play_pauses_and_steps_both_ways() {
    let desktop = Desktop::new();
    fs::write(
        desktop.folder.path().join("run.toml"),
        "version = 1\nkeys = 'right:1.5'\nduration = 100",
    )
    .unwrap();
    let window = desktop.open("play run.toml");
    let wait_for_green = |what, holds: &dyn Fn(usize) -> bool| {
        wait_for(what, || window.x_on_field(GREEN).filter(|&x| holds(x)))
    };
    let end = wait_for_green("the run", &|x| x > 550);
    desktop.xdotool("key --delay 0 r space");
    let start = wait_for_green("the start", &|x| x < 360);
    desktop.xdotool("key --repeat 30 --delay 5 period");
    let stepped = wait_for_green("the steps", &|x| x > start + 65);
    desktop.xdotool("key --repeat 30 --delay 5 comma");
    wait_for_green("the steps back", &|x| x == start);
    assert!(stepped < end - 100);
}

#[test]
fn a_resting_window_watches_the_mover_shoots_it_and_cannot_change_the_rules() {
    let desktop = Desktop::new();
    let mut first = desktop.open(&format!("{DEMO} --movement car"));
    first.wait_for_rest();
    let second = desktop.open(&format!("--bind {} --frames second.csv", first.process.address()));
    second.wait_for_rest();
    first.focus();
    desktop.xdotool("keydown Up");
    second.wait_for_row("the truth of the mover", "player1", |row| row.red[0] > row.blue[0]);
    desktop.xdotool("keyup Up");
    assert!(first.wait_for_rest()[0] > START[0]);

    let has_amber = |window: &Window, rows: Range<usize>| {
        window.pixels(AMBER).iter().any(|&(x, y)| x < 500 && rows.contains(&y)).then_some(())
    };
    assert_eq!([has_amber(&first, 36..405), has_amber(&second, 0..30)], [None; 2]);
    second.focus();
    desktop.xdotool("key f w");
    wait_for("the victim's mark", || has_amber(&first, 36..405));
    wait_for("the reason for refusing", || has_amber(&second, 0..30));
    assert_eq!(first.process.interrupt(), Some(0));
}

#[test]
fn a_run_survives_the_loss_of_its_server() {
    let desktop = Desktop::new();
    let mut first = desktop.open(DEMO);
    first.wait_for_rest();
    let second = desktop.open(&format!("--bind {} --frames second.csv", first.process.address()));
    second.wait_for_rest();
    desktop.xdotool("keydown Left sleep 0.3 keyup Left");
    second.wait_for_rest();
    first.process.interrupt();
    second.wait_for_row("the rejoin", "me", |row| row.green == START);
    desktop.xdotool("key s");
    second.process.line_with("saved");
    let saved = fs::read_to_string(desktop.folder.path().join("lerplab-001.toml")).unwrap();
    assert!(saved.contains("left:0."), "{saved}");
}

#[test]
fn the_tour_plays_itself_and_goes_on_and_back() {
    let desktop = Desktop::new();
    let window = desktop.open("tour");
    let start = wait_for("the first lesson", || window.x_on_field(GREEN));
    wait_for("it to play", || window.x_on_field(GREEN).filter(|&x| x != start));
    assert_eq!(window.x_on_field(BLUE), None);
    desktop.xdotool("key Return");
    wait_for("the second lesson's blue", || window.x_on_field(BLUE));
    desktop.xdotool("key BackSpace");
    wait_for("the first again", || window.x_on_field(BLUE).is_none().then_some(()));
}
