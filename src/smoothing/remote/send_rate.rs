//! How often one entity is sent, compared with the snapshots.
//!
//! ```text
//! snapshots      |     |     |     |     |
//! its samples    x                       x
//! interval       <----->
//! gap            <----------------------->
//! wait           <----------------->
//! ```
//!
//! The *wait* is how far the snapshots had gone past an entity's newest sample when its next came.
//! It is zero for one that is in every snapshot that arrives, however many the link loses. One whose
//! samples are 150 ms older than their snapshots has a wait of 150 ms.
//!
//! The timeline's delay is long enough to have the next *snapshot*. To have its next *sample*, an
//! entity plays further behind by its usual wait. That is its *own delay*. An `Update` announces the
//! wait, and with other messages it is learnt from the last sixteen.

use crate::smoothing::Seconds;
use crate::smoothing::pacing::MAX_WAIT;

const WAITS_KEPT: usize = 16;
/// One lost sample makes a gap of two intervals. A gap of more than this many needs explaining.
pub const MAX_ORDINARY_INTERVALS: f64 = 2.5;
/// An entity that is left out for longer has probably stopped. This leaves time to take back a guess
/// within a second.
const MIN_PATIENCE: Seconds = Seconds(0.55);

#[derive(Clone, Debug, Default)]
pub struct SendRate {
    /// The wait to be ready for.
    pub usual_wait: Seconds,
    /// The last gap, if it was put down to a jump or an unsure rest. A second like it shows a low rate.
    pub odd_gap: Seconds,
    /// In seconds, newest first.
    waits: [f32; WAITS_KEPT],
    /// False for an entity that is in every snapshot, which is spared the sorting.
    has_waited: bool,
}

impl SendRate {
    /// How long the entity may be left out before it is taken to have stopped.
    pub fn patience(&self, snapshot_interval: Seconds) -> Seconds {
        let interval = (snapshot_interval + self.usual_wait).max(self.odd_gap);
        MIN_PATIENCE.max(interval * MAX_ORDINARY_INTERVALS)
    }

    /// The server has said that it leaves the entity out for this long. It holds until the next sample.
    pub fn expect(&mut self, wait: Seconds) {
        self.usual_wait = self.usual_wait.max(wait);
        self.has_waited = true;
    }

    /// Call for each sample that the entity moved to.
    pub fn note_wait(&mut self, wait: Seconds) {
        self.odd_gap = Seconds::ZERO;
        if wait < Seconds::ROUNDING && !self.has_waited {
            return;
        }
        let wait = wait.min(MAX_WAIT).max(Seconds::ZERO);
        self.waits.rotate_right(1);
        self.waits[0] = wait.as_f32();
        let mut longest_first = self.waits;
        longest_first.sort_unstable_by(|a, b| b.total_cmp(a));
        self.has_waited = longest_first[0] > 0.0;

        let median = longest_first[WAITS_KEPT / 2 - 1];
        self.usual_wait = if median > 0.0 {
            // Be ready for every wait but the longest, which may have been a lost packet.
            Seconds(longest_first[1].into())
        } else {
            // It is seldom left out. If a low rate has just begun, the last waits are the best guess
            // at the next. If a packet was only lost, two more samples set it back to zero.
            wait.max(Seconds(self.waits[1].into()))
        };
    }
}
