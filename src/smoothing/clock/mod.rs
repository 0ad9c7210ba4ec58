//! The part of a technique that belongs to the connection: which server time to draw.

mod adaptive;
mod fixed;
mod playback;
mod recent;

use std::fmt::Debug;

use super::Seconds;

pub use adaptive::AdaptiveDelay;
pub use fixed::FixedDelay;
pub use playback::JUMP_BEYOND;
pub use recent::Recent;

/// A snapshot's coming.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub server_time: Seconds,
    /// On the client's clock.
    pub time: Seconds,
    /// The time between two snapshots at the server.
    pub interval: Seconds,
}

impl Arrival {
    /// The latency, plus the difference between the two clocks.
    pub fn transit(&self) -> Seconds {
        self.time - self.server_time
    }
}

pub trait Clock: Clone + Debug {
    fn start(first: Arrival) -> Self;

    /// `newest` is the latest in the server's order before this one.
    fn observe(&mut self, arrival: Arrival, newest: Arrival);

    /// Seconds of server time played per second.
    fn rate(&self) -> f64;
}

/// For techniques that only chase the newest snapshot.
impl Clock for () {
    fn start(_: Arrival) {}

    fn observe(&mut self, _: Arrival, _: Arrival) {}

    fn rate(&self) -> f64 {
        1.0
    }
}

/// The snapshots that sat out an outage and then came at once. They say nothing of the link after it.
#[derive(Clone, Copy, Debug, Default)]
struct Backlog {
    /// When the outage ended on the client's clock, and the server time that was due by then.
    ended: Option<(Seconds, Seconds)>,
}

impl Backlog {
    /// Whatever is still late after this is no backlog, but the link's new latency.
    const LONGEST: Seconds = Seconds(1.0);

    fn begin(&mut self, now: Seconds, usual_transit: Seconds) {
        self.ended = Some((now, now - usual_transit));
    }

    fn holds(&self, server_time: Seconds, now: Seconds) -> bool {
        self.ended.is_some_and(|(end, due)| {
            server_time <= due && (end..end + Self::LONGEST).contains(&now)
        })
    }
}
