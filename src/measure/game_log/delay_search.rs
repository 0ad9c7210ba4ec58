//! Finding roughly how late some frames are, by trying one delay after another.
//!
//! The scorer looks for each second's delay only near the one that it is told to expect. This is
//! the wide and coarse search that tells it, for a whole log and for each second of it.
//!
//! Motion that repeats fits again a lap later, and by chance perhaps a little better. So the answer
//! is the likeliest delay that fits *about as well* as the best.

use super::truth::LoggedTruth;
use super::{LogKind, length_of};
use crate::measure::path::Point;
use crate::measure::score::{DELAY_STEP, MAX_DELAY, SEARCH_REACH};
use crate::measure::series::RunningStats;
use crate::smoothing::Seconds;

/// How far one second's delay may be from the usual one, as in an outage or with another buffer.
pub const MAX_EXCURSION: Seconds = Seconds(5.0);
/// A delay is tried only if it leaves the two paths this share of the overlap that they could have.
const MIN_OVERLAP: f64 = 0.5;
/// Only a prediction is drawn early, so a delay is this many times as likely as the same lead.
const LEAD_PENALTY: i64 = 5;
/// Every offset between two clocks is tried, but no more than this many each way for each frame.
const MAX_OFFSETS_PER_FRAME: f64 = 12.0;
/// At a delay that is plainly wrong, the error is at least this many times that of a fit.
const MISFIT_FACTOR: f64 = 4.0;
/// Multiples of this, less their whole part, spread evenly over 0 to 1 and keep no rhythm.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy)]
pub struct DelaySearch<'a> {
    truth: &'a LoggedTruth,
    frames: &'a [Point],
    /// How many of the frames are compared at each delay.
    samples: usize,
    /// A delay fits about as well as another if it has at most this many times the error.
    tolerance: f64,
}

/// Delays up to `reach` from `middle`, the likeliest first.
fn delays_around(middle: Seconds, reach: Seconds, step: Seconds) -> Vec<Seconds> {
    let max_steps = (reach / step).round() as i64;
    let mut steps: Vec<i64> = (-max_steps..=max_steps).collect();
    steps.sort_by_key(|&steps| if steps < 0 { -steps * LEAD_PENALTY } else { steps });
    steps.into_iter().map(|steps| middle + step * steps as f64).collect()
}

/// The delays that the scorer would try, if it expected this one.
fn delays_near(delay: Seconds) -> Vec<Seconds> {
    delays_around(delay, SEARCH_REACH, DELAY_STEP)
}

impl<'a> DelaySearch<'a> {
    pub fn of_log(truth: &'a LoggedTruth, frames: &'a [Point]) -> Self {
        Self { truth, frames, samples: 400, tolerance: 1.33 }
    }

    /// One second of a path looks like many others, so it takes more to rule out a likely delay.
    pub fn of_second(truth: &'a LoggedTruth, frames: &'a [Point]) -> Self {
        Self { truth, frames, samples: 16, tolerance: 4.0 }
    }

    /// The delay of a whole log, or `None` if its two paths overlap too little at any.
    pub fn usual_delay(self, kind: LogKind) -> Option<Seconds> {
        let mut delays = delays_around(Seconds::ZERO, MAX_DELAY, DELAY_STEP);
        if kind == LogKind::TwoFiles {
            delays.extend(self.clock_offset().into_iter().flat_map(delays_near));
        }
        self.downhill_from(self.likeliest(&delays)?)
    }

    /// The likeliest of all the delays at which the two paths meet.
    fn clock_offset(self) -> Option<Seconds> {
        let known = &self.truth.time_range;
        let begin_together = self.frames.first()?.time - known.start;
        let reach = length_of(self.frames).max(known.end - known.start);
        let step = DELAY_STEP.max(reach / (self.frames.len() as f64 * MAX_OFFSETS_PER_FRAME));
        // There may be a million, so each gets only a glance.
        Self { samples: 32, ..self }.likeliest(&delays_around(begin_together, reach, step))
    }

    /// The delay of one second, if it is too far from the `usual` one for the scorer to find.
    pub fn far_delay(self, usual: Seconds) -> Option<Seconds> {
        // Most seconds fit so well that nothing can be much better.
        if self.error(usual, f64::INFINITY)? <= self.slack(usual) * self.tolerance {
            return None;
        }
        let delays = [delays_near(usual), delays_around(usual, MAX_EXCURSION, DELAY_STEP)].concat();
        let delay = self.downhill_from(self.likeliest(&delays)?)?;
        ((delay - usual).0.abs() > SEARCH_REACH.0).then_some(delay)
    }

    /// How much later than the `usual` delay the frames fit the truth again, if its motion repeats.
    pub fn lap_time(self, usual: Seconds) -> Option<Seconds> {
        let as_good = self.error_as_good_as(usual)?;
        let delays = delays_around(usual, MAX_DELAY, DELAY_STEP);
        let mut later = delays.into_iter().filter(|&delay| delay > usual);
        later.find(|&delay| self.error(delay, as_good * MISFIT_FACTOR).is_none())?;
        let next_lap = later.find(|&delay| self.error(delay, as_good).is_some())?;
        Some(self.downhill_from(next_lap)? - usual)
    }

    /// The first of the `delays` that fits about as well as the best of them.
    fn likeliest(self, delays: &[Seconds]) -> Option<Seconds> {
        let best = self.best(delays)?;
        // Each delay leaves other frames without a truth. Shedding a bad patch is no merit, so all
        // are judged on the frames of the best.
        let search = Self { frames: self.frames_at(best), ..self };
        let as_good = search.error_as_good_as(best)?;
        delays.iter().copied().find(|&delay| search.error(delay, as_good).is_some())
    }

    /// The best delay near this one, or further on for as long as the error falls.
    fn downhill_from(self, delay: Seconds) -> Option<Seconds> {
        let mut delay = self.best(&delays_near(delay))?;
        while let Some(next) = self.best(&[delay, delay + DELAY_STEP, delay - DELAY_STEP])
            && next != delay
        {
            delay = next;
        }
        Some(delay)
    }

    /// The one with the least error.
    fn best(self, delays: &[Seconds]) -> Option<Seconds> {
        let mut best = None;
        let mut least_error = f64::INFINITY;
        for &delay in delays {
            if let Some(error) = self.error(delay, least_error)
                && error < least_error
            {
                best = Some(delay);
                least_error = error;
            }
        }
        best
    }

    fn error_as_good_as(self, delay: Seconds) -> Option<f64> {
        Some((self.error(delay, f64::INFINITY)? + self.slack(delay)) * self.tolerance)
    }

    /// The error that a perfect follower may have, only because delays are tried in whole steps.
    fn slack(self, delay: Seconds) -> f64 {
        let step = |frame: &Point| self.truth.path.velocity_at(frame.time - delay) * DELAY_STEP.0;
        let total: f64 = self.sample(delay).map(|frame| step(frame).length_squared()).sum();
        total / self.samples as f64
    }

    /// The mean squared distance between the paths. `None` if they overlap too little, or once it
    /// has passed `max_error`, as most do within a few frames.
    fn error(self, delay: Seconds, max_error: f64) -> Option<f64> {
        let known = &self.truth.time_range;
        let max_overlap = length_of(self.frames).min(known.end - known.start);
        if length_of(self.frames_at(delay)) <= max_overlap * MIN_OVERLAP {
            return None;
        }

        let mut squares = RunningStats::default();
        for frame in self.sample(delay) {
            let true_point = self.truth.path.at(frame.time - delay);
            squares.add(frame.position.distance_squared(true_point.position));
            if squares.sum > max_error * self.samples as f64 {
                return None;
            }
        }
        squares.mean().filter(|&error| error <= max_error)
    }

    /// Some frames whose truth is known at this delay. Every nth would fall in step with snapshots.
    fn sample(self, delay: Seconds) -> impl Iterator<Item = &'a Point> {
        let frames = self.frames_at(delay);
        let spread = (0..self.samples).filter_map(move |number| {
            let fraction = (number as f64 * GOLDEN_RATIO).fract();
            frames.get((fraction * frames.len() as f64) as usize)
        });
        // Half the margin, so that any two delays have frames in common.
        let margin = self.truth.margin / 2.0;
        spread.filter(move |frame| self.truth.is_reliable_at(frame.time - delay, margin))
    }

    /// The frames that show a part of the true path at this delay.
    fn frames_at(self, delay: Seconds) -> &'a [Point] {
        let known = &self.truth.time_range;
        let from = self.frames.partition_point(|frame| frame.time - delay < known.start);
        let to = self.frames.partition_point(|frame| frame.time - delay < known.end);
        &self.frames[from..to]
    }
}
