//! Where `adaptive` draws an entity between two snapshots: on a smooth curve, or round a corner.
//!
//! **Idea.** A car's velocity changes gradually, and a Hermite spline follows it. A key press or a
//! bounce changes the velocity at once, and a spline swings wide of that. So also try to explain the
//! segment as a *corner*: the steady acceleration of the last segments, such as gravity, plus one
//! sudden change of velocity, the *impulse*. The better the corner fits, the more of it is drawn.
//!
//! **Formula.** P = P1 + cubic(s) + impulse × max(0, s − the impulse's time), at s seconds after P1.
//!
//! **Price.** A corner needs velocities in the snapshots, or a path of every tick. Two corners in one
//! segment are drawn as a curve.

use glam::Vec4;

use super::spline::{Cubic, SplineInput, soft_step};

/// A corner is half believed when the velocity that it leaves unexplained is this fraction of its
/// impulse.
const CORNER_TOLERANCE: f32 = 0.02;
/// At ten times the tolerance a corner is not worth fitting. This is the square of that.
const HOPELESS_MISFIT_SQUARED: f32 = 100.0 * CORNER_TOLERANCE * CORNER_TOLERANCE;
/// A velocity within this fraction of the mean before it shows an even walk.
const EVEN_TOLERANCE: f32 = 0.05;
/// In a longer segment a reversal may hide a pause, and a corner would overshoot it.
const MAX_REVERSAL_SECONDS: f32 = 0.3;

/// With each segment, so that the last two hundred count.
const AGREEMENT_KEPT: f32 = 0.995;
/// A smaller change of velocity, as a share of it, may be only rounding.
const MIN_BEND: f32 = 0.01;

/// A cubic, plus one sudden change of velocity.
#[derive(Clone, Copy, Debug, Default)]
pub struct Curve {
    cubic: Cubic,
    impulse: Vec4,
    /// Seconds after the start.
    impulse_time: f32,
}

impl Curve {
    /// Unless it `finds_corners`, it is the spline.
    #[inline]
    pub fn new(segment: &SplineInput, history: &AccelerationHistory, finds_corners: bool) -> Self {
        let spline = Cubic::hermite(segment, history.agreement > 0.0);
        let corner = if finds_corners { fit_corner(segment, history.steadiest()) } else { None };
        let Some((corner, misfit)) = corner else {
            return Self { cubic: spline, ..Self::default() };
        };
        let spline_weight = soft_step(misfit + segment.corner_risk.powi(4));
        Self {
            cubic: corner.cubic.lerp(&spline, spline_weight),
            impulse: corner.impulse * (1.0 - spline_weight),
            impulse_time: corner.impulse_time,
        }
    }

    /// The way from a sample to a teleport. The entity walks on if its `velocity` is the same as its
    /// `mean` over the segment before. Otherwise nothing says where it went, and it stands.
    pub fn up_to_teleport(velocity: Vec4, mean: Vec4) -> Self {
        let is_even = velocity.distance(mean) < EVEN_TOLERANCE * mean.length();
        Self {
            cubic: Cubic { linear: if is_even { mean } else { Vec4::ZERO }, ..Cubic::default() },
            ..Self::default()
        }
    }

    /// The displacement at `seconds` after the start.
    #[inline]
    pub fn offset_at(&self, seconds: f32) -> Vec4 {
        let since_impulse = (seconds - self.impulse_time).max(0.0);
        self.cubic.offset_at(seconds) + self.impulse * since_impulse
    }
}

/// The best corner, and how badly it fits: 0 is perfect and 1 is at the tolerance. `None` if the
/// segment cannot be a single corner.
#[inline]
fn fit_corner(segment: &SplineInput, trend: Trend) -> Option<(Curve, f32)> {
    let SplineInput { mean_velocity, start_velocity, end_velocity, duration, tick, .. } = *segment;
    let mut acceleration = trend.acceleration;

    // The impulse is the change of velocity that the steady acceleration does not account for.
    let mut impulse = end_velocity - start_velocity - acceleration * duration;

    // After erratic movement, one corner is seldom all that happened in a segment.
    let is_erratic =
        trend.unexplained_speed_squared >= impulse.length_squared() * HOPELESS_MISFIT_SQUARED;
    if is_erratic || !segment.are_velocities_exact {
        return None;
    }

    // A landing ends the acceleration, and a corner that kept it up would lie under the floor. Only
    // an entity that is seen to rise again has bounced.
    let is_checked = (impulse + acceleration * (duration / 2.0)).dot(acceleration) < 0.0;
    let is_rising = (end_velocity + acceleration * tick).dot(acceleration) < 0.0;
    if is_checked && !is_rising {
        acceleration = Vec4::ZERO;
        impulse = end_velocity - start_velocity;
    }
    let impulse_squared = impulse.length_squared();
    let tolerance_squared = impulse_squared * CORNER_TOLERANCE.powi(2);

    // A corner would overshoot a pause. One may hide in a long reversal, or in a loss during a fall.
    let reverses = start_velocity.dot(end_velocity) < -CORNER_TOLERANCE * impulse_squared;
    let fall_while_lost = segment.last_acceleration * segment.lost_time;
    if (reverses && duration > MAX_REVERSAL_SECONDS)
        || fall_while_lost.length_squared() >= tolerance_squared
    {
        return None;
    }

    // A velocity is a mean over the tick before, so it is half a tick old.
    let velocity = start_velocity + acceleration * (tick / 2.0);
    let travel_without_impulse = (velocity + acceleration * (duration / 2.0)) * duration;
    // The rest of the travel is the impulse times how long it acted, which tells when it came.
    let travel_by_impulse = mean_velocity * duration - travel_without_impulse;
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
    Some((corner, unexplained_squared / tolerance_squared))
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
    /// Above zero if the bend at one sample has, on the whole, gone on at the next.
    agreement: f32,
}

impl AccelerationHistory {
    pub fn learn(&mut self, segment: &SplineInput) {
        let SplineInput { start_velocity, end_velocity, duration, tick, .. } = *segment;
        let bend = (segment.mean_velocity - start_velocity) * duration.recip();
        let rounding = (segment.mean_velocity * (MIN_BEND / duration)).length_squared();
        self.agreement *= AGREEMENT_KEPT;
        self.agreement += bend.dot(segment.last_acceleration) - rounding;

        let acceleration = (end_velocity - start_velocity) * duration.recip();

        // A steady acceleration accounts for the distance travelled...
        let expected_gain = acceleration * ((duration + tick) / 2.0);
        let missing_velocity = segment.mean_velocity - start_velocity - expected_gain;
        // ...and is the same as in one of the two segments before.
        let from_newer = self.newer.acceleration.distance_squared(acceleration);
        let from_older = self.older.acceleration.distance_squared(acceleration);
        let change_squared = from_newer.min(from_older) * duration * duration;

        let unexplained_speed_squared = missing_velocity.length_squared() + change_squared;
        self.older = self.newer;
        self.newer = Trend { acceleration, unexplained_speed_squared };
    }

    fn steadiest(&self) -> Trend {
        if self.older.unexplained_speed_squared < self.newer.unexplained_speed_squared {
            self.older
        } else {
            self.newer
        }
    }
}
