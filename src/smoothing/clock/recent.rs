//! Percentiles of the last few seconds of a measurement.

use std::collections::VecDeque;

use crate::smoothing::Seconds;

/// A bound on memory that holds however fast samples come.
const MOST_SAMPLES: usize = 1024;

/// A sliding window of samples. Never empty.
#[derive(Clone, Debug)]
pub struct Recent {
    span: Seconds,
    /// When each was taken, and its value.
    in_order: VecDeque<(Seconds, Seconds)>,
    sorted: Vec<Seconds>,
}

impl Recent {
    pub fn new(span: Seconds, now: Seconds, first: Seconds) -> Self {
        // All the room at once, so that no later frame allocates.
        let in_order = VecDeque::with_capacity(MOST_SAMPLES);
        let mut recent = Self { span, in_order, sorted: Vec::with_capacity(MOST_SAMPLES) };
        recent.push(now, first);
        recent
    }

    pub fn push(&mut self, now: Seconds, value: Seconds) {
        while let Some(&(taken, old)) = self.in_order.front()
            && (now - taken > self.span || self.in_order.len() >= MOST_SAMPLES)
        {
            self.in_order.pop_front();
            self.sorted.remove(self.rank(old));
        }
        self.in_order.push_back((now, value));
        self.sorted.insert(self.rank(value), value);
    }

    /// The sample that `share` (0 to 1) of the others lie below.
    pub fn percentile(&self, share: f64) -> Seconds {
        self.sorted[((self.sorted.len() - 1) as f64 * share.clamp(0.0, 1.0) + 0.5) as usize]
    }

    pub fn median(&self) -> Seconds {
        self.percentile(0.5)
    }

    fn rank(&self, value: Seconds) -> usize {
        self.sorted.partition_point(|other| other.0.total_cmp(&value.0).is_lt())
    }
}
