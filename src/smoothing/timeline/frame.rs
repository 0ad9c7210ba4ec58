//! What a timeline tells its entities in each frame.

use super::Snapshot;
use crate::smoothing::technique::Playback;
use crate::smoothing::{AnyConfig, Seconds};

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// It counts from 1.
    pub number: u64,
    /// On the client's clock.
    pub now: Seconds,
    /// The client's time since the frame before.
    pub delta_time: Seconds,
    /// The server time to draw.
    pub playback_time: Seconds,
    /// The playback time of the frame before, plus any silence that has been skipped since. An entity
    /// that moved in that silence is so found to be behind, and catches up instead of jumping.
    pub played_from: Seconds,
    pub newest: Snapshot,
    /// How long the server has had nothing to send. Zero unless it is silent.
    pub silence: Seconds,
    pub technique: AnyConfig,
    pub playback: Playback,
}

impl Frame {
    /// A sample's velocity is its change over this long.
    pub fn tick(&self) -> Seconds {
        self.newest.pacing.tick.unwrap_or(self.playback.tick)
    }
}
