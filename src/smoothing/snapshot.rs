//! What goes into every technique, and what comes out.

use super::{Seconds, Vec2};

/// What the server said about one entity at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    /// The instant, on the server's clock.
    pub time: Seconds,
    /// Where the entity stood.
    pub position: Vec2,
    /// Its velocity, in units a second.
    pub velocity: Vec2,
    /// Changes whenever the entity jumps. Nothing is ever drawn between two counts.
    pub teleports: u8,
}

/// Where to draw an entity in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn {
    /// The place to draw it.
    pub position: Vec2,
    /// The instant on the server's clock that the place stands for.
    pub time: Seconds,
    /// The interpolation factor t, from 0 to 1, if the place lies between two known ones.
    pub blend: Option<f32>,
    /// Whether the place lies beyond all that the server has said.
    pub guessing: bool,
    /// The count of jumps. When it changes, cut any trail or camera motion.
    pub teleports: u8,
}

impl Snapshot {
    pub(crate) fn is_finite(&self) -> bool {
        self.time.0.is_finite() && self.position.is_finite() && self.velocity.is_finite()
    }

    /// The entity drawn exactly here.
    pub(crate) fn held(&self) -> Drawn {
        let Self { position, time, teleports, .. } = *self;
        Drawn { position, time, blend: None, guessing: false, teleports }
    }

    /// The entity drawn at `time`, on the straight line from here to `next`.
    pub(crate) fn toward(&self, next: &Self, time: Seconds) -> Drawn {
        if next.teleports != self.teleports {
            return Drawn { time, ..self.held() };
        }
        let t = ((time - self.time) / (next.time - self.time)) as f32;
        Drawn {
            position: self.position.lerp(next.position, t),
            time,
            blend: Some(t),
            ..self.held()
        }
    }

    /// The entity drawn `ahead` later, had it kept its velocity.
    pub(crate) fn reckoned(&self, ahead: Seconds) -> Drawn {
        Drawn {
            position: self.position + self.velocity * ahead.0 as f32,
            time: self.time + ahead,
            guessing: ahead > Seconds::ZERO,
            ..self.held()
        }
    }
}
