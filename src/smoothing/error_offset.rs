//! Error smoothing: hiding a correction by spreading it over several frames.
//!
//! When an entity turns out to be in the wrong position, its state is corrected at once. It is
//! still *drawn* where it was, by adding an offset, and that offset then fades to zero.

use glam::Vec4;

use super::Seconds;

/// The offset from where one part of a value belongs to where it is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct ErrorOffset {
    pub offset: Vec4,
    /// The speed that removes the offset by its deadline. It comes from the offset's own size, so
    /// it needs no unit of length.
    min_speed: f32,
}

impl ErrorOffset {
    /// Adds an error. The whole offset will be gone within `deadline`.
    pub fn add(&mut self, error: Vec4, deadline: Seconds) {
        if error != Vec4::ZERO {
            self.offset += error;
            let needed_speed = self.offset.length() / deadline.as_f32();
            self.fade_at_least(needed_speed);
        }
    }

    /// Makes the offset fade at `speed` or faster, until it is gone.
    pub fn fade_at_least(&mut self, speed: f32) {
        self.min_speed = self.min_speed.max(speed);
    }

    /// Fades at `speed`, or faster if the deadline needs it.
    pub fn fade(&mut self, speed: f32, elapsed: Seconds) {
        let length = self.offset.length();
        let new_length = length - speed.max(self.min_speed) * elapsed.0.max(0.0) as f32;
        if new_length > 0.0 {
            self.offset *= new_length / length;
        } else {
            *self = Self::default();
        }
    }
}
