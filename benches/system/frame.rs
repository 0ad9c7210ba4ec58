//! A frame of the first screen, and one of two screens, against an empty macroquad frame of the same size.

use std::net::UdpSocket;
use std::process::Command;
use std::time::Instant;

use macroquad::prelude::{BLACK, Conf, clear_background, next_frame};

use crate::support::{Process, lerplab, stdout_of};
use crate::{Report, Target};

pub const EMPTY_WINDOW: &str = "--empty-window";
/// Frames are counted between these times, once the figures have filled.
const FROM_S: f64 = 4.0;
const UNTIL_S: f64 = 7.0;

pub fn run_empty_window() {
    let conf = Conf { window_width: 940, window_height: 630, ..Conf::default() };
    macroquad::Window::from_config(conf, async {
        let start = Instant::now();
        let mut frames = 0;
        while start.elapsed().as_secs_f64() < UNTIL_S {
            clear_background(BLACK);
            next_frame().await;
            frames += u32::from(start.elapsed().as_secs_f64() >= FROM_S);
        }
        println!("{frames}");
    });
}

pub fn cost(report: &mut Report) {
    let (_xvfb, display) = Process::xvfb(&[]);
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    compare(report, &display, "the first screen", &format!("--bind {address}"), 3.0);

    // The other window runs all the while, so it slows the empty frame too.
    let keys = "up:1,down:1,".repeat(40);
    let other = Process::start(
        lerplab(&format!("--bind {address} --keys {keys}")).env("DISPLAY", &display),
    );
    other.line_with("joined");
    compare(report, &display, "two screens", &format!("--bind {address} --screen all"), 4.0);
}

fn compare(report: &mut Report, display: &str, name: &str, flags: &str, most_empty_frames: f64) {
    let mut rounds = [(); 3].map(|()| milliseconds_per_frame(display, flags));
    rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [empty_ms, full_ms] = rounds[1];
    report.add("an empty macroquad frame, ms", empty_ms, Target::None);
    report.add(&format!("  a frame of {name}, moving, ms"), full_ms, Target::None);
    report.add("  the one over the other", full_ms / empty_ms, Target::AtMost(most_empty_frames));
}

/// Of the empty window and of the demo, each running as fast as it can.
fn milliseconds_per_frame(display: &str, flags: &str) -> [f64; 2] {
    let empty = stdout_of(
        Command::new(std::env::current_exe().unwrap()).arg(EMPTY_WINDOW).env("DISPLAY", display),
    );

    let log = tempfile::NamedTempFile::new().unwrap();
    let keys = "right:1.5,left:1.5,".repeat(4);
    let path = log.path().display();
    let arguments =
        format!("{flags} --keys {keys} --fps 1000 --duration {UNTIL_S} --frames {path}");
    stdout_of(lerplab(&arguments).env("DISPLAY", display));
    let text = std::fs::read_to_string(&log).unwrap();
    let full = text
        .lines()
        .filter(|line| line.contains(",me,"))
        .filter_map(|line| line.split(',').next()?.parse::<f64>().ok())
        .filter(|&time| time >= FROM_S)
        .count();

    [empty.trim().parse().unwrap(), full as f64].map(|frames| 1000.0 * (UNTIL_S - FROM_S) / frames)
}
