//! A small 3D game over renet, with no window, that uses the whole library.
//!
//! `cargo run --no-default-features --example whole_game`
//!
//! Eight others run, jump and stop at walls, and the player shoots at them. There is also a drone
//! that is seldom sent, and rockets that come and go. The server ticks 30 times a second, sends no
//! velocities, and pauses once. The game is played three ways, and each is measured beside plain
//! interpolation.
//!
//! Read `client.rs` and `server.rs`: they are what your game would have. The rest is scenery.

#[path = "whole_game/client.rs"]
mod client;
#[path = "whole_game/link.rs"]
mod link;
#[path = "whole_game/messages.rs"]
mod messages;
#[path = "whole_game/plain.rs"]
mod plain;
#[path = "whole_game/report.rs"]
mod report;
#[path = "whole_game/server.rs"]
mod server;
#[path = "whole_game/world.rs"]
mod world;

use std::error::Error;
use std::ops::Range;

use lerplab::smoothing::{Seconds, Sender};

use client::Client;
use link::Link;
use plain::Plain;
use report::{Motion, Report};
use server::Server;
use world::{Id, Place, TICK};

/// The program runs in virtual time, a millisecond at a step.
const STEP: Seconds = Seconds(0.001);
const FRAME: Seconds = Seconds(1.0 / 60.0);
/// The client needs a moment after joining. Plain interpolation could not follow the pause.
const MEASURED: Range<Seconds> = Seconds(5.0)..Seconds(125.0);
const SERVER_PAUSE: Range<Seconds> = Seconds(126.0)..Seconds(129.0);
const DURATION: Seconds = Seconds(133.0);

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let by_default = play(Sender::steady(TICK, 30.0)?, false, seed)?;
    let with_level = play(Sender::steady(TICK, 30.0)?, true, seed)?;
    let on_surprise = play(Sender::on_surprise(TICK, 20.0)?, true, seed)?;

    Motion::print_heading();
    by_default.plain.print("Plain, 100 ms behind");
    by_default.others.print("By default");
    with_level.others.print("With the level");
    on_surprise.others.print("With it, on surprise at 20 Hz");
    for (name, report) in [("By default", by_default), ("On surprise", on_surprise)] {
        println!("\n{name}:");
        report.print();
    }
    Ok(())
}

fn play(sender: Sender<Id, Place>, gives_level: bool, seed: u64) -> Fallible<Report> {
    let mut server = Server::new(sender, seed);
    let mut client = Client::new(gives_level);
    let mut link = Link::new(seed);
    let mut plain = Plain::default();
    let mut report = Report::default();

    let mut now = Seconds::ZERO;
    let mut server_clock = Seconds::ZERO;
    let mut next_frame = Seconds::ZERO;
    while now < DURATION {
        now += STEP;
        link.carry(now, STEP, &mut server.net, &mut client.net)?;

        let is_paused = SERVER_PAUSE.contains(&now);
        server.set_paused(is_paused)?;
        if !is_paused {
            server_clock += STEP;
        }
        if server_clock >= server.time() + TICK {
            report.note_tick(server.tick()?);
        }

        if now >= next_frame {
            let picture = client.frame(next_frame, FRAME)?;
            let plain_picture = plain.frame(next_frame, &picture.updates);
            if MEASURED.contains(&now) {
                report.note_frame(&picture, &plain_picture, next_frame);
            } else if now > SERVER_PAUSE.end {
                report.note_recovery(&picture, server_clock, now - SERVER_PAUSE.end);
            }
            next_frame += FRAME;
        }
    }
    report.finish(client.others.rejected());
    Ok(report)
}
