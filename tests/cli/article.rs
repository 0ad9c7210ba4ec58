//! `examples/article.rs`, run as its first comment says: a server and two windows.

use std::process::Command;

use crate::desktop::{Desktop, Window};
use crate::support::{Process, wait_for};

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
    let desktop = Desktop::new();
    let server = Process::start(&mut article("--role server --addr 127.0.0.1:0"));
    let client = format!("--role client --addr {}", server.address());

    let watcher = desktop.start(&mut article(&client));
    watcher.command("windowmove --sync", "1200 600");
    watcher.wait_for_colour("the first join", GREEN);
    let mover = desktop.start(&mut article(&client));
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
}
