//! Wobble: how uneven the drawn speed is while the true speed is steady.
//!
//! **Idea.** This is the fault that the article finds in `lerp`: the server's square moves at a
//! constant speed, and yet blue rushes and crawls. While the true speed is steady, any change in
//! the drawn speed is the client's doing.
//!
//! **Formula.** wobble = √(mean of (drawn speed / true speed − 1)²), over the steady frames
//!
//! **Stalled** is the share of those frames that are drawn at a quarter of the true speed or less.

use glam::DVec3;

use crate::measure::path::Path;
use crate::measure::series::{RunningStats, ratio};
use crate::smoothing::Seconds;

/// Roughly the least wobble that the eye catches.
pub const VISIBLE_WOBBLE_PCT: f64 = 10.0;
/// A frame drawn at less than this share of the true speed is stalled. Round settings put many
/// frames at exactly a quarter. Those count too, so that rounding cannot overturn `tune`'s advice.
pub const STALL_RATIO: f64 = 0.251;

// A speed is steady if the speeds this long before and after are within this share of it.
const STEADY_MARGIN: Seconds = Seconds(0.05);
const STEADY_TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Wobble {
    /// Drawn speed / true speed − 1, for each steady frame.
    speed_errors: RunningStats,
    stalled_frames: u64,
}

impl Wobble {
    /// Counts a frame that shows the instant `time` of the true path.
    pub fn add(&mut self, truth: &Path, time: Seconds, drawn_velocity: DVec3) {
        let true_velocity = truth.velocity_at(time);
        let Some(direction) = true_velocity.try_normalize() else { return };
        let true_speed = true_velocity.length();
        if !is_steady(truth, time, true_speed) {
            return;
        }

        let speed_ratio = drawn_speed(drawn_velocity, direction) / true_speed;
        self.speed_errors.add(speed_ratio - 1.0);
        if speed_ratio < STALL_RATIO {
            self.stalled_frames += 1;
        }
    }

    /// `None` if the true speed was never steady.
    pub fn pct(&self) -> Option<f64> {
        Some(100.0 * self.speed_errors.root_mean_square()?)
    }

    pub fn stalled_pct(&self) -> Option<f64> {
        ratio(100.0 * self.stalled_frames as f64, self.speed_errors.count as f64)
    }
}

fn is_steady(truth: &Path, time: Seconds, speed: f64) -> bool {
    let is_alike_at = |other_time| {
        let other_speed = truth.velocity_at(other_time).length();
        (other_speed / speed - 1.0).abs() < STEADY_TOLERANCE
    };
    is_alike_at(time - STEADY_MARGIN) && is_alike_at(time + STEADY_MARGIN)
}

/// The speed along the true direction plus the speed across it. Unlike the velocity's length, this
/// stays the same where a line cuts a square corner, so a cut corner is not counted as wobble.
fn drawn_speed(velocity: DVec3, true_direction: DVec3) -> f64 {
    let along = velocity.dot(true_direction).abs();
    let across = velocity.cross(true_direction).length();
    along + across
}
