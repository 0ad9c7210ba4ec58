//! The way from one keyframe to the next, for one part.

use glam::Vec4;

use super::sample::Keyframe;
use super::{Seconds, Smoothable};

/// What is known of the way between two keyframes.
#[derive(Clone, Copy)]
pub struct Leg {
    /// From the first place to the second.
    pub chord: Vec4,
    pub first_velocity: Vec4,
    pub last_velocity: Vec4,
    pub timing: LegTiming,
}

/// In seconds.
#[derive(Clone, Copy)]
pub struct LegTiming {
    pub span: f32,
    /// A velocity is the change over this long before its keyframe.
    pub tick: f32,
    pub is_estimated: bool,
}

impl LegTiming {
    /// With the deltas that make a `Leg` for each part.
    #[inline]
    pub fn of<T: Smoothable>(
        from: &Keyframe<T>,
        to: &Keyframe<T>,
        tick: Seconds,
    ) -> (Self, [T::Delta; 3]) {
        let (span, is_estimated) =
            ((to.time - from.time).0 as f32, from.is_estimated || to.is_estimated);
        let tick = if is_estimated { span } else { (tick.0 as f32).max(0.0).min(span) };
        (
            Self { span, tick, is_estimated },
            [from.position.delta_to(to.position), from.velocity, to.velocity],
        )
    }

    #[inline]
    pub fn leg(self, [chord, first_velocity, last_velocity]: [Vec4; 3]) -> Leg {
        Leg { chord, first_velocity, last_velocity, timing: self }
    }
}

/// `velocity t + bend t² + twist t³`, at t seconds after the first keyframe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cubic {
    pub velocity: Vec4,
    pub bend: Vec4,
    pub twist: Vec4,
}

impl Cubic {
    /// The Hermite curve: the cubic that has the right place and velocity at both ends.
    ///
    /// A velocity that is the change over a tick gives a second place, one tick earlier. So this
    /// is the cubic through four places, which for a tick of zero is the textbook's curve.
    #[inline]
    pub fn hermite(leg: &Leg) -> Self {
        let LegTiming { span, tick, is_estimated } = leg.timing;
        let mean = leg.chord / span;
        // The curve is the straight line plus t (span − t) (bulge + skew t). Each velocity gives
        // that last factor at one tick before its keyframe.
        let mut early = (leg.first_velocity - mean) / (span + tick);
        if is_estimated {
            // Only places are known. This keeps the curve from swinging past a stop.
            early = early.clamp_length_max(mean.length() / span);
        }
        // In a leg of one tick, the last velocity says no more than the chord.
        let late =
            if span > 1.5 * tick { (mean - leg.last_velocity) / (span - tick) } else { early };
        let skew = (late - early) / span;
        let bulge = early + skew * tick;
        Self { velocity: mean + bulge * span, bend: skew * span - bulge, twist: -skew }
    }

    #[inline]
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            velocity: self.velocity.lerp(other.velocity, share),
            bend: self.bend.lerp(other.bend, share),
            twist: self.twist.lerp(other.twist, share),
        }
    }

    #[inline]
    pub fn at(&self, t: f32) -> Vec4 {
        ((self.twist * t + self.bend) * t + self.velocity) * t
    }
}
