//! Real windows, checked by their frame logs and their pixels.

use std::fs;
use std::net::UdpSocket;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use crate::desktop::{AMBER, BLUE, Desktop, GREEN, RED, WHITE, Window};
use crate::lerplab_in;
use crate::support::{Process, lerplab, stdout_of, wait_for};

const DEMO: &str = "--bind 127.0.0.1:0 --frames first.csv";
const START: [f32; 2] = [480.0, 270.0];

// Places in the window.
const RECORD_BUTTON: [usize; 2] = [760, 24];
const TWO_SCREENS_BUTTON: [usize; 2] = [650, 24];
const RATE_5_HZ: [usize; 2] = [515, 24];
const RIGHT_ARROW: [usize; 2] = [78, 608];
const LATENCY_KNOB: [usize; 2] = [700, 583];
const HINT_ROWS: Range<usize> = 500..530;

#[test]
fn the_arrows_move_three_squares_and_keys_change_the_picture() {
    let desktop = Desktop::new();
    let window = desktop.open(&format!("{DEMO} --latency 40"));
    assert_eq!(window.wait_for_rest(), START);
    let before = [GREEN, RED, BLUE]
        .map(|colour| window.x_on_field(colour).expect("each shows though they overlap"));

    let lit_arrows =
        || window.pixels(WHITE).into_iter().filter(|&(x, y)| x < 95 && y > 565).count();
    assert_eq!(lit_arrows(), 0);
    desktop.xdotool("keydown d");
    wait_for("the arrow to light up", || (lit_arrows() > 250).then_some(()));
    window.wait_for_row("movement", "me", |row| row.green[0] > 640.0);
    desktop.xdotool("keyup d");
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
        window.pixels(GREEN).into_iter().find(|&(x, y)| x > 700 && y > 400)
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
    desktop.xdotool("key g keydown Right sleep 0.3 key m keyup Right");
    window.wait_for_row("movement", "me", |row| row.green != START);
    let [x, y] = window.wait_for_rest();
    desktop.xdotool("key g");
    window.process.line_with("lerplab-002.gif");
    drop(window);

    assert_eq!(fs::read_to_string(folder.join("lerplab-001.toml")).unwrap(), "mine");
    let saved = fs::read_to_string(folder.join("lerplab-002.toml")).unwrap();
    assert!(
        saved.contains(r#"link = "article""#)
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
        "version = 1\nkeys = 'right:1.5'\nduration = 100\nhud = false\nplots = false",
    )
    .unwrap();
    let window = desktop.open("play run.toml");
    let wait_for_green = |what, holds: &dyn Fn(usize) -> bool| {
        wait_for(what, || window.x_on_field(GREEN).filter(|&x| holds(x)))
    };
    let end = wait_for_green("the run", &|x| x > 750);
    desktop.xdotool("key --delay 0 r space");
    let start = wait_for_green("the start", &|x| x < 500);
    desktop.xdotool("key --repeat 30 --delay 5 period");
    let stepped = wait_for_green("the steps", &|x| x > start + 80);
    desktop.xdotool("key --repeat 30 --delay 5 comma");
    wait_for_green("the steps back", &|x| x == start);
    assert!(stepped < end - 100);
}

#[test]
fn a_new_window_watches_the_first_player_records_it_and_shoots_it() {
    let desktop = Desktop::new();
    let mut first = desktop.open(&format!("{DEMO} --movement car"));
    first.wait_for_rest();
    let second = desktop.open(&format!("--bind {} --frames second.csv", first.process.address()));
    second.wait_for_rest();
    second.click(RECORD_BUTTON);
    first.focus();
    desktop.xdotool("keydown Up");
    second.wait_for_row("the truth of the mover", "player1", |row| {
        row.red[0] > row.blue[0].max(500.0)
    });
    desktop.xdotool("keyup Up");
    assert!(first.wait_for_rest()[0] > START[0]);

    second.click(RECORD_BUTTON);
    second.process.line_with("lerplab-001.gif");
    let blue_xs = blue_xs_in_gif(&desktop.folder.path().join("lerplab-001.gif"));
    assert!(blue_xs.last().unwrap() > &(blue_xs[0] + 10), "the other player moves in the clip");

    let has_mark = || first.pixels(AMBER).iter().any(|&(_, y)| (130..HINT_ROWS.start).contains(&y));
    assert!(!has_mark());
    second.focus();
    desktop.xdotool("key f");
    wait_for("the victim's mark", || has_mark().then_some(()));
    assert_eq!(first.process.interrupt(), Some(0));
}

/// Whether a colour is on the field of the left screen, of the server, and of the right screen.
fn in_each_cell(window: &Window, colour: [u8; 3]) -> [bool; 3] {
    let pixels = window.pixels(colour);
    [20..310, 325..615, 630..920].map(|xs| {
        pixels.iter().filter(|(x, y)| xs.contains(x) && (190..490).contains(y)).count() > 100
    })
}

#[test]
fn two_screens_are_one_window_s_until_another_joins_and_are_recorded_as_one_clip() {
    let desktop = Desktop::new();
    let folder = desktop.folder.path();
    let mut first = desktop.open(&format!("{DEMO} --record-as mp4"));
    first.wait_for_rest();
    first.click(TWO_SCREENS_BUTTON);
    desktop.xdotool("keydown d");
    wait_for("D to move player 2", || {
        (in_each_cell(&first, GREEN) == [false, false, true]).then_some(())
    });
    desktop.xdotool("keyup d");

    let address = first.process.address();
    let second = desktop.open(&format!("--bind {address} --frames second.csv --link 4g"));
    second.wait_for_rest();
    first.click(RECORD_BUTTON);
    second.focus();
    desktop.xdotool("keydown Left");
    second.wait_for_row("movement", "me", |row| row.blue[0] < 400.0);
    desktop.xdotool("keyup Left");
    let [x, y] = second.wait_for_rest();
    assert_eq!(in_each_cell(&first, RED), [true; 3]);
    assert_eq!(in_each_cell(&first, GREEN), [false, false, true]);

    first.click(RECORD_BUTTON);
    first.process.line_with("lerplab-001.mp4");
    assert_eq!(first.process.interrupt(), Some(0));
    let replay = stdout_of(&mut lerplab_in(folder, "sim lerplab-001.toml --screen 2"));
    assert!(
        replay.contains("latency 45 ms") && replay.contains(&format!("server ({x:.1}, {y:.1})")),
        "{replay}"
    );
}

#[test]
fn a_clip_that_does_not_fit_is_kept_for_another_try_and_outlasts_its_folder() {
    let desktop = Desktop::new();
    let [folder, temporary] = ["work", "tmp"].map(|name| desktop.folder.path().join(name));
    for path in [&folder, &temporary] {
        fs::create_dir(path).unwrap();
    }
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -S -f 4; exec \"$0\" --bind 127.0.0.1:0 --bots 1";
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_lerplab")]).env("TMPDIR", &temporary);
    let mut window =
        desktop.start(command.current_dir(&folder).env("MESA_SHADER_CACHE_DISABLE", "true"));
    window.process.line_with("joined");
    window.focus();

    desktop.xdotool("key g sleep 0.5 key g");
    assert_eq!(window.process.line_with("The clip is kept").matches("too large").count(), 1);
    let pid = window.process.child.id().to_string();
    stdout_of(Command::new("prlimit").args(["--pid", &pid, "--fsize=unlimited"]));
    // The button follows the message, whose length is that of a path.
    let button = wait_for("Try again", || {
        let letters = window.pixels(WHITE).into_iter();
        letters.filter(|&(_, y)| (470..HINT_ROWS.end).contains(&y)).max()
    });
    window.click([button.0 - 10, button.1]);
    window.process.line_with("saved");
    wait_for("the clip", || folder.join("lerplab-001.gif").exists().then_some(()));

    desktop.xdotool("key g sleep 0.5");
    fs::remove_dir_all(&folder).unwrap();
    assert_eq!(window.process.interrupt(), Some(1));
    let kept = fs::read_dir(&temporary).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read(kept.join("lerplab-001.gif")).unwrap().starts_with(b"GIF89a"));
}

/// The right edge of blue on the field, in each frame that moves it.
fn blue_xs_in_gif(path: &Path) -> Vec<usize> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(fs::File::open(path).unwrap()).unwrap();
    let mut xs = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        let blues = frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[..3] == BLUE);
        let on_field = blues.filter(|(index, _)| (250..370).contains(&(top + index / width)));
        xs.extend(on_field.map(|(index, _)| left + index % width).max());
    }
    xs
}

#[test]
fn a_mouse_alone_moves_changes_the_rate_and_the_link_and_records_until_the_window_closes() {
    let desktop = Desktop::new();
    let window = desktop.open(DEMO);
    window.wait_for_rest();
    assert!(window.pixels(AMBER).iter().any(|(_, y)| HINT_ROWS.contains(y)), "the first hint");

    window.click(RATE_5_HZ);
    window.press(LATENCY_KNOB);
    window.command("mousemove --window", "939 300 mouseup 1");
    window.click(RECORD_BUTTON);
    window.press(RIGHT_ARROW);
    window.wait_for_row("movement", "me", |row| row.blue[0] > 520.0);
    desktop.xdotool("mouseup 1");
    window.wait_for_rest();

    desktop.xdotool("key Escape");
    window.process.line_with("lerplab-001.gif");
    let saved = fs::read_to_string(desktop.folder.path().join("lerplab-001.toml")).unwrap();
    assert!(saved.contains("sync_hz = 5") && saved.contains("latency = 300"), "{saved}");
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
    desktop.xdotool("key ctrl+s");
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
