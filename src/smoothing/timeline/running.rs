//! What a timeline has learnt from its snapshots, since the first or since a clock was set.

use crate::smoothing::Seconds;
use crate::smoothing::clock::{
    Clock, PauseDetector, ServerRate, SlidingWindow, SnapshotTiming, is_silence,
};
use crate::smoothing::clock_reset::ClockResetDetector;

/// Long enough that a run of losses is not taken for a slower server.
const INTERVAL_WINDOW: Seconds = Seconds(3.0);

#[derive(Clone, Debug)]
pub struct Running<C> {
    /// It gets every client time as `server_rate` paces it.
    pub clock: C,
    /// The snapshot with the latest server time.
    pub newest: SnapshotTiming,
    /// The server time of the snapshot that was the newest before it.
    pub previous_time: Seconds,
    /// The server time from each snapshot to the next.
    intervals: SlidingWindow,
    pub server_rate: ServerRate,
    pause_detector: PauseDetector,
    pub reset_detector: ClockResetDetector,
}

impl<C: Clock> Running<C> {
    pub fn new(first: SnapshotTiming) -> Self {
        Self {
            clock: Clock::start(first),
            newest: first,
            previous_time: first.server_time - first.interval,
            intervals: SlidingWindow::new(INTERVAL_WINDOW, first.arrival, first.interval),
            server_rate: ServerRate::new(first),
            pause_detector: PauseDetector::default(),
            reset_detector: ClockResetDetector::default(),
        }
    }

    pub fn paced_newest(&self) -> SnapshotTiming {
        self.server_rate.paced_snapshot(self.newest)
    }

    pub fn measure_interval(&mut self, snapshot: SnapshotTiming) -> Seconds {
        let gap = snapshot.server_time - self.newest.server_time;
        let last_gap = self.newest.server_time - self.previous_time;
        // One long gap is a silence. Only a second shows that the server sends less often.
        if gap > Seconds::ZERO && !is_silence(gap, last_gap) {
            self.intervals.push(snapshot.arrival, gap);
        }
        self.intervals.median()
    }

    /// Takes a snapshot that is newer than all before it, and sees what the server's clock has done.
    pub fn take_newest(&mut self, snapshot: SnapshotTiming) {
        let previous = self.paced_newest();
        self.previous_time = previous.server_time;
        self.newest = snapshot;

        let has_paused = self.pause_detector.confirms_pause(self.paced_newest(), previous);
        let has_rate_changed = self.server_rate.observe(snapshot);
        if has_paused || has_rate_changed {
            self.clock.measure_afresh(self.paced_newest());
        }
    }
}
