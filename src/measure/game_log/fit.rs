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

pub struct Agreement {
    /// The root mean square distance between the paths, at the usual delay.
    pub distance: f64,
    pub spread: f64,
    /// How many times larger the drawn path is.
    pub scale: f64,
    pub is_poor: bool,
}

impl Agreement {
    pub fn of(
        truth: &LoggedTruth,
        frames: &[ScoredFrame],
        usual_delay: Seconds,
        path_error: f64,
    ) -> Self {
        let mut distances = RunningStats::default();
        for frame in frames {
            distances
                .add(frame.position.distance(truth.path.at(frame.time - usual_delay).position));
        }
        let distance = distances.root_mean_square().unwrap_or(0.0);
        let spread = spread_of(frames, |frame| frame.true_position);
        let scale = spread_of(frames, |frame| frame.position) / spread;

        let is_plausible = PLAUSIBLE_DELAYS.contains(&usual_delay);
        let reference = if is_plausible { spread } else { spread * IMPLAUSIBLE_DELAY_FACTOR };
        let is_poor = distance > reference * MAX_SHARE_AT_ONE_DELAY
            && path_error > reference * MAX_SHARE_AT_EACH_DELAY;
        Self { distance, spread, scale, is_poor }
    }
}

/// The root mean square distance of a path from its own mean, window by window. A window also
/// ends where frames were left out, so that a teleport is not taken for roaming.
fn spread_of(frames: &[ScoredFrame], position: fn(&ScoredFrame) -> DVec3) -> f64 {
    let window_of = |frame: &ScoredFrame| (frame.time / SPREAD_WINDOW).floor();
    let is_in_one_window = |earlier: &ScoredFrame, later: &ScoredFrame| {
        let is_next_frame = later.time - earlier.time < later.duration * 1.5;
        is_next_frame && window_of(earlier) == window_of(later)
    };

    let mut distances = RunningStats::default();
    for window in frames.chunk_by(is_in_one_window) {
        let sum: DVec3 = window.iter().map(position).sum();
        let mean = sum / window.len() as f64;
        for frame in window {
            distances.add(position(frame).distance(mean));
        }
    }
    distances.root_mean_square().unwrap_or(0.0)
}
