//! What goes into every technique, and what comes out.

use super::delta::{Parts, agreed};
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
    /// Its change a second. Without it, the change since the sample before is used, up to twice
    /// the top speed that the entity has kept for two samples.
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

    /// The same entity, still in the same place at `time`.
    pub(super) fn resting_until(self, time: Seconds) -> Self {
        Self { time, velocity: None, ..self }
    }

    /// The entity drawn exactly at this sample.
    pub(super) fn drawn(&self) -> Drawn<T> {
        let Self { time, position, teleports, .. } = *self;
        Drawn { position, known: position, time, blend: None, guessing: false, teleports }
    }

    /// The way to a `later` sample. For a rotation, it includes the whole turns that the velocities
    /// show.
    pub(super) fn displacement_to(&self, later: &Self) -> T::Delta {
        let (Some(start), Some(end)) = (self.velocity, later.velocity) else {
            return self.position.change_to(later.position);
        };
        let seconds = (later.time - self.time).as_f32();
        // A flick at one end says nothing about the time between.
        let expected = Parts::map_parts([start, end], |[start, end]| agreed(start, end) * seconds);
        self.position.delta_near(later.position, expected)
    }

    pub(super) fn is_finite(&self) -> bool {
        let is_velocity_finite = self.velocity.is_none_or(Parts::is_all_finite);
        self.time.is_plausible() && self.position.is_finite() && is_velocity_finite
    }
}

/// Where to draw an entity in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn<T> {
    /// The position to draw it, or whatever else is smoothed.
    pub position: T,
    /// A position that the server sent, from which this one was reached with no jump. A level sweeps
    /// from there.
    pub known: T,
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
    /// A guess that the entity has moved on by `offset`, at `ahead` after this.
    pub(super) fn guessed_on(self, offset: T::Delta, ahead: Seconds) -> Self {
        Self {
            position: self.position.moved_by(offset),
            time: self.time + ahead,
            guessing: ahead > Seconds::ZERO,
            ..self
        }
    }
}

/// Whether an entity exists at the time that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Its first sample is still ahead, or its return. Keep it, but do not draw it.
    NotYet,
    /// Draw it.
    Present,
    /// Its despawn has been reached. Drop it.
    Gone,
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
