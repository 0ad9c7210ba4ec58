//! The cubic Hermite spline between two keyframes, for `hermite` and `adaptive`.
//!
//! **Formula.** Any cubic through both ends is the straight line plus a *bulge*:
//!
//! ```text
//! P = P1 + mean velocity × s + s (T − s) × bulge(s)
//! ```
//!
//! at s seconds into a segment of T seconds, where the bulge is linear in s. The velocities give the
//! bulge at each end.
//!
//! **Positions outrank velocities.** An engine's velocity may point into the floor, and after a loss
//! it may be long out of date. So `supported` cuts the bulge back to what the samples around it
//! show. At worst the path is the straight line.

use std::fmt::Debug;

use glam::Vec4;

use super::Moment;
use crate::smoothing::delta::{Parts, PerPart, agreed, shortened};
use crate::smoothing::keyframes::Keyframes;
use crate::smoothing::segment::Segment;
use crate::smoothing::timeline::Frame;
use crate::smoothing::{Seconds, Smoothable};

/// Each of these makes a risk of 1: this much lost time, which is four snapshots at 20 Hz, or a
/// segment that is this much longer than `LONG_SEGMENT`.
const RISKY_LOSS: Seconds = Seconds(0.2);
const RISKY_LENGTH: Seconds = Seconds(0.5);
const LONG_SEGMENT: Seconds = Seconds(0.3);
/// After a loss this long, one corner is only half believed to be all that happened.
const LONG_LOSS: Seconds = Seconds(0.4);
/// To the side, one end's bulge is at most this many times the other's.
const MAX_ASIDE: f32 = 3.0;
/// Bulges that differ by this little make an S of a five-hundredth of the segment's length.
const EVEN_ARC: f32 = 0.02;

/// What is known of the movement between two keyframes, for one part of a value, such as the
/// position of a (position, heading). Times are in seconds.
#[derive(Clone, Copy)]
pub struct SplineInput {
    pub mean_velocity: Vec4,
    pub start_velocity: Vec4,
    pub end_velocity: Vec4,
    /// In the segment before.
    pub last_acceleration: Vec4,
    pub duration: f32,
    /// How much longer it is than usual, because samples were lost.
    pub lost_time: f32,
    /// How much may have happened unseen. At 1, an unexplained curve is half straightened.
    risk: f32,
    /// The same for a corner. On surprise it is zero, since a calm entity's gaps are the longest.
    pub corner_risk: f32,
    /// The start's velocity is the mean over this long before it: a tick if it was sent, and
    /// otherwise the segment before.
    pub tick: f32,
    /// The same for the end's. It is negative for a mean over the segment after, and `None` if
    /// that has yet to arrive.
    end_tick: Option<f32>,
    are_velocities_sent: bool,
    /// Whether both are known to within a tick, as they also are in a path of every tick.
    pub are_velocities_exact: bool,
}

impl SplineInput {
    /// Calls `work` for each part of a segment, with that part's state.
    #[inline]
    pub fn for_each_part<T: Smoothable, S: Copy + Debug + Default>(
        segment: &Segment<T>,
        moment: &Moment<T>,
        states: &mut PerPart<T::Delta, S>,
        mut work: impl FnMut(&mut S, &Self),
    ) {
        let Moment { keyframes, frame, interval, .. } = *moment;
        let duration = segment.duration();
        let lost_time = (duration - interval - Seconds::ROUNDING).max(Seconds::ZERO);
        let long_time = (duration - LONG_SEGMENT).max(Seconds::ZERO);
        let risk = (lost_time / RISKY_LOSS + long_time / RISKY_LENGTH) as f32;
        let corner_risk = if frame.newest.pacing.on_surprise { 0.0 } else { lost_time / LONG_LOSS };
        let (start_velocity, tick) = velocity_at_start(segment, keyframes, frame);
        let sent_at_end = segment.p1.velocity.and(segment.p2.velocity);
        let end = match sent_at_end {
            Some(sent) => Some((sent, frame.tick())),
            None => keyframes
                .segment_at(segment.p2.time)
                .filter(|after| !after.is_jump())
                .map(|after| (after.mean_velocity(), -after.duration())),
        };
        let (end_velocity, end_tick) = end.unwrap_or_default();
        let are_velocities_exact = end.is_some() && tick.max(end_tick.abs()) <= frame.tick() * 1.5;

        // The past matters only where the velocities are missing, or may be out of date.
        let mut last_acceleration = T::Delta::default();
        if sent_at_end.is_none() || risk > 0.0 {
            let before = keyframes.segment_before(segment).unwrap_or(*segment);
            let (earlier_velocity, _) = velocity_at_start(&before, keyframes, frame);
            last_acceleration =
                Parts::map_parts([start_velocity, earlier_velocity], |[start, earlier]| {
                    (start - earlier) / before.duration().as_f32()
                });
        }

        let vectors = [segment.mean_velocity(), start_velocity, end_velocity, last_acceleration];
        states.for_each(
            vectors,
            |state, [mean_velocity, start_velocity, end_velocity, last_acceleration]| {
                let input = Self {
                    mean_velocity,
                    start_velocity,
                    end_velocity,
                    last_acceleration,
                    duration: duration.as_f32(),
                    lost_time: lost_time.as_f32(),
                    risk,
                    corner_risk: corner_risk as f32,
                    tick: tick.as_f32(),
                    end_tick: end.and(Some(end_tick.as_f32())),
                    are_velocities_sent: sent_at_end.is_some(),
                    are_velocities_exact,
                };
                work(state, &input);
            },
        );
    }
}

/// The velocity at a segment's start, and the time that it is the mean of.
#[inline(always)]
fn velocity_at_start<T: Smoothable>(
    segment: &Segment<T>,
    keyframes: &Keyframes<T>,
    frame: &Frame,
) -> (T::Delta, Seconds) {
    if let Some(sent) = segment.p1.velocity {
        return (sent, frame.tick().min(segment.duration()));
    }
    let before = keyframes.segment_before(segment).unwrap_or(*segment);
    (before.mean_velocity(), before.duration())
}

/// The displacement `linear s + quadratic s² + cubic s³`, at s seconds after the first keyframe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cubic {
    pub linear: Vec4,
    pub quadratic: Vec4,
    pub cubic: Vec4,
}

impl Cubic {
    /// The cubic that has the right position at both ends, and the velocities that those support.
    #[inline]
    pub fn hermite(input: &SplineInput, bends_gradually: bool) -> Self {
        let [start_bulge, end_bulge] = supported(bulges(input, bends_gradually), input);
        let bulge_per_second = (end_bulge - start_bulge) * input.duration.recip();
        Self {
            linear: input.mean_velocity + start_bulge * input.duration,
            quadratic: bulge_per_second * input.duration - start_bulge,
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

/// The bulge at the start and at the end.
///
/// A mean velocity really gives one more position: a tick before its keyframe if it was sent, and
/// otherwise the keyframe before or after. This is the cubic through those four positions. With a
/// tick of zero it is the textbook's Hermite spline.
///
/// `bends_gradually` says that this entity's path has bent gradually, and not only at keyframes.
#[inline]
fn bulges(input: &SplineInput, bends_gradually: bool) -> [Vec4; 2] {
    let SplineInput { mean_velocity, start_velocity, end_velocity, duration, tick, .. } = *input;
    // The bulge one tick before the start.
    let early_bulge = (start_velocity - mean_velocity) * (duration + tick).recip();
    // The bulge a tick before the end, or at the keyframe after. Only a segment that is well over a
    // tick long gets here: see `Segment::may_bend`.
    let late_bulge = |end_tick: f32| (mean_velocity - end_velocity) / (duration - end_tick);
    let through_all = input.end_tick.map_or([early_bulge; 2], |end_tick| {
        let change_per_second = (late_bulge(end_tick) - early_bulge) / (duration - end_tick + tick);
        [tick, tick + duration].map(|time| early_bulge + change_per_second * time)
    });
    if input.are_velocities_sent {
        return through_all;
    } else if input.risk > 0.0 {
        // No velocity says what happened in the gap.
        return [Vec4::ZERO; 2];
    }

    // Positions cannot tell a bend from a corner at a keyframe. A bend shows at two in a row.
    let other_bulge = input.end_tick.map_or(-input.last_acceleration / 2.0, late_bulge);
    let seen_twice = agreed(early_bulge, other_bulge);
    if !bends_gradually {
        return [seen_twice; 2];
    }
    // Any more stays within the box that P1 and P2 span, and a flat box is never left. So the curve
    // keeps out of a floor or a wall.
    let limit = seen_twice.abs().max(mean_velocity.abs() / duration);
    let limit = Vec4::select(mean_velocity.cmpeq(Vec4::ZERO), Vec4::ZERO, limit);
    through_all.map(|bulge| bulge.min(limit).max(-limit))
}

/// As much of two bulges as the positions support.
#[inline]
fn supported([start, end]: [Vec4; 2], input: &SplineInput) -> [Vec4; 2] {
    let SplineInput { mean_velocity, start_velocity, end_velocity, duration, .. } = *input;
    // A bulge of once this vector adds the mean velocity to the start's, and takes it from the end's.
    let forward = mean_velocity * duration.recip();
    // Most segments are a gentle, even arc, which none of the limits below would touch.
    let is_even = start.distance_squared(end) < EVEN_ARC.powi(2) * forward.length_squared();
    if is_even && start.length_squared() < forward.length_squared() && input.risk == 0.0 {
        return [start, end];
    }
    let per_forward = forward.length_squared().max(f32::MIN_POSITIVE).recip();
    let start_ahead = start.dot(forward) * per_forward;
    let end_ahead = end.dot(forward) * per_forward;
    let start_aside = start - forward * start_ahead;
    let end_aside = end - forward * end_ahead;

    // 1. Along the line, the entity passes neither end unless its velocities show it turning back.
    //    These are Fritsch and Carlson's limits: a speed of zero to three times the mean.
    let turning_speed = agreed(start_velocity, -end_velocity).length();
    let slack = 2.0 * turning_speed / duration * per_forward.sqrt();
    let start_ahead = start_ahead.max(-1.0 - slack).min(2.0 + slack);
    let end_ahead = end_ahead.max(-2.0 - slack).min(1.0 + slack);

    // 2. It leaves the line only toward a side that both ends agree on. Neither may bulge far more
    //    than the other, or the curve would cross the floor that it lands on.
    let start_squared = start_aside.length_squared();
    let end_squared = end_aside.length_squared();
    let overlap = start_aside.dot(end_aside);
    let cosine_squared =
        if overlap > 0.0 { (overlap / start_squared) * (overlap / end_squared) } else { 0.0 };
    let agreement = cosine_squared.min(1.0).powi(2);
    let start =
        forward * start_ahead + shortened(start_aside, MAX_ASIDE.powi(2) * end_squared) * agreement;
    let end =
        forward * end_ahead + shortened(end_aside, MAX_ASIDE.powi(2) * start_squared) * agreement;

    // 3. Anything may have happened in a long time without samples, unless the entity kept its acceleration.
    let change = end_velocity - start_velocity;
    let unexplained_share = change.distance(input.last_acceleration * duration) / change.length();
    let kept = 1.0 - soft_step((unexplained_share.min(1.0) * input.risk).powi(2));
    [start * kept, end * kept]
}

/// Rises from 0 to 1, and passes a half at `x` = 1. With a hard threshold in its place, a rounding
/// error could decide a segment's whole shape.
pub fn soft_step(x: f32) -> f32 {
    1.0 - (1.0 + x * x).recip()
}
