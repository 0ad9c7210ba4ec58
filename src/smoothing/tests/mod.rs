//! The library, used as a game would use it.

mod bad_values;
mod crowd;
mod entity_rates;
mod game;
mod kinds;
mod known_points;
mod lifetimes;
mod own_messages;
mod positions_only;
mod prediction;
mod promises;
mod replicas;
mod seldom;
mod server_clock;
mod surprise;
mod traffic;
mod units;
mod worked_examples;

use glam::Vec2;

use super::*;

const FRAME: Seconds = Seconds(1.0 / 60.0);
const INTERVAL: Seconds = Seconds(0.05);

/// A snapshot's arrival, and what it holds.
type Packet<T> = (Seconds, Sample<T>);

/// Runs `$check` with `$config` set to each technique's default in turn.
macro_rules! for_each_technique {
    (|$config:ident| $check:expr) => {
        for_each_technique!($config, $check, SnapConfig LerpConfig BufferedConfig HermiteConfig ExtrapolateConfig AdaptiveConfig)
    };
    ($config:ident, $check:expr, $($kind:ident)*) => {{ $({ let $config = $kind::default(); $check; })* }};
}
use for_each_technique;

/// Ten seconds of snapshots, each 30 ms on its way.
fn steady<T: Smoothable>(sample: impl Fn(Seconds) -> Sample<T>) -> Vec<Packet<T>> {
    (0..200)
        .map(|n| INTERVAL * f64::from(n))
        .map(|time| (time + Seconds(0.03), sample(time)))
        .collect()
}

/// What each frame draws, until the last packet has come. The packets are in order of arrival.
fn play<T: Smoothable>(config: impl Technique, packets: &[Packet<T>]) -> Vec<Drawn<T>> {
    let mut timeline = Timeline::new(config);
    let mut remote = Remote::new();
    let mut packets = packets.iter().peekable();
    let mut now = Seconds::ZERO;
    let mut frames = Vec::new();
    while packets.peek().is_some() {
        now += FRAME;
        while let Some(&(arrival, sample)) = packets.next_if(|packet| packet.0 <= now) {
            timeline.observe(sample.time, arrival);
            remote.receive(&timeline, sample);
        }
        timeline.advance(now);
        frames.extend(remote.draw(&timeline));
    }
    frames
}
