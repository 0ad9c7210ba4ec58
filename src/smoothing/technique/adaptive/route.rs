//! The way between two samples: a curve, or a corner.
//!
//! A car's velocity changes gradually, and a Hermite curve follows it. A key press or a bounce
//! changes it at once, and a curve swings wide of that. With both velocities known, one such change
//! can be placed exactly. Which of the two a leg holds is told by how well a corner explains it.

use glam::Vec4;

use crate::smoothing::curve::{Cubic, Leg, LegTiming};

/// A corner is believed if what it leaves unexplained is under this share of its own size.
const TOLERANCE: f32 = 0.02;
/// Over more seconds than this, velocities say little about the middle, and a curve straightens.
const LONG_LEG: f32 = 0.7;
/// Over more seconds than this, a reversal may hide a pause, and placing it could overshoot.
const LONGEST_REVERSAL: f32 = 0.3;

/// A cubic, plus one sudden change of velocity.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    cubic: Cubic,
    kick: Vec4,
    kick_time: f32,
}

impl Route {
    #[inline]
    pub fn new(leg: &Leg, trends: &Trends) -> Self {
        let LegTiming { span, tick, is_estimated } = leg.timing;
        let straight = Cubic { velocity: leg.chord / span, ..Cubic::default() };
        let curve = Cubic::hermite(leg).toward(&straight, ramp((span / LONG_LEG).powi(2)));

        // Whatever the steady acceleration, such as gravity, does not account for is one kick.
        let Trend { acceleration, roughness } = trends.calmer();
        let kick = leg.last_velocity - leg.first_velocity - acceleration * span;
        let velocity = leg.first_velocity + acceleration * (tick / 2.0);
        let by_kick = leg.chord - (velocity + acceleration * (span / 2.0)) * span;
        let size = kick.length_squared();
        let reverses = leg.first_velocity.dot(leg.last_velocity) < -TOLERANCE * size;
        // What followed a rough leg is seldom the only change in this one.
        if is_estimated || roughness >= size * PLAINLY_WRONG || reverses && span > LONGEST_REVERSAL
        {
            return Self { cubic: curve, kick: Vec4::ZERO, kick_time: 0.0 };
        }
        let after_kick = (by_kick.dot(kick) / size).min(span).max(0.0);
        let miss = (by_kick - kick * after_kick) / span;
        let corner =
            Cubic { velocity: velocity + miss, bend: acceleration / 2.0, twist: Vec4::ZERO };
        let doubt = ramp((miss.length_squared() + roughness) / (size * TOLERANCE.powi(2)));
        Self {
            cubic: corner.toward(&curve, doubt),
            kick: kick * (1.0 - doubt),
            kick_time: span - after_kick,
        }
    }

    #[inline]
    pub fn at(&self, t: f32) -> Vec4 {
        self.cubic.at(t) + self.kick * (t - self.kick_time).max(0.0)
    }
}

/// At ten times the tolerance, a corner is not worth working out.
const PLAINLY_WRONG: f32 = 100.0 * TOLERANCE * TOLERANCE;

/// From 0 to 1, passing a half at 1. A threshold would let rounding decide the whole shape.
#[inline]
fn ramp(evidence: f32) -> f32 {
    1.0 - (1.0 + evidence * evidence).recip()
}

#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    acceleration: Vec4,
    /// The square of the speed that a steady acceleration leaves unexplained.
    roughness: f32,
}

/// The last two legs. One of them may hold a corner, which the other then sees past.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trends([Trend; 2]);

impl Trends {
    #[inline]
    pub fn learn(&mut self, leg: &Leg) {
        let LegTiming { span, tick, .. } = leg.timing;
        let acceleration = (leg.last_velocity - leg.first_velocity) / span;
        let miss = leg.chord / span - leg.first_velocity - acceleration * ((span + tick) / 2.0);
        let [one, other] = self.0.map(|trend| trend.acceleration.distance_squared(acceleration));
        let roughness = miss.length_squared() + one.min(other) * span * span;
        self.0 = [Trend { acceleration, roughness }, self.0[0]];
    }

    #[inline]
    fn calmer(&self) -> Trend {
        self.0[usize::from(self.0[1].roughness < self.0[0].roughness)]
    }
}
