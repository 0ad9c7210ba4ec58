//! Hiding a correction.

use super::{Seconds, Vec2};

/// An error shrinks by a factor of e in this time, unless a speed limit holds it back.
const TIME_CONSTANT: Seconds = Seconds(0.1);
/// Units a second. Without a least speed the error would never reach exactly zero.
const LEAST_SPEED: f32 = 12.0;

/// The distance between where something is drawn and where it belongs, on its way to zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fade {
    pub offset: Vec2,
}

impl Fade {
    /// Shrinks the offset, by no more than `top_speed` units a second.
    pub fn shrink(&mut self, elapsed: Seconds, top_speed: f32) {
        if self.offset == Vec2::ZERO {
            return;
        }
        let length = self.offset.length();
        let speed = (length / TIME_CONSTANT.0 as f32).min(top_speed).max(LEAST_SPEED);
        let left = length - speed * elapsed.0.max(0.0) as f32;
        self.offset = if left > 0.0 { self.offset * (left / length) } else { Vec2::ZERO };
    }
}
