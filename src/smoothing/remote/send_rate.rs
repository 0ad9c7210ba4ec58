//! How often one entity is sent, compared with the snapshots.
//!
//! ```text
//! snapshots      |     |     |     |     |
//! its samples    x                       x
//! interval       <----->
//! gap            <----------------------->
//! wait                 <----------------->
//! ```
//!
//! The *wait* is what an entity's gap adds to the interval, because snapshots left it out. It is zero
//! for an entity that is in every snapshot that arrives, however many the link loses.

use crate::smoothing::Seconds;
use crate::smoothing::timeline::Frame;

const WAITS_KEPT: usize = 16;
/// Samples that are further apart than this are never taken for a steady rate.
const MAX_INTERVAL: Seconds = Seconds(3.0);
/// One lost sample makes a gap of two intervals. A gap of more than this many needs explaining.
const MAX_ORDINARY_INTERVALS: f64 = 2.5;
/// An entity that is silent for longer has probably stopped. This outlasts a spike of latency, and
/// leaves time to take back a guess within a second.
const MIN_PATIENCE: Seconds = Seconds(0.55);

#[derive(Clone, Debug, Default)]
pub struct SendRate {
    usual_wait: Seconds,
    /// The last gap, if it was put down to a jump or a doubtful rest. A second like it shows a low rate.
    odd_gap: Seconds,
    /// In seconds, newest first.
    waits: [f32; WAITS_KEPT],
}

impl SendRate {
    /// The wait to be ready for.
    pub fn usual_wait(&self) -> Seconds {
        self.usual_wait
    }

    pub fn is_every_snapshot(&self) -> bool {
        self.waits == [0.0; WAITS_KEPT] && self.odd_gap == Seconds::ZERO
    }

    pub fn usual_interval(&self, snapshot_interval: Seconds) -> Seconds {
        snapshot_interval + self.usual_wait
    }

    /// Whether a gap is longer than its usual rate and one lost sample explain.
    pub fn is_unusual(&self, gap: Seconds, snapshot_interval: Seconds) -> bool {
        gap > self.usual_interval(snapshot_interval) * MAX_ORDINARY_INTERVALS
    }

    pub fn repeats_odd_gap(&self, gap: Seconds) -> bool {
        gap <= self.odd_gap * MAX_ORDINARY_INTERVALS
    }

    /// How long after its last sample the entity is taken to have stopped.
    pub fn patience(&self, snapshot_interval: Seconds, max_guess: Seconds) -> Seconds {
        let interval = self.usual_interval(snapshot_interval);
        let longest_ordinary_gap = interval.max(self.odd_gap) * MAX_ORDINARY_INTERVALS;
        MIN_PATIENCE.max(longest_ordinary_gap).max(interval + max_guess)
    }

    /// Whether an entity that has been silent since `last_heard` has probably stopped.
    pub fn has_stopped(
        &self,
        frame: &Frame,
        last_heard: Seconds,
        despawn: Option<Seconds>,
        max_guess: Seconds,
    ) -> bool {
        let silent_until = despawn.map_or(frame.heard_until, |end| end.min(frame.heard_until));
        silent_until - last_heard > self.patience(frame.newest.interval, max_guess)
    }

    pub fn note_odd_gap(&mut self, gap: Seconds) {
        self.odd_gap = if gap <= MAX_INTERVAL { gap } else { Seconds::ZERO };
    }

    /// Call for each sample that the entity moved to.
    pub fn note_wait(&mut self, wait: Seconds) {
        self.odd_gap = Seconds::ZERO;
        let wait = wait.min(MAX_INTERVAL);
        self.waits.rotate_right(1);
        self.waits[0] = wait.as_f32();
        let mut longest_first = self.waits;
        longest_first.sort_unstable_by(|a, b| b.total_cmp(a));

        let median = longest_first[WAITS_KEPT / 2 - 1];
        self.usual_wait = if median > 0.0 {
            // Be ready for every wait but the longest, which may have been a lost packet.
            Seconds(longest_first[1].into())
        } else {
            // It is seldom left out. If a low rate has just begun, this wait is the best guess at the
            // next. If a packet was only lost, the next sample sets it back to zero.
            wait
        };
    }
}
