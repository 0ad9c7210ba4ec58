//! How long an entity needs to get from one sample to the next, at its own speed.

use glam::Vec4;

use crate::smoothing::delta::PerPart;
use crate::smoothing::segment::Segment;
use crate::smoothing::smoothable::Interpolate;
use crate::smoothing::{Sample, Seconds, Smoothable};

#[derive(Clone, Copy, PartialEq)]
pub enum Travel {
    /// The two samples are in the same place.
    Nowhere,
    Takes(Seconds),
    /// It has moved, and has never shown a speed.
    Unknown,
}

/// The fastest that each part of an entity has been seen to move. It stands in for a velocity that
/// is not sent.
#[derive(Clone, Debug)]
pub struct TopSpeed<T: Smoothable> {
    squared: PerPart<T::Delta, f32>,
}

impl<T: Smoothable> TopSpeed<T> {
    pub fn new(first: &Sample<T>) -> Self {
        let mut top_speed = Self { squared: PerPart::default() };
        top_speed.note(first.velocity.unwrap_or_default());
        top_speed
    }

    #[inline]
    pub fn note(&mut self, velocity: T::Delta) {
        self.squared
            .for_each([velocity], |top, [velocity]| *top = top.max(velocity.length_squared()));
    }

    /// How long its slowest part needs for a segment, at the speed that P2 gives or else at its top
    /// speed.
    pub fn travel(&mut self, segment: &Segment<T>) -> Travel {
        let displacement = segment.displacement();
        if segment.p1.position.is_unmoved_by(displacement) {
            return Travel::Nowhere;
        }
        let mut seconds: f32 = 0.0;
        self.squared.for_each(
            [displacement, segment.p2.velocity],
            |top, [displacement, velocity]| {
                let speed = if velocity == Vec4::ZERO { top.sqrt() } else { velocity.length() };
                if speed > 0.0 {
                    seconds = seconds.max(displacement.length() / speed);
                }
            },
        );
        if seconds > 0.0 { Travel::Takes(Seconds(seconds.into())) } else { Travel::Unknown }
    }
}
