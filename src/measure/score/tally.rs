//! Scoring a stretch of frames: find its delay, and then hand each frame to every figure.

use super::delay::{MeanDelay, StretchDelay, find_delay};
use super::frame::{DrawnFrame, ScoredFrame};
use super::judder::Judder;
use super::off_path::OffPath;
use super::path_error::PathError;
use super::wobble::Wobble;
use crate::measure::path::{Path, Point};
use crate::measure::series::RunningStats;
use crate::smoothing::Seconds;

/// Each stretch of this length has a delay of its own.
pub const STRETCH: Seconds = Seconds(1.0);

/// The figures of a drawn path. One is `None` where nothing moved in the way that it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Score {
    /// The time since the server stood where the entity is drawn, weighted by movement.
    pub delay_ms: Option<f64>,
    /// The root mean square distance from the delayed true position.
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
#[derive(Clone, Copy, Default)]
pub struct Tally {
    delay: MeanDelay,
    /// In seconds. It stands in for the delay of an entity that never moves.
    expected_delay: RunningStats,
    path_error: PathError,
    judder: Judder,
    wobble: Wobble,
    off_path: OffPath,
}

impl Tally {
    /// Scores one stretch, and appends its frames to `kept` if that is given.
    ///
    /// The first of `frames` is not scored. It only gives the second one its step.
    pub fn add_stretch(
        &mut self,
        truth: &Path,
        frames: &[DrawnFrame],
        mut kept: Option<&mut Vec<ScoredFrame>>,
    ) {
        if frames.len() < 2 || truth.time_range().is_none() {
            return;
        }
        let delay = find_delay(truth, &frames[1..]);

        for [previous, frame] in frames.array_windows() {
            self.expected_delay.add(frame.expected_delay.0);
            let scored = self.add_frame(truth, previous.drawn, frame.drawn, &delay);
            if let Some(kept) = &mut kept {
                kept.extend(scored);
            }
        }
    }

    /// Scores the short stretch that ends a run. Part of a second fits its delay too well, so its
    /// delay, path error and judder count only if no whole stretch had any movement.
    pub fn add_short_stretch(
        &mut self,
        truth: &Path,
        frames: &[DrawnFrame],
        kept: Option<&mut Vec<ScoredFrame>>,
    ) {
        let whole_stretches = *self;
        self.add_stretch(truth, frames, kept);

        let had_movement = whole_stretches.delay.mean().is_some();
        if had_movement {
            self.delay = whole_stretches.delay;
            self.path_error = whole_stretches.path_error;
            self.judder = whole_stretches.judder;
        }
    }

    /// Compares the drawn step from `from` to `to` with the true step one delay earlier.
    #[inline]
    fn add_frame(
        &mut self,
        truth: &Path,
        from: Point,
        to: Point,
        delay: &StretchDelay,
    ) -> Option<ScoredFrame> {
        let true_from = truth.at(from.time - delay.best_tried);
        let true_to = truth.at(to.time - delay.best_tried);
        // No line crosses a teleport, so there is nothing to compare at one.
        if [from, to, true_from].iter().any(|point| point.teleports != true_to.teleports) {
            return None;
        }

        let step = to.position - from.position;
        let true_step = true_to.position - true_from.position;
        let frame_time = true_to.time - true_from.time;
        let velocity = step / frame_time.0;

        self.delay.add(delay.refined, true_step.length());
        self.path_error.add(to.position, true_to.position);
        self.judder.add(step, true_step);
        self.off_path.add(truth, true_to.time, to.position);
        self.wobble.add(truth, true_to.time, velocity);

        Some(ScoredFrame {
            time: to.time,
            duration: frame_time,
            position: to.position,
            velocity,
            true_position: true_to.position,
            true_velocity: true_step / frame_time.0,
        })
    }

    pub fn score(&self) -> Score {
        let expected_delay = self.expected_delay.mean().map(Seconds);
        let delay = self.delay.mean().or(expected_delay);
        Score {
            delay_ms: delay.map(Seconds::as_millis),
            path_error: self.path_error.distance(),
            judder_pct: self.judder.pct(),
            wobble_pct: self.wobble.pct(),
            stalled_pct: self.wobble.stalled_pct(),
            off_path: self.off_path.distance(),
        }
    }
}
