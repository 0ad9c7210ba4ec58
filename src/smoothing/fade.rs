//! Hiding a correction.

use glam::Vec4;

use super::Seconds;

/// The distance between where one part is drawn and where it belongs, on its way to zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fade {
    offset: Vec4,
    /// Without a least speed the offset would never reach exactly zero. It comes from the offset's
    /// own size, so that it needs no unit of length.
    least_speed: f32,
}

impl Fade {
    /// Adds to the offset, which will be gone within `longest`. Returns the whole offset.
    #[inline]
    pub fn add(&mut self, error: Vec4, longest: Seconds) -> Vec4 {
        if error != Vec4::ZERO {
            self.offset += error;
            self.least_speed = self.least_speed.max(self.offset.length() / longest.0 as f32);
        }
        self.offset
    }

    /// Shrinks the offset at the one speed that ends it in time, and returns what is left.
    #[inline]
    pub fn shrink_evenly(&mut self, elapsed: Seconds) -> Vec4 {
        self.shrink(elapsed, Seconds(f64::INFINITY), 0.0);
        self.offset
    }

    /// Shrinks the offset by a factor of e in `time_constant`, if `top_speed` allows.
    #[inline]
    pub fn shrink(&mut self, elapsed: Seconds, time_constant: Seconds, top_speed: f32) {
        if self.offset == Vec4::ZERO {
            return;
        }
        let length = self.offset.length();
        let speed = (length / time_constant.0 as f32).min(top_speed).max(self.least_speed);
        let left = length - speed * elapsed.0.max(0.0) as f32;
        if left > 0.0 { self.offset *= left / length } else { *self = Self::default() }
    }
}
