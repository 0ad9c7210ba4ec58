//! Recognising that the server's clock has stood still, as in a pause menu or at a breakpoint.
//!
//! After a pause, every snapshot seems late by the length of the pause. After an outage only those
//! that were held up do, and each less than the last.

use super::SnapshotTiming;
use crate::smoothing::Seconds;

/// The clocks follow a smaller step by themselves, as a change of route.
const MIN_PAUSE: Seconds = Seconds(0.5);
/// The transit time must hold its new level for this long, and this many snapshots.
const TIME_TO_CONFIRM: Seconds = Seconds(0.3);
const SNAPSHOTS_TO_CONFIRM: u32 = 3;
/// A fall by more than this is a backlog that is draining.
const MAX_JITTER: Seconds = Seconds(0.075);

#[derive(Clone, Copy, Debug, Default)]
pub struct PauseDetector {
    step: Option<Step>,
}

/// A rise in transit time that may be a pause.
#[derive(Clone, Copy, Debug)]
struct Step {
    transit_before: Seconds,
    /// The first snapshot at the present level.
    first: SnapshotTiming,
    snapshots: u32,
}

impl PauseDetector {
    /// Takes the newest snapshot and the one before. Returns true once for each pause.
    pub fn confirms_pause(&mut self, snapshot: SnapshotTiming, previous: SnapshotTiming) -> bool {
        let transit = snapshot.transit_time();
        let unbegun =
            Step { transit_before: previous.transit_time(), first: snapshot, snapshots: 0 };
        let mut step = self.step.take().unwrap_or(unbegun);
        if transit - step.transit_before < MIN_PAUSE {
            return false;
        }
        if transit < step.first.transit_time() - MAX_JITTER {
            step.first = snapshot;
            step.snapshots = 0;
        }
        step.snapshots = step.snapshots.saturating_add(1);

        let has_lasted = snapshot.arrival - step.first.arrival >= TIME_TO_CONFIRM;
        if has_lasted && step.snapshots >= SNAPSHOTS_TO_CONFIRM {
            return true;
        }
        self.step = Some(step);
        false
    }
}
