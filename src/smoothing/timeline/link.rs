//! How long snapshots take on the link as it is now.
//!
//! ```text
//! transit time = a snapshot's arrival − its server time
//! lateness     = its transit time + how long the client had waited for lost ones before it
//! ```
//!
//! Say that one is sent every 50 ms and takes 30 ms to arrive. Its lateness is 30 ms. If one is
//! lost, the next has a lateness of 80 ms. So one number covers latency, jitter, loss and
//! reordering. Both also hold the difference between the two machines' clocks, which is harmless:
//! they are subtracted from the client's clock, and the result is a time on the server's.
//!
//! A *shift* is a run of transit times that all lie to one side of the usual ones. One that lasts is
//! the link's new level: the route has changed, or the server's clock has stood still. One that does
//! not was jitter, or the backlog of an outage.

use super::sliding_window::SlidingWindow;
use super::stamps::Snapshot;
use crate::smoothing::Seconds;

/// Long enough for the median to stand still under jitter.
const TRANSIT_WINDOW: Seconds = Seconds(10.0);
/// Long enough for a percentile to mean something: 100 snapshots at 20 Hz.
const LATENESS_WINDOW: Seconds = Seconds(5.0);
/// Spikes tend to recur, so they are remembered for longer.
const SPIKE_WINDOW: Seconds = Seconds(30.0);
/// Jitter or one lost snapshot makes a spike of no more intervals than this.
const MAX_ORDINARY_SPIKE_INTERVALS: f64 = 1.5;
/// No delay is worth covering a longer wait.
const MAX_WAIT: Seconds = Seconds(0.6);

/// A punctual link has this share of its snapshots less than half an interval late. That holds on
/// `4g` and on the 5G traces, and not on `awful`.
const PUNCTUAL_SHARE: f64 = 0.9;

/// A shift lies this far outside the middle 80 % of the transit times.
const MIN_SHIFT: Seconds = Seconds(0.015);
/// One that goes this much further holds snapshots that were held up, as by an outage.
const MIN_HOLD_UP: Seconds = Seconds(0.15);
/// A shift is a new level after this long and this many snapshots. Jitter does not stay on one side,
/// and a backlog comes all at once.
const NEW_LEVEL_TIME: Seconds = Seconds(0.39);
const NEW_LEVEL_SNAPSHOTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Link {
    pub transit_times: SlidingWindow,
    pub lateness: SlidingWindow,
    /// How far each snapshot's lateness was above the median. A whole shift counts as one.
    pub spikes: SlidingWindow,
    /// The same for transit times, so without the waits for lost snapshots.
    pub transit_spikes: SlidingWindow,
    last_long_spike: Seconds,
    /// The worst of the shift, of each kind. They are no spikes if the shift lasts.
    pending_spikes: [Seconds; 2],
    shift: Option<Shift>,
}

#[derive(Clone, Copy, Debug)]
struct Shift {
    start: Seconds,
    /// The transit time beyond which it lies.
    edge: Seconds,
    is_later: bool,
    snapshots: usize,
    /// How much later than usual its newest snapshot was, unless they have all come at once.
    excess: Seconds,
    /// Once it is, nothing is measured, since a backlog says nothing of the link afterward.
    is_held_up: bool,
}

impl Link {
    pub fn new(first: Snapshot) -> Self {
        let transit_time = first.transit_time();
        Self {
            transit_times: SlidingWindow::new(TRANSIT_WINDOW, first.arrival, transit_time),
            lateness: SlidingWindow::new(LATENESS_WINDOW, first.arrival, transit_time),
            spikes: SlidingWindow::new(SPIKE_WINDOW, first.arrival, Seconds::ZERO),
            transit_spikes: SlidingWindow::new(SPIKE_WINDOW, first.arrival, Seconds::ZERO),
            last_long_spike: Seconds::LONG_AGO,
            pending_spikes: Default::default(),
            shift: None,
        }
    }

    /// A snapshot that is further behind the newest than this has not merely been overtaken.
    pub fn usual_reordering(&self) -> Seconds {
        (self.transit_times.percentile(0.9) - self.transit_times.percentile(0.1)) * 2.0
    }

    /// Only then does sending on surprise gain anything.
    pub fn is_punctual(&self, interval: Seconds) -> bool {
        self.spikes.percentile(PUNCTUAL_SHARE) < interval / 2.0
    }

    /// What to add to any delay while snapshots keep coming late, until that is known to be a new
    /// level. Without it, each would be shown the moment that it came.
    pub fn excess(&self) -> Seconds {
        self.shift.map_or(Seconds::ZERO, |shift| shift.excess)
    }

    /// `newest` is the one with the latest server time of those that arrived before `snapshot`.
    pub fn measure(&mut self, snapshot: Snapshot, newest: Snapshot) {
        let now = snapshot.arrival;
        let transit_time = snapshot.transit_time();
        if snapshot.time < newest.time {
            // The wait for it was already counted by the one that overtook it.
            if self.shift.is_none() {
                self.transit_times.push(now, transit_time);
            }
            return;
        }
        let lateness = transit_time + wait_for_lost(snapshot, newest);
        let [of_lateness, of_transit_time] = &mut self.pending_spikes;
        *of_lateness = of_lateness.max(lateness - self.lateness.median());
        *of_transit_time = of_transit_time.max(transit_time - self.transit_times.median());
        self.shift = self.shift_with(now, transit_time, snapshot.pacing.interval);

        let Some(shift) = self.shift else {
            self.push(now, transit_time, lateness);
            return self.note_spike(now, snapshot.pacing.interval);
        };
        let is_new_level =
            shift.snapshots >= NEW_LEVEL_SNAPSHOTS && now - shift.start >= NEW_LEVEL_TIME;
        if is_new_level || !shift.is_held_up {
            self.push(now, transit_time, lateness);
        }
        if is_new_level {
            // The first may have been measured across the change.
            let count = if shift.is_held_up { 1 } else { shift.snapshots - 1 };
            self.transit_times.keep_newest(count);
            self.lateness.keep_newest(count);
            self.pending_spikes = Default::default();
            self.shift = None;
        }
    }

    fn push(&mut self, now: Seconds, transit_time: Seconds, lateness: Seconds) {
        self.transit_times.push(now, transit_time);
        self.lateness.push(now, lateness);
    }

    /// One outage must not lengthen the delay, so a long spike counts only if it recurs.
    fn note_spike(&mut self, now: Seconds, interval: Seconds) {
        let [spike, transit_spike] = std::mem::take(&mut self.pending_spikes);
        let is_lone = spike > interval * MAX_ORDINARY_SPIKE_INTERVALS
            && now - std::mem::replace(&mut self.last_long_spike, now) > SPIKE_WINDOW;
        if !is_lone && spike < MAX_WAIT {
            self.spikes.push(now, spike);
            self.transit_spikes.push(now, transit_spike);
        }
    }

    /// The shift that a transit time continues or starts, if it is part of one.
    fn shift_with(&self, now: Seconds, transit_time: Seconds, interval: Seconds) -> Option<Shift> {
        let high = self.transit_times.percentile(0.9) + MIN_SHIFT;
        let low = self.transit_times.percentile(0.1) - MIN_SHIFT;
        let is_later = transit_time > high;
        let edge = if is_later { high } else { low };
        let new_shift = Shift {
            start: now,
            edge,
            is_later,
            snapshots: 0,
            excess: Seconds::ZERO,
            is_held_up: false,
        };

        let mut candidates = self.shift.into_iter().chain([new_shift]);
        let mut shift = candidates.find(|shift| (transit_time > shift.edge) == shift.is_later)?;
        shift.snapshots += 1;
        if shift.is_later && now - shift.start > interval / 4.0 {
            shift.excess = transit_time - self.transit_times.median();
        }
        shift.is_held_up |= transit_time > shift.edge + MIN_HOLD_UP;
        Some(shift)
    }
}

/// How long the client waited for snapshots that were lost between these two.
fn wait_for_lost(snapshot: Snapshot, previous: Snapshot) -> Seconds {
    let gap = snapshot.time - previous.time;
    let wait = gap - snapshot.pacing.max_gap().max(previous.pacing.max_gap());
    // In a silence nothing was due, and until the first gap the interval may be unknown.
    let is_loss =
        wait < MAX_WAIT && !previous.is_silence(gap) && previous.time_covered > Seconds::ZERO;
    if is_loss { wait.max(Seconds::ZERO) } else { Seconds::ZERO }
}
