//! The stretch between two keyframes.

use super::delta::{Parts, agreed};
use super::keyframes::{Approach, Keyframe};
use super::{Drawn, Seconds, Smoothable};

/// Two keyframes to interpolate between.
#[derive(Clone, Copy, Debug)]
pub struct Segment<T: Smoothable> {
    pub p1: Keyframe<T>,
    pub p2: Keyframe<T>,
}

impl<T: Smoothable> Segment<T> {
    #[inline]
    pub fn contains(&self, time: Seconds) -> bool {
        (self.p1.time..self.p2.time).contains(&time)
    }

    /// Whether the entity teleported, or came by a way that nobody knows.
    #[inline]
    pub fn is_jump(&self) -> bool {
        self.p1.teleports != self.p2.teleports || self.p2.approach == Approach::Jumped
    }

    #[inline]
    pub fn is_rest(&self) -> bool {
        self.p2.approach == Approach::Rested
    }

    /// The entity drawn at `time`, on the straight line from P1 to P2.
    #[inline]
    pub fn lerp_at(&self, time: Seconds) -> Drawn<T> {
        let Self { p1, p2 } = self;
        if self.is_jump() {
            // The entity was never in between, so it waits at P1. Its time waits too, so that a shot
            // at it is judged there.
            return p1.drawn();
        }
        let t = ((time - p1.time) / (p2.time - p1.time)) as f32;
        // (1 − t) P1 + t P2, written as P1 + t (P2 − P1).
        let position = p1.position.moved_by(self.displacement().scaled(t));
        Drawn { position, time, blend: Some(t), ..p1.drawn() }
    }

    /// P2 − P1. For a rotation, that includes the whole turns that the velocities show.
    #[inline]
    pub fn displacement(&self) -> T::Delta {
        let Self { p1, p2 } = self;
        if p1.has_estimated_velocity || p2.has_estimated_velocity {
            return p1.position.delta_to(p2.position);
        }
        let duration = (p2.time - p1.time).as_f32();
        // A flick at one end says nothing about the time between.
        let expected =
            Parts::map_parts([p1.velocity, p2.velocity], |[v1, v2]| agreed(v1, v2) * duration);
        p1.position.delta_near(p2.position, expected)
    }
}
