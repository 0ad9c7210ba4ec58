//! Where `adaptive` draws an entity after its newest snapshot: onward, and ever slower.
//!
//! **Idea.** A car keeps its velocity for seconds, and a mouse cursor for a moment. Each entity
//! learns which kind it is, by comparing how far its velocities would have taken it with how far it
//! really went. The result is a *drag* that slows its guesses.
//!
//! **Formula.** P = P2 + V2 (1 − e^(−drag × s)) / drag, at s seconds after the newest snapshot.
//! With no drag that is P2 + V2 s, as in `extrapolate`.
//!
//! **Price.** An erratic entity that does run straight on is drawn short of its true position.

use glam::Vec4;

use crate::smoothing::drag::slowed;
use crate::smoothing::spline::SplineInput;

/// The drag is learnt from about this many seconds of the past.
const MEMORY_SECONDS: f32 = 10.0;
/// A shortfall of up to this much a second comes from a few corners. Running straight on is then
/// still the best guess, so it gives no drag.
const IGNORED_SHORTFALL_PER_SECOND: f32 = 0.25;
/// A shortfall of f a second means a true drag of 2f. A guess takes twice that, since going too far
/// has to be undone and falling short does not.
const DRAG_PER_SHORTFALL: f32 = 4.0;
/// A change of this fraction of a steady speed is about the least that can be seen.
const VISIBLE_SPEED_CHANGE: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    velocity: Vec4,
    /// Per second: the velocity falls by a factor of e in 1 / `drag` seconds.
    drag: f32,
}

impl Guess {
    pub fn new(velocity: Vec4, estimator: &DragEstimator) -> Self {
        Self { velocity, drag: estimator.drag() }
    }

    /// The displacement at `seconds` after the newest snapshot.
    #[inline]
    pub fn offset_at(&self, seconds: f32) -> Vec4 {
        self.velocity * slowed(seconds, self.drag)
    }
}

/// Learns how soon an entity gives up its velocity.
#[derive(Clone, Copy, Debug, Default)]
pub struct DragEstimator {
    /// The sum, over recent segments, of the fraction by which each fell short of where its first
    /// velocity pointed.
    shortfall: f32,
    /// The sum of those segments' durations.
    seconds: f32,
}

impl DragEstimator {
    #[inline]
    pub fn learn(&mut self, segment: &SplineInput) {
        let velocity = segment.start_velocity;
        let missing_velocity = velocity - segment.mean_velocity();
        // The weight makes every segment count about the same, however fast or surprising it is.
        let weight = (velocity.length_squared() + missing_velocity.length_squared()).recip();
        // An entity at rest has an infinite weight, and teaches nothing.
        if !weight.is_normal() {
            return;
        }
        let decay = MEMORY_SECONDS / (MEMORY_SECONDS + segment.duration);
        self.shortfall = self.shortfall * decay + velocity.dot(missing_velocity) * weight;
        self.seconds = self.seconds * decay + velocity.length_squared() * weight * segment.duration;
    }

    /// How fast an error may be corrected unseen. The eye catches a small change in a steady speed,
    /// but not in an erratic one, which is one with much drag.
    #[inline]
    pub fn max_correction_speed(&self, velocity: Vec4) -> f32 {
        if velocity == Vec4::ZERO {
            f32::INFINITY
        } else {
            velocity.length() * (VISIBLE_SPEED_CHANGE + self.drag())
        }
    }

    fn drag(&self) -> f32 {
        let shortfall_per_second = self.shortfall / self.seconds;
        // Before the first segment that is 0 / 0, or NaN, for which `max` returns 0.
        (shortfall_per_second - IGNORED_SHORTFALL_PER_SECOND).max(0.0) * DRAG_PER_SHORTFALL
    }
}
