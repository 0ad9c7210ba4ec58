//! A frame before it is scored, and after.

use glam::DVec3;

use crate::measure::path::Point;
use crate::smoothing::Seconds;

/// Where an entity was drawn in one frame.
#[derive(Clone, Copy, Debug)]
pub struct DrawnFrame {
    pub drawn: Point,
    /// Where the search for the delay begins. At rest any delay fits, and this one stands.
    pub expected_delay: Seconds,
}

impl DrawnFrame {
    /// The instant of the true path that this frame is expected to show.
    pub fn shown_time(&self) -> Seconds {
        self.drawn.time - self.expected_delay
    }
}

/// One scored frame, beside the truth at its delay.
#[derive(Clone, Copy, Debug)]
pub struct ScoredFrame {
    pub time: Seconds,
    /// The time since the frame before.
    pub duration: Seconds,
    pub position: DVec3,
    pub velocity: DVec3,
    pub true_position: DVec3,
    pub true_velocity: DVec3,
}
