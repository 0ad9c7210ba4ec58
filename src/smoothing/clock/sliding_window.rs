//! Percentiles of the last few seconds of a measurement.

use std::collections::VecDeque;

use crate::smoothing::Seconds;

/// A bound on memory that holds however fast values come.
const MAX_VALUES: usize = 1024;

// A measurement has moved to a new level when this many values in a row, over this long, all lie
// this far to one side of the middle 80 %. Jitter does not stay on one side, and a burst of held-up
// packets does not last.
const NEW_LEVEL_VALUES: usize = 4;
const NEW_LEVEL_DURATION: Seconds = Seconds(0.4);
const NEW_LEVEL_MARGIN: Seconds = Seconds(0.015);

/// Percentiles of a time that is measured again and again, such as the round trip. It holds the
/// last few seconds' values, up to 1,024 of them, and is never empty.
///
/// ```
/// use lerplab::smoothing::{Seconds, SlidingWindow};
///
/// let mut round_trips = SlidingWindow::new(Seconds(2.0), Seconds(0.0), Seconds(0.08));
/// round_trips.push(Seconds(0.1), Seconds(0.5));
/// round_trips.push(Seconds(0.2), Seconds(0.09));
/// assert_eq!(round_trips.median(), Seconds(0.09));
/// ```
#[derive(Clone, Debug)]
pub struct SlidingWindow {
    length: Seconds,
    oldest_first: VecDeque<Measurement>,
    sorted: Vec<Seconds>,
    outliers: Option<OutlierRun>,
}

#[derive(Clone, Copy, Debug)]
struct Measurement {
    taken: Seconds,
    value: Seconds,
}

/// Values in a row that are all unusually high, or all unusually low.
#[derive(Clone, Copy, Debug)]
struct OutlierRun {
    start: Seconds,
    threshold: Threshold,
    count: usize,
}

#[derive(Clone, Copy, Debug)]
enum Threshold {
    Above(Seconds),
    Below(Seconds),
}

impl Threshold {
    fn is_passed_by(self, value: Seconds) -> bool {
        match self {
            Self::Above(threshold) => value > threshold,
            Self::Below(threshold) => value < threshold,
        }
    }
}

impl SlidingWindow {
    /// A window of this `length`, whose `first` value is measured `now`.
    pub fn new(length: Seconds, now: Seconds, first: Seconds) -> Self {
        // All the room is allocated at once, so that no later frame allocates.
        let mut window = Self {
            length,
            oldest_first: VecDeque::with_capacity(MAX_VALUES),
            sorted: Vec::with_capacity(MAX_VALUES),
            outliers: None,
        };
        window.push(now, first);
        window
    }

    /// Adds a value that is measured `now`, and drops those that have grown too old.
    pub fn push(&mut self, now: Seconds, value: Seconds) {
        while let Some(oldest) = self.oldest_first.front()
            && (now - oldest.taken > self.length || self.oldest_first.len() >= MAX_VALUES)
        {
            self.remove_oldest();
        }
        self.oldest_first.push_back(Measurement { taken: now, value });
        self.sorted.insert(self.rank(value), value);
    }

    /// Like [`push`](Self::push), but once the values have stayed at a new level for 0.4 s, as after
    /// a change of route, those from before are dropped. Returns whether that happened.
    pub fn push_and_follow_level(&mut self, now: Seconds, value: Seconds) -> bool {
        self.outliers = self.outlier_run_with(now, value);
        self.push(now, value);

        let Some(run) = self.outliers else { return false };
        let is_new_level = run.count >= NEW_LEVEL_VALUES && now - run.start >= NEW_LEVEL_DURATION;
        if is_new_level {
            self.keep_newest(run.count);
            self.outliers = None;
        }
        is_new_level
    }

    /// The run of outliers that `value` continues or starts, if it is one.
    fn outlier_run_with(&self, now: Seconds, value: Seconds) -> Option<OutlierRun> {
        if let Some(run) = self.outliers
            && run.threshold.is_passed_by(value)
        {
            return Some(OutlierRun { count: run.count + 1, ..run });
        }
        let high = Threshold::Above(self.percentile(0.9) + NEW_LEVEL_MARGIN);
        let low = Threshold::Below(self.percentile(0.1) - NEW_LEVEL_MARGIN);
        let threshold = [high, low].into_iter().find(|threshold| threshold.is_passed_by(value))?;
        Some(OutlierRun { start: now, threshold, count: 1 })
    }

    /// Drops every value, and starts again from this one.
    pub(in crate::smoothing) fn restart(&mut self, now: Seconds, first: Seconds) {
        self.push(now, first);
        self.keep_newest(1);
        self.outliers = None;
    }

    pub(in crate::smoothing) fn keep_newest(&mut self, count: usize) {
        while self.oldest_first.len() > count.max(1) {
            self.remove_oldest();
        }
    }

    /// The value that `fraction` (0 to 1) of the others lie below.
    pub fn percentile(&self, fraction: f64) -> Seconds {
        let last_index = (self.sorted.len() - 1) as f64;
        let nearest_index = (last_index * fraction.clamp(0.0, 1.0) + 0.5) as usize;
        self.sorted[nearest_index]
    }

    /// The middle value, which a few spikes do not move.
    pub fn median(&self) -> Seconds {
        self.percentile(0.5)
    }

    fn remove_oldest(&mut self) {
        if let Some(oldest) = self.oldest_first.pop_front() {
            self.sorted.remove(self.rank(oldest.value));
        }
    }

    /// How many values are smaller than this one.
    fn rank(&self, value: Seconds) -> usize {
        self.sorted.partition_point(|other| other.0.total_cmp(&value.0).is_lt())
    }
}
