//! Judder: how wrong the drawn step from one frame to the next typically is.
//!
//! **Idea.** The eye follows movement more than position. A path that is a little off but smooth
//! looks right, and one that stops and jumps does not. So compare each frame's step with the true
//! step one delay earlier. Unlike wobble, this needs no steady speed, and suits any motion.
//!
//! **Formula.** judder = √(Σ |drawn step − true step|² / Σ |true step|²)

use glam::DVec3;

use crate::measure::series::ratio;

#[derive(Clone, Copy, Default)]
pub struct Judder {
    squared_errors: f64,
    squared_true_steps: f64,
}

impl Judder {
    pub fn add(&mut self, drawn_step: DVec3, true_step: DVec3) {
        self.squared_errors += drawn_step.distance_squared(true_step);
        self.squared_true_steps += true_step.length_squared();
    }

    /// `None` if the entity never moved.
    pub fn pct(&self) -> Option<f64> {
        let squared_share = ratio(self.squared_errors, self.squared_true_steps)?;
        Some(100.0 * squared_share.sqrt())
    }
}
