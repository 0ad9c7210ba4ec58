//! A small 3D game over renet, with no window, that uses the whole library.
//!
//! `cargo run --no-default-features --example whole_game`
//!
//! The player stands on a ferry and shoots at karts. Each kart is sent in a different way. The
//! server runs 2 % slow and pauses once, and the link has jitter, loss and an outage.
//!
//! Read `client.rs` and `server.rs`: they are what your game would have. The rest is scenery.

#[path = "whole_game/client.rs"]
mod client;
#[path = "whole_game/link.rs"]
mod link;
#[path = "whole_game/messages.rs"]
mod messages;
#[path = "whole_game/report.rs"]
mod report;
#[path = "whole_game/server.rs"]
mod server;
#[path = "whole_game/world.rs"]
mod world;

use std::error::Error;
use std::ops::Range;

use lerplab::smoothing::Seconds;

use client::Client;
use link::Link;
use report::Report;
use server::Server;
use world::TICK;

const DURATION: Seconds = Seconds(60.0);
/// The program runs in virtual time, a millisecond at a step.
const STEP: Seconds = Seconds(0.001);
const FRAME: Seconds = Seconds(1.0 / 60.0);
const SERVER_RATE: f64 = 0.98;
const SERVER_PAUSE: Range<Seconds> = Seconds(30.0)..Seconds(33.0);
/// The client needs a moment after joining, and after the pause.
const UNMEASURED: [Range<Seconds>; 2] =
    [Seconds(0.0)..Seconds(6.0), SERVER_PAUSE.start..Seconds(SERVER_PAUSE.end.0 + 2.0)];

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let mut server = Server::new();
    let mut client = Client::new();
    let mut link = Link::new();
    let mut report = Report::default();

    let mut now = Seconds::ZERO;
    let mut server_clock = Seconds::ZERO;
    let mut next_tick = Seconds::ZERO;
    let mut next_frame = Seconds::ZERO;
    while now < DURATION {
        now += STEP;
        let is_measured = !UNMEASURED.iter().any(|period| period.contains(&now));
        link.carry(now, STEP, &mut server.net, &mut client.net)?;

        let is_paused = SERVER_PAUSE.contains(&now);
        server.set_paused(is_paused)?;
        if !is_paused {
            server_clock += STEP * SERVER_RATE;
        }
        if server_clock >= next_tick {
            next_tick += TICK;
            let tick = server.tick()?;
            if is_measured {
                report.note_tick(&tick);
            }
        }

        if now >= next_frame {
            let picture = client.frame(next_frame, FRAME)?;
            next_frame += FRAME;
            if is_measured {
                report.note_frame(&picture, server_clock);
            } else {
                report.note_break();
            }
        }
    }
    report.print(&client.timeline);
    Ok(())
}
