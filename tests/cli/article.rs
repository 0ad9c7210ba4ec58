//! `examples/article.rs`, run as its first comment says: a server and two windows.

use std::process::Command;

use crate::desktop::{Desktop, Window};
use crate::support::{Process, stdout_of, wait_for};

/// macroquad's `GREEN` and `BLUE`.
const GREEN: [u8; 3] = [0, 226, 48];
const BLUE: [u8; 3] = [0, 119, 242];
/// The left edge of a square that has just joined.
const START_X: usize = 300;

fn article(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args("run --quiet --locked --example article --".split(' '));
    command.args(arguments.split(' '));
    command
}

fn rightmost(window: &Window, colour: [u8; 3]) -> Option<usize> {
    window.pixels(colour).into_iter().map(|(x, _)| x).max()
}

#[test]
fn a_square_that_is_moved_in_one_window_moves_in_the_other() {
    // This waits for the example to be built, which no deadline below allows for.
    assert!(stdout_of(&mut article("--help")).contains("--role"));

    let desktop = Desktop::new();
    let mut server = Process::start(&mut article("--role server --addr 127.0.0.1:0"));
    let client = format!("--role client --addr {}", server.address());

    let mut watcher = desktop.start(&mut article(&client));
    watcher.command("windowmove --sync", "1200 600");
    watcher.wait_for_colour("the first join", GREEN);
    let mut mover = desktop.start(&mut article(&client));
    mover.command("windowmove --sync", "0 0");
    mover.wait_for_colour("the second join", GREEN);

    mover.focus();
    desktop.xdotool("keydown Right");
    let has_moved = |window, colour| rightmost(window, colour).filter(|&x| x > START_X + 200);
    wait_for("green to move", || has_moved(&mover, GREEN));
    wait_for("blue to follow", || has_moved(&mover, BLUE));
    wait_for("blue to move in the other window", || has_moved(&watcher, BLUE));
    desktop.xdotool("keyup Right");
    assert_eq!(has_moved(&watcher, GREEN), None);

    // The example has no Ctrl-C handler, so in a background job it would ignore the signal.
    for process in [&mut mover.process, &mut watcher.process, &mut server] {
        process.child.kill().unwrap();
    }
}
