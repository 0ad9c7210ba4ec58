//! What goes into every technique, and what comes out.

use glam::Vec2;

use super::delta::Parts;
use super::{Seconds, Smoothable};

/// What one snapshot said about one entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<T: Smoothable> {
    /// The instant, on the server's clock.
    pub time: Seconds,
    /// Where the entity stood, or whatever else is smoothed.
    pub position: T,
    /// Its change a second. Without it, the change since the sample before is used.
    pub velocity: Option<T::Delta>,
    /// Changes whenever the entity jumps. Nothing is ever drawn between two counts.
    pub teleports: u8,
}

impl<T: Smoothable> Sample<T> {
    /// A sample with no velocity, of an entity that never jumps.
    pub fn new(time: Seconds, position: T) -> Self {
        Self { time, position, velocity: None, teleports: 0 }
    }

    /// Sending the velocity makes curves and guesses better.
    #[must_use]
    pub fn with_velocity(self, velocity: T::Delta) -> Self {
        Self { velocity: Some(velocity), ..self }
    }

    /// Send a count of jumps, and not an event, so that a lost packet cannot hide one.
    #[must_use]
    pub fn with_teleports(self, teleports: u8) -> Self {
        Self { teleports, ..self }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.time.is_sane()
            && self.position.delta_to(self.position).is_all_finite()
            && self.velocity.is_none_or(Parts::is_all_finite)
    }
}

/// Where to draw an entity in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn<T = Vec2> {
    /// The place to draw it, or whatever else is smoothed.
    pub position: T,
    /// The instant on the server's clock that the place stands for.
    pub time: Seconds,
    /// The interpolation factor t, from 0 to 1, if the place lies between two known ones.
    pub blend: Option<f32>,
    /// Whether the place lies beyond all that the server has said.
    pub guessing: bool,
    /// The count of jumps. When it changes, cut any trail or camera motion.
    pub teleports: u8,
}

/// A sample as a track keeps it: always with a velocity.
#[derive(Clone, Copy, Debug)]
pub struct Keyframe<T: Smoothable> {
    pub time: Seconds,
    pub position: T,
    pub velocity: T::Delta,
    /// Whether the velocity was worked out from the keyframe before, and not sent.
    pub is_estimated: bool,
    pub teleports: u8,
}

impl<T: Smoothable> From<Sample<T>> for Keyframe<T> {
    fn from(Sample { time, position, velocity, teleports }: Sample<T>) -> Self {
        let (is_estimated, velocity) = (velocity.is_none(), velocity.unwrap_or_default());
        Self { time, position, velocity, is_estimated, teleports }
    }
}

impl<T: Smoothable> Keyframe<T> {
    /// The entity drawn exactly here.
    #[inline]
    pub fn held(&self) -> Drawn<T> {
        let Self { position, time, teleports, .. } = *self;
        Drawn { position, time, blend: None, guessing: false, teleports }
    }

    /// The entity drawn at `time`, on the straight line from here to `next`.
    #[inline]
    pub fn toward(&self, next: &Self, time: Seconds) -> Drawn<T> {
        if next.teleports != self.teleports {
            return Drawn { time, ..self.held() };
        }
        let t = ((time - self.time) / (next.time - self.time)) as f32;
        let position = self.position.moved_by(self.position.delta_to(next.position).scaled(t));
        Drawn { position, time, blend: Some(t), ..self.held() }
    }
}
