//! What a timeline tells its entities.

use crate::smoothing::Seconds;
use crate::smoothing::clock::{FrameTime, SnapshotTiming};

/// What every entity needs to know about one frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub number: u64,
    pub time: FrameTime,
    /// How much of a silence the playback time has jumped over since the last frame.
    pub skipped: Seconds,
    pub newest: SnapshotTiming,
    /// The server time up to which the client would have heard of any movement.
    pub heard_until: Seconds,
    /// An entity with a sample of this time or later is up to date. In a silence, none is.
    pub up_to_date_from: Seconds,
}

impl Frame {
    /// Whether the newest snapshot lacks an entity that was last heard of then.
    #[inline]
    pub fn leaves_out(&self, last_heard: Seconds) -> bool {
        last_heard < self.newest.server_time
    }
}

/// How the server has been sending, for an entity to compare its own samples with.
#[derive(Clone, Copy, Debug)]
pub struct Sending {
    pub interval: Seconds,
    /// The server time of the snapshot before the newest.
    pub previous_time: Seconds,
    pub always_sends: bool,
}
