//! Means and spreads, of the last few seconds and of a whole run.

use std::collections::VecDeque;

use crate::smoothing::Seconds;

/// A bound on memory that holds however fast samples come.
const MAX_SAMPLES: usize = 4096;

#[derive(Clone, Copy, Debug, Default)]
pub struct RunningStats {
    pub count: u64,
    pub sum: f64,
    sum_of_squares: f64,
}

impl RunningStats {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.sum_of_squares += value * value;
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn root_mean_square(&self) -> Option<f64> {
        (self.count > 0).then(|| (self.sum_of_squares / self.count as f64).sqrt())
    }

    /// The standard deviation.
    pub fn spread(&self) -> Option<f64> {
        Some((self.root_mean_square()?.powi(2) - self.mean()?.powi(2)).max(0.0).sqrt())
    }
}

/// The default keeps only the last sample, beside the sums.
#[derive(Clone, Debug, Default)]
pub struct Series {
    span: Seconds,
    samples: VecDeque<(Seconds, f64)>,
    pub whole_run: RunningStats,
}

impl Series {
    pub fn over(span: Seconds) -> Self {
        Self { span, samples: VecDeque::new(), whole_run: RunningStats::default() }
    }

    pub fn push(&mut self, now: Seconds, value: f64) {
        while self.samples.front().is_some_and(|&(taken, _)| now - taken > self.span)
            || self.samples.len() >= MAX_SAMPLES
        {
            self.samples.pop_front();
        }
        self.samples.push_back((now, value));
        self.whole_run.add(value);
    }

    pub fn last(&self) -> Option<f64> {
        self.samples.back().map(|&(_, value)| value)
    }

    /// The span that ends at the last sample.
    pub fn recent(&self) -> RunningStats {
        let mut moments = RunningStats::default();
        self.samples.iter().for_each(|&(_, value)| moments.add(value));
        moments
    }

    pub fn samples_per_second(&self) -> Option<f64> {
        let span = self.samples.back()?.0 - self.samples.front()?.0;
        (span.0 > 0.0).then(|| (self.samples.len() - 1) as f64 / span.0)
    }

    /// The sum per second over the span that ends at `now`, for a series that began at `start`.
    pub fn rate(&self, start: Seconds, now: Seconds) -> Option<f64> {
        let span = self.span.min(now - start);
        // Half a millisecond keeps rounding from deciding the fate of a sample on the edge.
        let inside =
            self.samples.iter().filter(|&&(taken, _)| now - taken < span - Seconds(0.0005));
        (span.0 > 0.0).then(|| inside.fold(0.0, |sum, &(_, value)| sum + value) / span.0)
    }
}
