//! Where `adaptive` draws an entity between two snapshots: on a smooth curve, or round a corner.
//!
//! **Idea.** A car's velocity changes gradually, and a Hermite spline follows it. A key press or a
//! bounce changes the velocity at once, and a spline swings wide of that. So also try to explain the
//! segment as a *corner*: the steady acceleration of the last segments, such as gravity, plus one
//! sudden change of velocity, the *impulse*. The better the corner fits, the more of it is drawn.
//!
//! **Formula.** P = P1 + cubic(s) + impulse × max(0, s − the impulse's time), at s seconds after P1.
//!
//! **Price.** It needs velocities in the snapshots. Two corners in one segment are drawn as a curve.

use glam::Vec4;

use crate::smoothing::spline::{Cubic, SplineInput};

/// A corner is half believed when the velocity that it leaves unexplained is this fraction of its
/// impulse.
const CORNER_TOLERANCE: f32 = 0.02;
/// At ten times the tolerance a corner is not worth fitting. This is the square of that.
const HOPELESS_MISFIT_SQUARED: f32 = 100.0 * CORNER_TOLERANCE * CORNER_TOLERANCE;
/// In a segment this long, the velocities at the ends say little about the middle, so the spline is
/// drawn half straightened.
const LONG_SEGMENT_SECONDS: f32 = 0.7;
/// In a longer segment a reversal may hide a pause, and a corner would overshoot it.
const MAX_REVERSAL_SECONDS: f32 = 0.3;

/// A cubic, plus one sudden change of velocity.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    cubic: Cubic,
    impulse: Vec4,
    /// Seconds after the start.
    impulse_time: f32,
}

impl Curve {
    #[inline]
    pub fn new(segment: &SplineInput, history: &AccelerationHistory) -> Self {
        let spline = smooth_spline(segment);
        let Some((corner, misfit)) = fit_corner(segment, history.steadiest()) else {
            return Self { cubic: spline, impulse: Vec4::ZERO, impulse_time: 0.0 };
        };
        let spline_weight = soft_step(misfit);
        Self {
            cubic: corner.cubic.lerp(&spline, spline_weight),
            impulse: corner.impulse * (1.0 - spline_weight),
            impulse_time: corner.impulse_time,
        }
    }

    /// The displacement at `seconds` after the start.
    #[inline]
    pub fn offset_at(&self, seconds: f32) -> Vec4 {
        let since_impulse = (seconds - self.impulse_time).max(0.0);
        self.cubic.offset_at(seconds) + self.impulse * since_impulse
    }
}

/// The Hermite spline, straightened more the longer the segment is.
#[inline]
fn smooth_spline(segment: &SplineInput) -> Cubic {
    let line = Cubic { linear: segment.mean_velocity(), ..Cubic::default() };
    let line_weight = soft_step((segment.duration / LONG_SEGMENT_SECONDS).powi(2));
    Cubic::hermite(segment).lerp(&line, line_weight)
}

/// The best corner, and how badly it fits: 0 is perfect and 1 is at the tolerance. `None` if the
/// segment cannot be a single corner.
#[inline]
fn fit_corner(segment: &SplineInput, trend: Trend) -> Option<(Curve, f32)> {
    let SplineInput { displacement, start_velocity, end_velocity, duration, tick, .. } = *segment;
    let acceleration = trend.acceleration;

    // The impulse is the change of velocity that the steady acceleration does not account for.
    let impulse = end_velocity - start_velocity - acceleration * duration;
    let impulse_squared = impulse.length_squared();

    // After erratic movement, one corner is seldom all that happened in a segment.
    let is_erratic = trend.unexplained_speed_squared >= impulse_squared * HOPELESS_MISFIT_SQUARED;
    let reverses = start_velocity.dot(end_velocity) < -CORNER_TOLERANCE * impulse_squared;
    let may_hide_pause = reverses && duration > MAX_REVERSAL_SECONDS;
    if segment.has_estimated_velocity || is_erratic || may_hide_pause {
        return None;
    }

    // A velocity is a mean over the tick before, so it is half a tick old.
    let velocity = start_velocity + acceleration * (tick / 2.0);
    let travel_without_impulse = (velocity + acceleration * (duration / 2.0)) * duration;
    // The rest of the travel is the impulse times how long it acted, which tells when it came.
    let travel_by_impulse = displacement - travel_without_impulse;
    let seconds_acting = (travel_by_impulse.dot(impulse) / impulse_squared).min(duration).max(0.0);

    // What is still missing is spread over the whole segment, so that the corner ends on P2.
    let missing_velocity = (travel_by_impulse - impulse * seconds_acting) / duration;
    let cubic = Cubic {
        linear: velocity + missing_velocity,
        quadratic: acceleration / 2.0,
        cubic: Vec4::ZERO,
    };
    let corner = Curve { cubic, impulse, impulse_time: duration - seconds_acting };

    let unexplained_squared = missing_velocity.length_squared() + trend.unexplained_speed_squared;
    let misfit = unexplained_squared / (impulse_squared * CORNER_TOLERANCE.powi(2));
    Some((corner, misfit))
}

/// Rises from 0 to 1, and passes a half at `x` = 1. With a hard threshold in its place, a rounding
/// error could decide a segment's whole shape.
#[inline]
fn soft_step(x: f32) -> f32 {
    1.0 - (1.0 + x * x).recip()
}

/// One past segment, seen as a steady acceleration.
#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    acceleration: Vec4,
    /// Small if the acceleration really was steady.
    unexplained_speed_squared: f32,
}

/// The trends of the last two segments. If one held a corner, the other still has the right one.
#[derive(Clone, Copy, Debug, Default)]
pub struct AccelerationHistory {
    newer: Trend,
    older: Trend,
}

impl AccelerationHistory {
    #[inline]
    pub fn learn(&mut self, segment: &SplineInput) {
        let SplineInput { start_velocity, end_velocity, duration, tick, .. } = *segment;
        let acceleration = (end_velocity - start_velocity) / duration;

        // A steady acceleration accounts for the distance travelled...
        let expected_gain = acceleration * ((duration + tick) / 2.0);
        let missing_velocity = segment.mean_velocity() - start_velocity - expected_gain;
        // ...and is the same as in one of the two segments before.
        let from_newer = self.newer.acceleration.distance_squared(acceleration);
        let from_older = self.older.acceleration.distance_squared(acceleration);
        let change_squared = from_newer.min(from_older) * duration * duration;

        let unexplained_speed_squared = missing_velocity.length_squared() + change_squared;
        self.older = self.newer;
        self.newer = Trend { acceleration, unexplained_speed_squared };
    }

    #[inline]
    fn steadiest(&self) -> Trend {
        if self.older.unexplained_speed_squared < self.newer.unexplained_speed_squared {
            self.older
        } else {
            self.newer
        }
    }
}
