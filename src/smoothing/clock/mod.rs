//! Clocks, which decide the *playback time*: the instant of the server's past that a frame shows.
//!
//! There is one clock for a connection, shared by all its entities. `adaptive` keeps its own in
//! `technique/adaptive/delay.rs`, built from the pieces here.

mod fixed_delay;
mod line_fit;
mod outage;
mod pause;
mod playback;
mod server_rate;
mod sliding_window;

use std::fmt::Debug;

use super::{Pacing, Seconds};

pub use fixed_delay::FixedDelayClock;
pub use outage::{OutageBacklog, is_silence};
pub use pause::PauseDetector;
pub use playback::{MAX_CATCH_UP, MAX_SPEED_UP, PlaybackClock, gentle_rate};
pub use server_rate::ServerRate;
pub use sliding_window::SlidingWindow;

/// When a snapshot was sent, and when it arrived.
#[derive(Clone, Copy, Debug)]
pub struct SnapshotTiming {
    /// When it was sent, on the server's clock.
    pub server_time: Seconds,
    /// When it arrived, on the client's clock.
    pub arrival: Seconds,
    /// The time between two snapshots at the server. On surprise, the longest such time.
    pub interval: Seconds,
    /// Whether the server may have had nothing to send for a while before it.
    pub follows_silence: bool,
    /// `None` unless it was sent on surprise.
    pub pacing: Option<Pacing>,
}

impl SnapshotTiming {
    /// The latency, plus the unknown difference between the two clocks.
    pub fn transit_time(&self) -> Seconds {
        self.arrival - self.server_time
    }
}

/// The times of one frame.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// On the client's clock.
    pub now: Seconds,
    /// The time since the frame before.
    pub delta_time: Seconds,
    /// The server time to draw.
    pub playback_time: Seconds,
    /// False if the entity's next sample is so long overdue that it has probably stopped.
    pub may_guess: bool,
}

/// What a technique learns about the link from the snapshots' timing.
pub trait Clock: Clone + Debug {
    /// Whether its playback time runs on between snapshots.
    const KEEPS_TIME: bool = true;

    fn start(first: SnapshotTiming) -> Self;

    /// `previous` is the newest snapshot, by server time, of those that arrived before this one.
    fn observe(&mut self, snapshot: SnapshotTiming, previous: SnapshotTiming);

    /// The server's clock has paused or changed its rate, so only `newest` still says anything.
    fn measure_afresh(&mut self, newest: SnapshotTiming);

    /// How much of a silence the last frame jumped over. A clock that runs on through one skips none.
    fn skipped(&self) -> Seconds {
        Seconds::ZERO
    }

    /// Seconds of server time played per second.
    fn rate(&self) -> f64;
}

/// `snap` and `lerp` only follow the newest snapshot, so they need no clock.
impl Clock for () {
    const KEEPS_TIME: bool = false;

    fn start(_first: SnapshotTiming) {}

    fn observe(&mut self, _snapshot: SnapshotTiming, _previous: SnapshotTiming) {}

    fn measure_afresh(&mut self, _newest: SnapshotTiming) {}

    fn rate(&self) -> f64 {
        1.0
    }
}
