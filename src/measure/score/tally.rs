//! Scoring a stretch of frames: find its delay, and then hand each frame to every figure.

use super::delay::find_delay;
use super::frame::{DrawnFrame, ScoredFrame};
use super::judder::Judder;
use super::off_path::OffPath;
use super::wobble::Wobble;
use crate::measure::path::Path;
use crate::measure::series::{RunningStats, WeightedMean};
use crate::smoothing::Seconds;

/// Each stretch of this length has a delay of its own.
pub const STRETCH: Seconds = Seconds(1.0);

/// The figures of a drawn path. One is `None` where nothing moved in the way that it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Score {
    /// The time since the server stood where the entity is drawn, weighted by movement.
    pub delay_ms: Option<f64>,
    /// The root mean square distance from the delayed true position. A path that is only late has
    /// none: it is the price of cut corners, wrong guesses and uneven playback.
    pub path_error: Option<f64>,
    /// The root mean square error of the step from frame to frame, as a share of the true step's.
    pub judder_pct: Option<f64>,
    /// The root mean square of (drawn speed / true speed − 1), while the true speed is steady.
    pub wobble_pct: Option<f64>,
    /// The share of those steady frames that are drawn at a quarter of the true speed or less.
    pub stalled_pct: Option<f64>,
    /// The farthest that the entity is drawn from its true path.
    pub off_path: Option<f64>,
}

/// The sums behind a `Score`, for any number of stretches and in constant memory.
#[derive(Clone, Default)]
pub struct Tally {
    /// Every scored frame is kept here too, if it is `Some`.
    pub frames: Option<Vec<ScoredFrame>>,
    delay: WeightedMean,
    /// In seconds. It stands in for the delay of an entity that never moves.
    expected_delay: RunningStats,
    /// The distances from the delayed true position.
    path_error: RunningStats,
    judder: Judder,
    wobble: Wobble,
    off_path: OffPath,
}

impl Tally {
    /// Scores one stretch.
    ///
    /// The first of `frames` is not scored. It only gives the second one its step.
    pub fn add_stretch(&mut self, truth: &Path, frames: &[DrawnFrame]) {
        if frames.len() < 2 || truth.time_range().is_none() {
            return;
        }
        let delay = find_delay(truth, &frames[1..]);

        // Each drawn step is compared with the true step one delay earlier.
        for [previous, frame] in frames.array_windows() {
            self.expected_delay.add(frame.expected_delay.0);
            let from = previous.drawn;
            let to = frame.drawn;
            let true_from = truth.at(from.time - delay.best_tried);
            let true_to = truth.at(to.time - delay.best_tried);
            // No line crosses a teleport, so there is nothing to compare at one.
            if [from, to, true_from].iter().any(|point| point.teleports != true_to.teleports) {
                continue;
            }

            let step = to.position - from.position;
            let true_step = true_to.position - true_from.position;
            let duration = true_to.time - true_from.time;
            let velocity = step / duration.0;

            self.delay.add(delay.refined.0, true_step.length());
            self.path_error.add(to.position.distance(true_to.position));
            self.judder.add(step, true_step);
            self.off_path.add(truth, true_to.time, to.position);
            self.wobble.add(truth, true_to.time, velocity);

            if let Some(kept) = &mut self.frames {
                kept.push(ScoredFrame {
                    time: to.time,
                    duration,
                    position: to.position,
                    velocity,
                    true_position: true_to.position,
                    true_velocity: true_step / duration.0,
                });
            }
        }
    }

    /// Scores the short stretch that ends a run. Part of a second fits its delay too well, so its
    /// delay, path error and judder count only if no whole stretch had any movement.
    pub fn add_short_stretch(&mut self, truth: &Path, frames: &[DrawnFrame]) {
        let Self { delay, path_error, judder, .. } = *self;
        self.add_stretch(truth, frames);

        let had_movement = delay.mean().is_some();
        if had_movement {
            self.delay = delay;
            self.path_error = path_error;
            self.judder = judder;
        }
    }

    pub fn score(&self) -> Score {
        let delay = self.delay.mean().or(self.expected_delay.mean()).map(Seconds);
        Score {
            delay_ms: delay.map(Seconds::as_millis),
            path_error: self.path_error.root_mean_square(),
            judder_pct: self.judder.pct(),
            wobble_pct: self.wobble.pct(),
            stalled_pct: self.wobble.stalled_pct(),
            off_path: self.off_path.farthest,
        }
    }
}
