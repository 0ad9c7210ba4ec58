//! What goes into every technique, and what comes out.

use glam::Vec2;

use super::delta::Parts;
use super::smoothable::Interpolate;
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
    /// Changes whenever the entity teleports. A teleport is never interpolated across.
    pub teleports: u8,
}

impl<T: Smoothable> Sample<T> {
    /// A sample with no velocity, of an entity that never teleports.
    pub fn new(time: Seconds, position: T) -> Self {
        Self { time, position, velocity: None, teleports: 0 }
    }

    /// Sending the velocity makes curves and guesses better.
    #[must_use]
    pub fn with_velocity(self, velocity: T::Delta) -> Self {
        Self { velocity: Some(velocity), ..self }
    }

    /// Send a count of teleports, and not an event, so that a lost packet cannot hide one.
    #[must_use]
    pub fn with_teleports(self, teleports: u8) -> Self {
        Self { teleports, ..self }
    }

    pub(super) fn is_finite(&self) -> bool {
        let is_velocity_finite = self.velocity.is_none_or(Parts::is_all_finite);
        self.time.is_plausible() && self.position.is_finite() && is_velocity_finite
    }
}

/// Where to draw an entity in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn<T = Vec2> {
    /// The position to draw it, or whatever else is smoothed.
    pub position: T,
    /// The instant on the server's clock that the position stands for.
    pub time: Seconds,
    /// The interpolation factor t, from 0 to 1, if the position lies between two known ones.
    pub blend: Option<f32>,
    /// Whether the position lies beyond all that the server has said.
    pub guessing: bool,
    /// The count of teleports. When it changes, cut any trail or camera motion.
    pub teleports: u8,
}

impl<T: Smoothable> Drawn<T> {
    /// Dead reckoning: P + V × `ahead`.
    #[inline]
    pub(super) fn carried_on(self, velocity: T::Delta, ahead: Seconds) -> Self {
        Self {
            position: self.position.moved_by(velocity.scaled(ahead.as_f32())),
            time: self.time + ahead,
            guessing: ahead > Seconds::ZERO,
            ..self
        }
    }
}

/// The known positions that a drawn one was worked out from: the P1 and P2 of
/// P = (1 − t) P1 + t P2, where t is [`Drawn::blend`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct KnownPoints<T> {
    /// The position that the entity is leaving. `None` if it stands at P2, or is guessed beyond it.
    pub p1: Option<T>,
    /// The sample that it is moving toward, stands at, or is guessed from.
    pub p2: T,
    /// That sample's instant, on the server's clock.
    pub p2_time: Seconds,
}
