//! One entity's recent snapshots.

use std::collections::VecDeque;

use super::{Seconds, Snapshot};

/// Longer than any playback delay that a game could bear.
const KEEP: Seconds = Seconds(6.0);
/// A bound on memory that holds whatever the time stamps say.
const MOST_SNAPSHOTS: usize = 512;

/// One entity's snapshots in the server's order: at most six seconds of them, and never none.
#[derive(Clone, Debug)]
pub struct Track {
    snapshots: VecDeque<Snapshot>,
}

impl Track {
    /// Starts a track at the place where the entity first appeared.
    pub fn new(first: Snapshot) -> Self {
        Self { snapshots: VecDeque::from([first]) }
    }

    /// Files a snapshot, in whatever order it came. Repeats and non-finite values are ignored.
    pub fn insert(&mut self, snapshot: Snapshot) {
        let place = self.count_until(snapshot.time);
        let is_repeat = place > 0 && self.snapshots[place - 1].time == snapshot.time;
        if is_repeat || !snapshot.is_finite() {
            return;
        }
        self.snapshots.insert(place, snapshot);

        self.forget_before(self.newest().time - KEEP);
    }

    /// Drops what is not needed to draw `time` or later. Memory is bounded without it, but with
    /// thousands of entities, short tracks stay in the processor's cache.
    pub fn forget_before(&mut self, time: Seconds) {
        while self.snapshots.len() > MOST_SNAPSHOTS
            || self.snapshots.get(1).is_some_and(|second| second.time < time)
        {
            self.snapshots.pop_front();
        }
    }

    /// The snapshot with the latest server time.
    pub fn newest(&self) -> &Snapshot {
        &self.snapshots[self.snapshots.len() - 1]
    }

    /// The snapshots on both sides of `time`, or the nearest alone if `time` is off either end.
    pub(crate) fn around(&self, time: Seconds) -> (&Snapshot, Option<&Snapshot>) {
        match self.count_until(time) {
            0 => (&self.snapshots[0], None),
            count => (&self.snapshots[count - 1], self.snapshots.get(count)),
        }
    }

    /// The snapshots from the last one at or before `time` onward.
    pub(crate) fn since(&self, time: Seconds) -> impl Iterator<Item = &Snapshot> {
        self.snapshots.range(self.count_until(time).saturating_sub(1)..)
    }

    /// Searches from the back, since playback is nearly always within a few snapshots of it.
    fn count_until(&self, time: Seconds) -> usize {
        self.snapshots.iter().rposition(|snapshot| snapshot.time <= time).map_or(0, |at| at + 1)
    }
}
