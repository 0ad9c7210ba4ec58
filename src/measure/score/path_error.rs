//! Path error: how far the entity is typically drawn from the truth, apart from its delay.
//!
//! **Idea.** A drawn path that is only late has no path error. What remains once the delay is taken
//! out is the price of cut corners, wrong guesses and uneven playback.
//!
//! **Formula.** path error = √(mean of |drawn(t) − true(t − delay)|²)

use glam::DVec3;

use crate::measure::series::RunningStats;

#[derive(Clone, Copy, Default)]
pub struct PathError {
    distances: RunningStats,
}

impl PathError {
    /// `true_position` is where the entity was one delay before this frame.
    pub fn add(&mut self, drawn_position: DVec3, true_position: DVec3) {
        self.distances.add(drawn_position.distance(true_position));
    }

    /// In the path's own unit.
    pub fn distance(&self) -> Option<f64> {
        self.distances.root_mean_square()
    }
}
