//! Finding roughly how late some frames are, by trying one delay after another.
//!
//! The scorer looks for each second's delay only near the one that it is told to expect. This is
//! the wide and coarse search that tells it.
//!
//! Motion that repeats fits again a lap later, and by chance perhaps a little better. So the
//! likeliest delays are tried first, and a later one must be *clearly* better to replace them.

use super::truth::LoggedTruth;
use crate::measure::path::Point;
use crate::measure::score::DELAY_STEP;
use crate::smoothing::Seconds;

/// A delay is tried only if it leaves the two paths this share of the overlap that they could have.
const MIN_OVERLAP: f64 = 0.5;
/// Only a prediction is drawn early, so a delay is this many times as likely as the same lead.
const LEAD_PENALTY: i64 = 5;
/// Multiples of this, less their whole part, spread evenly over 0 to 1 and keep no rhythm.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// A delay, and the mean squared distance between the two paths at that delay.
#[derive(Clone, Copy)]
pub struct Fit {
    pub delay: Seconds,
    pub error: f64,
}

pub struct DelaySearch<'a> {
    pub truth: &'a LoggedTruth,
    pub frames: &'a [Point],
    /// How many of the frames are compared at each delay.
    pub samples: usize,
    /// A clearly better fit has less than this share of the error.
    pub clearly_better: f64,
}

/// Delays up to `reach` from `middle`, the likeliest first.
pub fn delays_around(middle: Seconds, reach: Seconds) -> Vec<Seconds> {
    let max_steps = (reach / DELAY_STEP).round() as i64;
    let mut steps: Vec<i64> = (-max_steps..=max_steps).collect();
    steps.sort_by_key(|&steps| if steps < 0 { -steps * LEAD_PENALTY } else { steps });
    steps.into_iter().map(|steps| middle + DELAY_STEP * steps as f64).collect()
}

impl DelaySearch<'_> {
    /// Tries the `delays` in order, against the `best` fit so far if there is one.
    pub fn improve(
        &self,
        mut best: Option<Fit>,
        delays: impl IntoIterator<Item = Seconds>,
    ) -> Option<Fit> {
        let mut slack = best.map_or(0.0, |best| self.slack_at(best.delay));
        for delay in delays {
            let better = match best {
                Some(best) => self.challenge(best, slack, delay),
                None => self.fit_within(f64::INFINITY, delay),
            };
            if better.is_some() {
                best = better;
                slack = self.slack_at(delay);
            }
        }
        best
    }

    /// The fit at `delay`, if it should replace `best`.
    fn challenge(&self, best: Fit, slack: f64, delay: Seconds) -> Option<Fit> {
        let is_next_step = ((delay - best.delay) / DELAY_STEP).abs() < 1.5;
        if is_next_step {
            return self.fit_within(best.error, delay);
        }
        let error_to_beat = |error: f64| error * self.clearly_better - slack;
        let fit = self.fit_within(error_to_beat(best.error), delay)?;

        // Each delay leaves other frames without a truth. Shedding a bad patch is no merit.
        let shared = overlapping(self.truth, self.frames_at(best.delay), delay);
        let old_error = self.error_of(shared, best.delay, f64::INFINITY);
        if let Some(old_error) = old_error {
            self.error_of(shared, delay, error_to_beat(old_error))?;
        }
        Some(fit)
    }

    /// The fit at `delay`. `None` if its error reaches `max_error`, or the paths overlap too little.
    pub fn fit_within(&self, max_error: f64, delay: Seconds) -> Option<Fit> {
        if max_error <= 0.0 {
            return None;
        }
        let known = &self.truth.time_range;
        let max_overlap = length_of(self.frames).min(known.end - known.start);
        let frames = self.frames_at(delay);
        if length_of(frames) <= max_overlap * MIN_OVERLAP {
            return None;
        }
        let error = self.error_of(frames, delay, max_error)?;
        Some(Fit { delay, error })
    }

    /// The largest error that `fit` is not clearly better than.
    pub fn error_as_good_as(&self, fit: Fit) -> f64 {
        (fit.error + self.slack_at(fit.delay)) / self.clearly_better
    }

    /// The frames that show a part of the true path at this delay.
    pub fn frames_at(&self, delay: Seconds) -> &[Point] {
        overlapping(self.truth, self.frames, delay)
    }

    /// The error that a perfect follower may have, only because delays are tried in whole steps.
    pub fn slack_at(&self, delay: Seconds) -> f64 {
        let frames = self.frames_at(delay);
        let mut total = 0.0;
        for frame in self.sample(frames, delay) {
            let step = self.truth.path.velocity_at(frame.time - delay) * DELAY_STEP.0;
            total += step.length_squared();
        }
        total / self.samples as f64
    }

    /// Gives up once the error has passed `max_error`, as most do within a few frames.
    fn error_of(&self, frames: &[Point], delay: Seconds, max_error: f64) -> Option<f64> {
        let max_total = max_error * self.samples as f64;
        let mut total = 0.0;
        let mut count = 0;
        for frame in self.sample(frames, delay) {
            let true_point = self.truth.path.at(frame.time - delay);
            total += frame.position.distance_squared(true_point.position);
            count += 1;
            if total > max_total {
                return None;
            }
        }
        let error = total / f64::from(count);
        if count > 0 && error < max_error { Some(error) } else { None }
    }

    /// Some frames whose truth is known at this delay. Every nth would fall in step with snapshots.
    fn sample<'f>(&self, frames: &'f [Point], delay: Seconds) -> impl Iterator<Item = &'f Point> {
        let spread = (0..self.samples).filter_map(move |number| {
            let fraction = (number as f64 * GOLDEN_RATIO).fract();
            frames.get((fraction * frames.len() as f64) as usize)
        });
        // Half the margin, so that any two delays have frames in common.
        let margin = self.truth.margin / 2.0;
        spread.filter(move |frame| self.truth.is_reliable_at(frame.time - delay, margin))
    }
}

fn overlapping<'f>(truth: &LoggedTruth, frames: &'f [Point], delay: Seconds) -> &'f [Point] {
    let known = &truth.time_range;
    let from = frames.partition_point(|frame| frame.time - delay < known.start);
    let to = frames.partition_point(|frame| frame.time - delay < known.end);
    &frames[from..to]
}

fn length_of(frames: &[Point]) -> Seconds {
    match frames {
        [first, .., last] => last.time - first.time,
        _ => Seconds::ZERO,
    }
}
