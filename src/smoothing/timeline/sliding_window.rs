//! Percentiles of the last few seconds of a measurement.

use std::collections::VecDeque;

use crate::smoothing::Seconds;

/// A bound on memory that holds however fast values come.
const MAX_VALUES: usize = 1024;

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
    /// When each value was measured, and the value.
    oldest_first: VecDeque<(Seconds, Seconds)>,
    sorted: Vec<Seconds>,
}

impl SlidingWindow {
    /// A window of this `length`, whose `first` value is measured `now`.
    pub fn new(length: Seconds, now: Seconds, first: Seconds) -> Self {
        // All the room is allocated at once, so that no later frame allocates.
        let mut window = Self {
            length,
            oldest_first: VecDeque::with_capacity(MAX_VALUES),
            sorted: Vec::with_capacity(MAX_VALUES),
        };
        window.push(now, first);
        window
    }

    /// Adds a value that is measured `now`, and drops those that have grown too old.
    pub fn push(&mut self, now: Seconds, value: Seconds) {
        while let Some(&(taken, _)) = self.oldest_first.front()
            && ((now - taken).abs() > self.length || self.oldest_first.len() >= MAX_VALUES)
        {
            self.remove_oldest();
        }
        self.oldest_first.push_back((now, value));
        self.sorted.insert(self.rank(value), value);
    }

    /// The `count` is at least 1.
    pub(super) fn keep_newest(&mut self, count: usize) {
        while self.oldest_first.len() > count {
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
        if let Some((_, value)) = self.oldest_first.pop_front() {
            self.sorted.remove(self.rank(value));
        }
    }

    /// How many values are smaller than this one.
    fn rank(&self, value: Seconds) -> usize {
        self.sorted.partition_point(|other| other.0.total_cmp(&value.0).is_lt())
    }
}
