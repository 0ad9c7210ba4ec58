//! The way past the newest sample: onward, and ever slower.
//!
//! A car keeps its velocity for seconds, and a mouse cursor for a moment. Each entity learns which
//! kind it is, from how much of the travel that its velocities promised really came about.

use glam::Vec4;

use crate::smoothing::curve::Leg;

/// Seconds of the past that the habit is learnt from.
const MEMORY: f32 = 10.0;
/// A loss of this share of the velocity a second comes from a few corners, and the likeliest
/// thing is still to run straight on.
const OCCASIONAL: f32 = 0.25;
/// Falling short by a share s in t seconds means a drag of 2 s / t. A guess takes twice that,
/// since going too far has to be undone and falling short does not.
const CAUTION: f32 = 4.0;

/// A change of this share of a steady speed is about the least that can be seen.
const UNNOTICED: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    velocity: Vec4,
    /// The velocity falls by a factor of e in one over this many seconds.
    drag: f32,
}

impl Guess {
    #[inline]
    pub fn at(&self, t: f32) -> Vec4 {
        self.velocity * if self.drag > 0.0 { -(-t * self.drag).exp_m1() / self.drag } else { t }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Persistence {
    /// The shares of promised travel that did not come about, and the seconds that they took.
    shortfall: f32,
    seconds: f32,
}

impl Persistence {
    #[inline]
    pub fn learn(&mut self, leg: &Leg) {
        let (velocity, span) = (leg.first_velocity, leg.timing.span);
        let lost = velocity - leg.chord / span;
        // Every leg counts about the same, however fast or however surprising.
        let weight = (velocity.length_squared() + lost.length_squared()).recip();
        if weight.is_normal() {
            let kept = MEMORY / (MEMORY + span);
            self.shortfall = self.shortfall * kept + velocity.dot(lost) * weight;
            self.seconds = self.seconds * kept + velocity.length_squared() * weight * span;
        }
    }

    pub fn guess(&self, velocity: Vec4) -> Guess {
        Guess { velocity, drag: self.drag() }
    }

    /// How fast an error may be mended. The eye catches any change in a steady speed, and none in
    /// an erratic one.
    #[inline]
    pub fn unnoticed_speed(&self, velocity: Vec4) -> f32 {
        if velocity == Vec4::ZERO {
            f32::INFINITY
        } else {
            velocity.length() * (UNNOTICED + self.drag())
        }
    }

    fn drag(&self) -> f32 {
        // Before the first leg this is 0 / 0, which `max` turns into no drag.
        (self.shortfall / self.seconds - OCCASIONAL).max(0.0) * CAUTION
    }
}
