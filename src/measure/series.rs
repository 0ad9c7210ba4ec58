//! Statistics for the figures: means and spreads, of the last few seconds and of a whole run.

use std::collections::VecDeque;

use crate::smoothing::Seconds;

/// A bound on memory that holds however fast samples come.
const MAX_SAMPLES: usize = 4096;
/// Keeps rounding from deciding whether a sample on the very edge of a window is inside it.
const EDGE_MARGIN: Seconds = Seconds(0.0005);

/// The statistics of any number of values, in constant memory. Each is `None` without values.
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
        ratio(self.sum, self.count as f64)
    }

    pub fn root_mean_square(&self) -> Option<f64> {
        let mean_square = ratio(self.sum_of_squares, self.count as f64)?;
        Some(mean_square.sqrt())
    }

    /// The standard deviation.
    pub fn standard_deviation(&self) -> Option<f64> {
        let variance = self.root_mean_square()?.powi(2) - self.mean()?.powi(2);
        // Rounding can leave the variance of equal values just under zero.
        Some(variance.max(0.0).sqrt())
    }
}

/// `part / whole`, or `None` if there is no whole to divide by.
pub fn ratio(part: f64, whole: f64) -> Option<f64> {
    if whole > 0.0 { Some(part / whole) } else { None }
}

/// A measurement over time: the samples of a recent window, and the statistics of them all.
///
/// A window of no length keeps only the last sample.
#[derive(Default)]
pub struct Series<const WINDOW_MS: u32 = 0> {
    /// Each value with its time, oldest first.
    samples: VecDeque<(Seconds, f64)>,
    pub whole_run: RunningStats,
}

impl<const WINDOW_MS: u32> Series<WINDOW_MS> {
    const WINDOW: Seconds = Seconds(WINDOW_MS as f64 / 1000.0);

    pub fn push(&mut self, now: Seconds, value: f64) {
        while let Some(&(oldest, _)) = self.samples.front()
            && (now - oldest > Self::WINDOW || self.samples.len() >= MAX_SAMPLES)
        {
            self.samples.pop_front();
        }
        self.samples.push_back((now, value));
        self.whole_run.add(value);
    }

    /// Starts the window afresh. The whole run's statistics stay.
    pub fn forget_recent(&mut self) {
        self.samples.clear();
    }

    /// The last value, unless it is from before `time`.
    pub fn last_since(&self, time: Seconds) -> Option<f64> {
        let &(taken, value) = self.samples.back()?;
        (taken >= time).then_some(value)
    }

    /// The statistics of the window that ends at the last sample.
    pub fn recent(&self) -> RunningStats {
        let mut stats = RunningStats::default();
        for &(_, value) in &self.samples {
            stats.add(value);
        }
        stats
    }

    pub fn samples_per_second(&self) -> Option<f64> {
        let (first, _) = *self.samples.front()?;
        let (last, _) = *self.samples.back()?;
        ratio(self.samples.len() as f64 - 1.0, (last - first).0)
    }

    /// The sum per second over the window that ends at `now`, for a series that began at `start`.
    pub fn sum_per_second(&self, start: Seconds, now: Seconds) -> Option<f64> {
        let window = Self::WINDOW.min(now - start);
        let inside = self.samples.iter().filter(|&&(time, _)| now - time < window - EDGE_MARGIN);
        ratio(inside.fold(0.0, |sum, (_, value)| sum + value), window.0)
    }
}

/// The value that `fraction` of the others lie below, so 0.5 is the median. `None` for no values.
pub fn percentile(values: impl IntoIterator<Item = f64>, fraction: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let last_index = values.len().checked_sub(1)?;
    let rank = (last_index as f64 * fraction).round() as usize;
    let (_, value, _) = values.select_nth_unstable_by(rank, f64::total_cmp);
    Some(*value)
}

/// A mean in which some values count for more, as the frames in which an entity moves further.
#[derive(Clone, Copy, Default)]
pub struct WeightedMean {
    weight: f64,
    sum: f64,
}

impl WeightedMean {
    pub fn add(&mut self, value: f64, weight: f64) {
        self.weight += weight;
        self.sum += weight * value;
    }

    pub fn mean(&self) -> Option<f64> {
        ratio(self.sum, self.weight)
    }
}
