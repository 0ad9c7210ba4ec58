//! Off path: the farthest that the entity is ever drawn from its true path.
//!
//! **Idea.** Timing aside, was the entity drawn somewhere that it never went? Interpolation cuts
//! corners and extrapolation runs past them. In a game, either may show as passing through a wall.
//!
//! **Formula.** off path = max over the frames of the distance to the true path

use glam::DVec3;

use crate::measure::path::Path;
use crate::smoothing::Seconds;

/// Only the true path within this long of the instant shown counts as near.
const SEARCH_REACH: Seconds = Seconds(3.0);

#[derive(Clone, Copy, Default)]
pub struct OffPath {
    /// In the path's own unit.
    pub farthest: Option<f64>,
}

impl OffPath {
    /// Counts a frame that shows the instant `time` of the true path.
    pub fn add(&mut self, truth: &Path, time: Seconds, drawn_position: DVec3) {
        let farthest = self.farthest.unwrap_or(0.0);
        // The search can end as soon as it is plain that this frame sets no record.
        let distance = truth.distance_to(drawn_position, time, SEARCH_REACH, farthest);
        self.farthest = Some(distance.max(farthest));
    }
}
