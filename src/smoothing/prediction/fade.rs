//! How a correction is shown: as an offset that fades at a constant speed.
//!
//! One surprise, such as a shove, fades over the correction time. A *lasting* one, such as a wall
//! that only the server knows of, brings the same error in every snapshot. Those would pile up, so
//! the part of an error that repeats the last fades as fast as it comes.

use glam::Vec4;

use crate::smoothing::delta::{Parts, PerPart};
use crate::smoothing::error_offset::ErrorOffset;
use crate::smoothing::{Delta, Seconds};

#[derive(Clone, Debug, Default)]
pub struct ErrorFade<D: Delta> {
    /// The corrections since the last frame.
    new_error: D,
    /// The last snapshot's correction.
    last_error: D,
    /// How fast the lasting error grows, a second.
    lasting_rate: D,
    /// What is left to show of earlier corrections.
    offsets: PerPart<D, ErrorOffset>,
}

impl<D: Delta> ErrorFade<D> {
    /// Takes the error of a snapshot that came `interval` after the one before. It may be zero.
    pub fn add(&mut self, error: D, interval: Seconds) {
        self.lasting_rate = Parts::map_parts([error, self.last_error], |[error, last_error]| {
            if error.dot(last_error) > 0.0 && interval > Seconds::ZERO {
                error.clamp_length_max(last_error.length()) / interval.as_f32()
            } else {
                Vec4::ZERO
            }
        });
        self.last_error = error;
        self.new_error = self.new_error.plus(error);
    }

    /// Fades for `elapsed`, and returns the offset to draw. Each part of a pose, such as its
    /// position and its rotation, fades on its own.
    pub fn advance(&mut self, elapsed: Seconds, correction_time: Seconds) -> D {
        let new_error = std::mem::take(&mut self.new_error);
        let lasting_rate = std::mem::take(&mut self.lasting_rate);
        self.offsets.map([new_error, lasting_rate], |offset, [new_error, lasting_rate]| {
            if lasting_rate != Vec4::ZERO {
                let speed_for_old_error = offset.offset.length() / correction_time.as_f32();
                offset.fade_at_least(lasting_rate.length() + speed_for_old_error);
            }
            offset.add(new_error, correction_time);
            // The deadline alone sets the speed.
            offset.fade(0.0, elapsed);
            offset.offset
        })
    }
}
