//! The stretch between two keyframes.

use super::delta::Parts;
use super::keyframes::Approach;
use super::{Drawn, Sample, Seconds, Smoothable};

/// Two samples to interpolate between.
#[derive(Clone, Copy, Debug)]
pub struct Segment<T: Smoothable> {
    pub p1: Sample<T>,
    pub p2: Sample<T>,
    pub approach: Approach,
}

impl<T: Smoothable> Segment<T> {
    pub fn duration(&self) -> Seconds {
        self.p2.time - self.p1.time
    }

    /// Whether the entity was never between the two.
    pub fn is_jump(&self) -> bool {
        matches!(self.approach, Approach::Teleported | Approach::Jumped)
    }

    /// Whether a curve could say more than the straight line. From one tick to the next it cannot.
    pub fn may_bend(&self, tick: Seconds) -> bool {
        self.approach == Approach::Moved && self.duration() > tick * 1.5
    }

    /// The entity drawn at `time`, on the straight line from P1 to P2.
    pub fn lerp_at(&self, time: Seconds) -> Drawn<T> {
        if self.is_jump() {
            // It waits at P1. Its time waits too, so that a shot at it is judged there.
            return self.p1.drawn();
        }
        // (1 − t) P1 + t P2, written as P1 + t (P2 − P1) so that a wheel keeps its whole turns.
        self.drawn_at(time, self.p1.displacement_to(&self.p2).scaled(self.t_at(time)))
    }

    /// The entity drawn at `time`, at an `offset` from P1.
    pub fn drawn_at(&self, time: Seconds, offset: T::Delta) -> Drawn<T> {
        let position = self.p1.position.moved_by(offset);
        let t = self.t_at(time);
        let nearer = if t > 0.5 && !self.is_jump() { &self.p2 } else { &self.p1 };
        Drawn { position, time, blend: Some(t), ..nearer.drawn() }
    }

    fn t_at(&self, time: Seconds) -> f32 {
        ((time - self.p1.time) / self.duration()) as f32
    }

    pub fn mean_velocity(&self) -> T::Delta {
        self.p1.displacement_to(&self.p2).scaled(self.duration().as_f32().recip())
    }
}
