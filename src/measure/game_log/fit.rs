//! Whether a drawn path follows the true one at all.
//!
//! Some delay always fits best, even between two paths that have nothing to do with each other. So
//! the distance that is left is compared with the *spread*: how far the truth itself roams.

use std::ops::Range;

use glam::DVec3;

use super::truth::LoggedTruth;
use crate::measure::score::ScoredFrame;
use crate::measure::series::RunningStats;
use crate::smoothing::Seconds;

/// The spread is taken over this long. Over a whole journey, any error would seem small.
const SPREAD_WINDOW: Seconds = Seconds(10.0);
// The paths agree if one delay for the whole log leaves at most this share of the spread, or if a
// delay for each second leaves at most this share.
const MAX_SHARE_AT_ONE_DELAY: f64 = 0.6;
const MAX_SHARE_AT_EACH_DELAY: f64 = 0.15;
/// From a prediction on a slow link to a long buffer on one.
pub const PLAUSIBLE_DELAYS: Range<Seconds> = Seconds(-1.0)..Seconds(2.0);
/// Among all the other delays some fit by chance, so there both shares are this much smaller.
const IMPLAUSIBLE_DELAY_FACTOR: f64 = 0.33;
/// Two paths have one shape if their correlation is above this.
const MIN_SHAPE_CORRELATION: f64 = 0.95;

pub struct Agreement {
    /// The root mean square distance between the paths, at the usual delay.
    pub distance: f64,
    pub spread: f64,
    /// How many times larger the drawn path is, if it has the shape of the true one.
    pub scale: Option<f64>,
    path_error: f64,
    is_delay_plausible: bool,
}

impl Agreement {
    pub fn of(truth: &LoggedTruth, frames: &[ScoredFrame], usual_delay: Seconds) -> Self {
        let mut at_usual_delay = RunningStats::default();
        let mut at_own_delay = RunningStats::default();
        for frame in frames {
            let true_point = truth.path.at(frame.time - usual_delay);
            at_usual_delay.add(frame.position.distance(true_point.position));
            at_own_delay.add(frame.position.distance(frame.true_position));
        }
        Self {
            distance: at_usual_delay.root_mean_square().unwrap_or(0.0),
            spread: spread_of(frames),
            scale: scale_of(truth, frames, usual_delay),
            is_delay_plausible: PLAUSIBLE_DELAYS.contains(&usual_delay),
            path_error: at_own_delay.root_mean_square().unwrap_or(0.0),
        }
    }

    pub fn is_poor(&self) -> bool {
        let factor = if self.is_delay_plausible { 1.0 } else { IMPLAUSIBLE_DELAY_FACTOR };
        self.distance > self.spread * MAX_SHARE_AT_ONE_DELAY * factor
            && self.path_error > self.spread * MAX_SHARE_AT_EACH_DELAY * factor
    }
}

/// The root mean square distance of the truth from its own mean, window by window. A window also
/// ends where frames were left out, so that a teleport is not taken for roaming.
fn spread_of(frames: &[ScoredFrame]) -> f64 {
    let window_of = |frame: &ScoredFrame| (frame.time / SPREAD_WINDOW).floor();
    let is_in_one_window = |earlier: &ScoredFrame, later: &ScoredFrame| {
        let is_next_frame = later.time - earlier.time < later.duration * 1.5;
        is_next_frame && window_of(earlier) == window_of(later)
    };

    let mut distances = RunningStats::default();
    for window in frames.chunk_by(is_in_one_window) {
        let sum: DVec3 = window.iter().map(|frame| frame.true_position).sum();
        let mean = sum / window.len() as f64;
        for frame in window {
            distances.add(frame.true_position.distance(mean));
        }
    }
    distances.root_mean_square().unwrap_or(0.0)
}

/// The least-squares factor from the true velocity to the drawn one, if that explains it.
fn scale_of(truth: &LoggedTruth, frames: &[ScoredFrame], usual_delay: Seconds) -> Option<f64> {
    let mut true_squared = 0.0;
    let mut drawn_squared = 0.0;
    let mut product = 0.0;
    for frame in frames {
        // Each second's own delay would chase the difference in size.
        let true_velocity = truth.path.velocity_at(frame.time - usual_delay);
        true_squared += true_velocity.length_squared();
        drawn_squared += frame.velocity.length_squared();
        product += frame.velocity.dot(true_velocity);
    }
    let correlation = product / (true_squared * drawn_squared).sqrt();
    if correlation > MIN_SHAPE_CORRELATION { Some(product / true_squared) } else { None }
}

/// The mean of drawn minus true, if that is most of the path error, as when one log has a model's
/// feet and the other its centre.
pub fn steady_offset(frames: &[ScoredFrame], path_error: f64) -> Option<DVec3> {
    // Each second's delay takes up the part of an offset that lies along the path.
    const MIN_SHARE: f64 = 0.6;
    let sum: DVec3 = frames.iter().map(|frame| frame.position - frame.true_position).sum();
    let mean = sum / frames.len() as f64;
    if mean.length() > path_error * MIN_SHARE { Some(mean) } else { None }
}
