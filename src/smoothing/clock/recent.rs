//! Percentiles of the last few seconds of a measurement.

use std::collections::VecDeque;

use crate::smoothing::Seconds;

/// A bound on memory that holds however fast samples come.
const MOST_SAMPLES: usize = 1024;

/// A level has changed when this many samples in a row, over this long, all lie this far outside
/// the middle four fifths of the rest. Jitter does not do that, and a burst comes all at once.
const CHANGE_SAMPLES: usize = 4;
const CHANGE_TIME: Seconds = Seconds(0.4);
const CHANGE_MARGIN: Seconds = Seconds(0.015);

/// Samples in a row that lie beyond `edge`, on its `side` of 1 or −1.
#[derive(Clone, Copy, Debug)]
struct Departure {
    since: Seconds,
    edge: Seconds,
    side: f64,
    samples: usize,
}

/// A sliding window of samples. Never empty.
#[derive(Clone, Debug)]
pub struct Recent {
    span: Seconds,
    /// When each was taken, and its value.
    in_order: VecDeque<(Seconds, Seconds)>,
    sorted: Vec<Seconds>,
    departure: Option<Departure>,
}

impl Recent {
    pub fn new(span: Seconds, now: Seconds, first: Seconds) -> Self {
        // All the room at once, so that no later frame allocates.
        let in_order = VecDeque::with_capacity(MOST_SAMPLES);
        let mut recent =
            Self { span, in_order, departure: None, sorted: Vec::with_capacity(MOST_SAMPLES) };
        recent.push(now, first);
        recent
    }

    pub fn push(&mut self, now: Seconds, value: Seconds) {
        while self.in_order.len() >= MOST_SAMPLES
            || self.in_order.front().is_some_and(|&(taken, _)| now - taken > self.span)
        {
            self.forget_oldest();
        }
        self.in_order.push_back((now, value));
        self.sorted.insert(self.rank(value), value);
    }

    /// The same, but a lasting change of level drops all that came before it. Says whether it did.
    pub fn follow(&mut self, now: Seconds, value: Seconds) -> bool {
        let goes_on = |departure: &Departure| (value - departure.edge).0 * departure.side > 0.0;
        let edges = [(0.9, 1.0), (0.1, -1.0)].into_iter().map(|(share, side)| Departure {
            since: now,
            edge: self.percentile(share) + CHANGE_MARGIN * side,
            side,
            samples: 0,
        });
        let departure = self.departure.into_iter().chain(edges).find(goes_on);
        self.departure =
            departure.map(|departure| Departure { samples: departure.samples + 1, ..departure });
        self.push(now, value);
        let change = self.departure.take_if(|change| {
            change.samples >= CHANGE_SAMPLES && now - change.since >= CHANGE_TIME
        });
        change.inspect(|change| self.keep_last(change.samples)).is_some()
    }

    pub fn keep_last(&mut self, samples: usize) {
        (samples.max(1)..self.in_order.len()).for_each(|_| self.forget_oldest());
    }

    /// The sample that `share` (0 to 1) of the others lie below.
    pub fn percentile(&self, share: f64) -> Seconds {
        self.sorted[((self.sorted.len() - 1) as f64 * share.clamp(0.0, 1.0) + 0.5) as usize]
    }

    pub fn median(&self) -> Seconds {
        self.percentile(0.5)
    }

    fn forget_oldest(&mut self) {
        if let Some((_, value)) = self.in_order.pop_front() {
            self.sorted.remove(self.rank(value));
        }
    }

    fn rank(&self, value: Seconds) -> usize {
        self.sorted.partition_point(|other| other.0.total_cmp(&value.0).is_lt())
    }
}
