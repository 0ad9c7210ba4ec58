//! Finding roughly how late a log's drawn path is, with nothing to start from.
//!
//! The scorer looks for each second's delay only near the one that it is told to expect. This is
//! the wide and coarse search that tells it.

use std::ops::Range;

use super::truth::LoggedTruth;
use crate::measure::path::{Path, Point};
use crate::measure::score::{DELAY_STEP, MAX_DELAY, WARM_UP};
use crate::smoothing::Seconds;

/// The delays that games have, in steps: from 0.1 s ahead to 1.5 s behind.
const LIKELY_STEPS: Range<i32> = -6..90;
/// How far two clocks may drift between one part of a log and the next, in steps.
const DRIFT_STEPS: Range<i32> = -30..30;
/// An unlikely delay is believed only if its error is under this share of the best so far.
const FAR_BETTER: f64 = 0.25;
/// A path that repeats fits again a lap later. So a delay this far from the best so far is
/// unlikely.
const FAR_APART: Seconds = Seconds(1.0);
/// Enough frames to tell one delay from another.
const MAX_SAMPLED_FRAMES: usize = 800;
/// A delay is tried only if it leaves the two paths this share of the overlap that they could have.
const MIN_OVERLAP: f64 = 0.5;

/// A delay, and the mean squared distance between the two paths at that delay.
#[derive(Clone, Copy)]
struct Fit {
    delay: Seconds,
    error: f64,
}

/// The delay of a whole log, or `None` if its two paths overlap too little at any.
pub fn find_usual_delay(truth: &LoggedTruth, drawn: &[Point], one_clock: bool) -> Option<Seconds> {
    let warm_up_frames = drawn.partition_point(|frame| frame.time < WARM_UP);
    let mut frames = drawn[warm_up_frames..].to_vec();
    frames.retain(|frame| !truth.is_in_gap(frame.time));
    let search = |middle, steps| best_fit(&truth.path, &frames, middle, steps);

    let max_steps = (MAX_DELAY / DELAY_STEP) as i32;
    let mut best = search(Seconds::ZERO, LIKELY_STEPS);
    if one_clock {
        best = replace_if_far_better(best, search(Seconds::ZERO, 0..max_steps));
    } else {
        // Two clocks may roughly agree, or may differ by about as much as the files' first times.
        let start_difference = drawn[0].time - truth.time_range.start;
        let clock_offset = DELAY_STEP * (start_difference / DELAY_STEP).round();
        best = replace_if_far_better(best, search(Seconds::ZERO, -max_steps..max_steps));
        best = replace_if_far_better(best, search(clock_offset, -max_steps..max_steps));
    }
    Some(best?.delay)
}

/// The delay of one part of a long log, given that of the part before.
pub fn find_drifted_delay(truth: &Path, frames: &[Point], last_delay: Seconds) -> Option<Seconds> {
    Some(best_fit(truth, frames, last_delay, DRIFT_STEPS)?.delay)
}

fn replace_if_far_better(best: Option<Fit>, unlikely: Option<Fit>) -> Option<Fit> {
    match (best, unlikely) {
        (Some(best), Some(unlikely)) if unlikely.error >= best.error * FAR_BETTER => Some(best),
        _ => unlikely.or(best),
    }
}

/// The best of the delays that are so many `steps` from `middle`. The nearest are tried first.
fn best_fit(truth: &Path, frames: &[Point], middle: Seconds, steps: Range<i32>) -> Option<Fit> {
    let mut nearest_first: Vec<i32> = steps.collect();
    nearest_first.sort_by_key(|steps| steps.abs());

    let mut best: Option<Fit> = None;
    for steps in nearest_first {
        let delay = middle + DELAY_STEP * f64::from(steps);
        if let Some(fit) = fit_at(truth, frames, delay)
            && best.is_none_or(|best| fit.beats(best))
        {
            best = Some(fit);
        }
    }
    best
}

impl Fit {
    fn beats(self, best: Self) -> bool {
        let is_far = (self.delay - best.delay).0.abs() > FAR_APART.0;
        let error_to_beat = if is_far { best.error * FAR_BETTER } else { best.error };
        self.error < error_to_beat
    }
}

fn fit_at(truth: &Path, frames: &[Point], delay: Seconds) -> Option<Fit> {
    let frames = overlapping_frames(truth, frames, delay)?;
    let sampled = frames.iter().step_by(frames.len().div_ceil(MAX_SAMPLED_FRAMES));
    let count = sampled.len();

    let mut total_error = 0.0;
    for frame in sampled {
        total_error += frame.position.distance_squared(truth.at(frame.time - delay).position);
    }
    Some(Fit { delay, error: total_error / count as f64 })
}

/// The frames that show a part of the true path at this delay, or `None` if they are too few.
fn overlapping_frames<'a>(
    truth: &Path,
    frames: &'a [Point],
    delay: Seconds,
) -> Option<&'a [Point]> {
    let known = truth.time_range()?;
    let drawn_length = frames.last()?.time - frames[0].time;
    let max_overlap = drawn_length.min(known.end - known.start);

    let from = frames.partition_point(|frame| frame.time - delay < known.start);
    let to = frames.partition_point(|frame| frame.time - delay < known.end);
    let overlapping = &frames[from..to];
    let [first, .., last] = overlapping else { return None };
    let is_enough = last.time - first.time > max_overlap * MIN_OVERLAP;
    if is_enough { Some(overlapping) } else { None }
}
