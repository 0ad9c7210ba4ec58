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

/// Finds the delay of a stretch of frames.
pub fn find_delay(truth: &Path, frames: &[DrawnFrame]) -> StretchDelay {
    let summed_steps: f64 = frames.iter().map(|frame| frame.expected_delay / DELAY_STEP).sum();
    let expected_steps = (summed_steps / frames.len() as f64).round();

    let error_at =
        |steps, error_to_beat| squared_error(truth, frames, DELAY_STEP * steps, error_to_beat);
    let coarse = search(error_at, expected_steps, 1.0, MAX_STEPS_FROM_EXPECTED);
    let fine = search(error_at, coarse, FRACTION, FRACTIONS_PER_STEP);

    // Near its minimum the error is a parabola. Go to the bottom of the one that passes through the
    // best delay and its two neighbours.
    let [before, least, after] =
        [-FRACTION, 0.0, FRACTION].map(|offset| error_at(fine + offset, f64::INFINITY));
    let mut refined = fine;
    if before > least && after > least {
        refined += FRACTION * (before - after) / (before + after - 2.0 * least) / 2.0;
    }
    StretchDelay { best_tried: DELAY_STEP * fine, refined: DELAY_STEP * refined }
}

/// The best of `middle`, and of `count` delays on either side that are `stride` apart, all in steps.
fn search(error_at: impl Fn(f64, f64) -> f64, middle: f64, stride: f64, count: i32) -> f64 {
    // From the middle outward, so that of equal fits the nearest wins.
    let mut best = middle;
    let mut least_error = error_at(middle, f64::INFINITY);
    for strides in 1..=count {
        let offset = f64::from(strides) * stride;
        for steps in [middle - offset, middle + offset] {
            let error = error_at(steps, least_error);
            if error < least_error {
                best = steps;
                least_error = error;
            }
        }
    }
    best
}

/// Gives up once the error has passed `error_to_beat`, as most do within a few frames.
fn squared_error(truth: &Path, frames: &[DrawnFrame], delay: Seconds, error_to_beat: f64) -> f64 {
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
    error
}
