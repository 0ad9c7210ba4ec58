//! The cubic Hermite spline between two keyframes, for `hermite` and `adaptive`.

use glam::Vec4;

use super::delta::{Parts, PerPart};
use super::segment::Segment;
use super::{Delta, Seconds, Smoothable};

/// What is known of the movement between two keyframes. With the default `V` it is about one part
/// of a value, such as the position of a (position, heading).
#[derive(Clone, Copy)]
pub struct SplineInput<V = Vec4> {
    /// From the first position to the second.
    pub displacement: V,
    pub start_velocity: V,
    pub end_velocity: V,
    /// In seconds.
    pub duration: f32,
    /// Each velocity is the mean over this many seconds before its keyframe.
    pub tick: f32,
    /// Whether a velocity was worked out from positions, because none was sent.
    pub has_estimated_velocity: bool,
}

impl SplineInput {
    #[inline]
    pub fn mean_velocity(&self) -> Vec4 {
        self.displacement / self.duration
    }

    /// Whether an offset from the first position lies beyond the second.
    #[inline]
    pub fn is_past_end(&self, offset: Vec4) -> bool {
        offset.dot(self.displacement) >= self.displacement.length_squared()
    }
}

/// The displacement `linear s + quadratic s² + cubic s³`, at s seconds after the first keyframe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cubic {
    pub linear: Vec4,
    pub quadratic: Vec4,
    pub cubic: Vec4,
}

impl Cubic {
    /// The cubic that has the right position and velocity at both ends.
    ///
    /// A game's velocity is the change over the last tick, so it really gives a second position,
    /// one tick before its keyframe. This is the cubic through those four positions. With a tick of
    /// zero it is the textbook's Hermite spline.
    ///
    /// Any cubic through both ends is the straight line plus `s (duration − s) × bulge(s)`, where
    /// the bulge is linear in s. Each of the two extra positions gives the bulge at one time.
    #[inline]
    pub fn hermite(input: &SplineInput) -> Self {
        let SplineInput { start_velocity, end_velocity, duration, tick, .. } = *input;
        let mean_velocity = input.mean_velocity();

        // The bulge one tick before the start.
        let mut early_bulge = (start_velocity - mean_velocity) / (duration + tick);
        if input.has_estimated_velocity {
            // An estimate lags behind a stop, and would swing the curve past it.
            early_bulge = early_bulge.clamp_length_max(mean_velocity.length() / duration);
        }
        // The bulge one tick before the end. With one tick between the keyframes, that is the
        // start itself, so the end's velocity adds nothing.
        let late_bulge = if duration > 1.5 * tick {
            (mean_velocity - end_velocity) / (duration - tick)
        } else {
            early_bulge
        };

        let bulge_per_second = (late_bulge - early_bulge) / duration;
        let start_bulge = early_bulge + bulge_per_second * tick;
        Self {
            linear: mean_velocity + start_bulge * duration,
            quadratic: bulge_per_second * duration - start_bulge,
            cubic: -bulge_per_second,
        }
    }

    /// A blend of two cubics: this one at a `weight` of 0, and `other` at 1.
    #[inline]
    pub fn lerp(&self, other: &Self, weight: f32) -> Self {
        Self {
            linear: self.linear.lerp(other.linear, weight),
            quadratic: self.quadratic.lerp(other.quadratic, weight),
            cubic: self.cubic.lerp(other.cubic, weight),
        }
    }

    #[inline]
    pub fn offset_at(&self, seconds: f32) -> Vec4 {
        ((self.cubic * seconds + self.quadratic) * seconds + self.linear) * seconds
    }
}

impl<D: Delta> SplineInput<D> {
    #[inline]
    pub fn between<T>(segment: &Segment<T>, tick: Seconds) -> Self
    where
        T: Smoothable<Delta = D>,
    {
        let Segment { p1: start, p2: end } = segment;
        let duration = (end.time - start.time).0 as f32;
        let has_estimated_velocity = start.has_estimated_velocity || end.has_estimated_velocity;
        // An estimated velocity is the mean since the keyframe before.
        let tick =
            if has_estimated_velocity { duration } else { (tick.0 as f32).max(0.0).min(duration) };
        Self {
            displacement: segment.displacement(),
            start_velocity: start.velocity,
            end_velocity: end.velocity,
            duration,
            tick,
            has_estimated_velocity,
        }
    }

    /// Builds a delta from what `work` returns for each part.
    #[inline]
    pub fn map_parts(&self, mut work: impl FnMut(&SplineInput) -> Vec4) -> D {
        Parts::map_parts(self.vectors(), |vectors| work(&self.part(vectors)))
    }

    /// Calls `work` for each part, with that part's state.
    #[inline]
    pub fn for_each_part<S: Copy + std::fmt::Debug + Default>(
        &self,
        states: &mut PerPart<D, S>,
        mut work: impl FnMut(&mut S, &SplineInput),
    ) {
        states.for_each(self.vectors(), |state, vectors| work(state, &self.part(vectors)));
    }

    #[inline]
    fn vectors(&self) -> [D; 3] {
        [self.displacement, self.start_velocity, self.end_velocity]
    }

    #[inline]
    fn part(&self, [displacement, start_velocity, end_velocity]: [Vec4; 3]) -> SplineInput {
        SplineInput {
            displacement,
            start_velocity,
            end_velocity,
            duration: self.duration,
            tick: self.tick,
            has_estimated_velocity: self.has_estimated_velocity,
        }
    }
}
