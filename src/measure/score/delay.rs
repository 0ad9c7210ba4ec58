//! Delay: how long ago the server stood where the entity is drawn.
//!
//! **Idea.** Slide the true path later in time until it lies best over the drawn one. The slide is
//! the delay. It comes from positions alone, so no technique is taken at its word.
//!
//! **Formula.** For each stretch, delay = the d that minimises Σ |drawn(t) − true(t − d)|².
//!
//! The figure is the mean of the stretches' delays, weighted by the distance moved in each, because
//! at rest any delay fits. It is negative where the entity is drawn ahead of the server.

use super::frame::DrawnFrame;
use crate::measure::path::Path;
use crate::measure::series::ratio;
use crate::smoothing::Seconds;

/// More than any delay that the flags can add up to.
pub const MAX_DELAY: Seconds = Seconds(15.0);
/// Delays are tried in whole steps of this length, and then in fractions of a step.
pub const DELAY_STEP: Seconds = Seconds(1.0 / 60.0);
const FRACTIONS_PER_STEP: i32 = 8;
const FRACTION: f64 = 1.0 / FRACTIONS_PER_STEP as f64;
/// The search stays this near the expected delay, so that repeated motion cannot match itself.
const MAX_STEPS_FROM_EXPECTED: i32 = 15;
/// The same, as a time.
pub const SEARCH_REACH: Seconds = Seconds(DELAY_STEP.0 * MAX_STEPS_FROM_EXPECTED as f64);

/// The delay of one stretch.
pub struct StretchDelay {
    /// The best of the delays that were tried. The other figures are measured at this one.
    pub best_tried: Seconds,
    /// An estimate of the very best, which lies between two that were tried.
    pub refined: Seconds,
}

/// A delay that was tried, in steps, and its sum of squared distances.
#[derive(Clone, Copy)]
struct Trial {
    steps: f64,
    error: f64,
}

/// Finds the delay of a stretch of frames.
pub fn find_delay(truth: &Path, frames: &[DrawnFrame]) -> StretchDelay {
    let summed_steps: f64 = frames.iter().map(|frame| frame.expected_delay / DELAY_STEP).sum();
    let expected_steps = (summed_steps / frames.len() as f64).round();

    let coarse = search(truth, frames, expected_steps, 1.0, MAX_STEPS_FROM_EXPECTED);
    let fine = search(truth, frames, coarse.steps, FRACTION, FRACTIONS_PER_STEP);
    let refined_steps = refine(truth, frames, fine);
    StretchDelay { best_tried: DELAY_STEP * fine.steps, refined: DELAY_STEP * refined_steps }
}

/// Tries `middle`, and `count` delays on either side that are `stride` apart. All are in steps.
fn search(truth: &Path, frames: &[DrawnFrame], middle: f64, stride: f64, count: i32) -> Trial {
    // From the middle outward, so that of equal fits the nearest wins.
    let mut best = try_delay(truth, frames, middle, f64::INFINITY);
    for strides in 1..=count {
        let offset = f64::from(strides) * stride;
        for steps in [middle - offset, middle + offset] {
            let trial = try_delay(truth, frames, steps, best.error);
            if trial.error.total_cmp(&best.error).is_lt() {
                best = trial;
            }
        }
    }
    best
}

/// Near its minimum the error is a parabola. Returns the steps at the bottom of the one that passes
/// through `best` and its two neighbours.
fn refine(truth: &Path, frames: &[DrawnFrame], best: Trial) -> f64 {
    let rise_at = |steps| try_delay(truth, frames, steps, f64::INFINITY).error - best.error;
    let rise_before = rise_at(best.steps - FRACTION);
    let rise_after = rise_at(best.steps + FRACTION);
    let is_minimum = rise_before > 0.0 && rise_after > 0.0;
    let shift = if is_minimum {
        (rise_before - rise_after) / (rise_before + rise_after) / 2.0
    } else {
        0.0
    };
    best.steps + shift * FRACTION
}

/// Gives up once the error has passed `error_to_beat`, as most do within a few frames.
fn try_delay(truth: &Path, frames: &[DrawnFrame], steps: f64, error_to_beat: f64) -> Trial {
    let delay = DELAY_STEP * steps;
    let mut error = 0.0;
    for DrawnFrame { drawn, .. } in frames {
        let true_point = truth.at(drawn.time - delay);
        // The distance across a teleport says nothing about the delay.
        if true_point.teleports == drawn.teleports {
            error += drawn.position.distance_squared(true_point.position);
        }
        if error > error_to_beat {
            break;
        }
    }
    Trial { steps, error }
}

/// The mean delay of many frames, each weighted by how far the entity truly moved in it.
#[derive(Clone, Copy, Default)]
pub struct MeanDelay {
    distance: f64,
    delay_times_distance: f64,
}

impl MeanDelay {
    pub fn add(&mut self, delay: Seconds, true_distance: f64) {
        self.distance += true_distance;
        self.delay_times_distance += true_distance * delay.0;
    }

    /// `None` if the entity never moved.
    pub fn mean(&self) -> Option<Seconds> {
        ratio(self.delay_times_distance, self.distance).map(Seconds)
    }
}
