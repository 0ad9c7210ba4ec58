//! The guess that the server and the client both make, from the same samples.
//!
//! **Idea.** Carry on with the last velocity and acceleration. A ball keeps its acceleration for a
//! whole flight, and a mouse cursor for a tick or two. So each entity learns how much of its
//! acceleration it usually keeps, and the guess gives it up at that rate: the *drag*.
//!
//! Once an update is overdue, it may have been lost with news of a turn. The guess then brakes too:
//! at once for an entity that often turns, and hardly at all for one on long straights.
//!
//! **Formula.** P = P2 + V s + ½ A s², at s seconds after the newest sample, where A dies away by
//! the drag.
//!
//! **Price.** It needs a sample of every tick, and it foresees no bounce and no key press.

use glam::Vec4;

use super::persistence::Persistence;
use crate::smoothing::delta::{Parts, PerPart, agreed};
use crate::smoothing::drag::slowed;
use crate::smoothing::{Sample, Seconds, Smoothable};

/// Even the most erratic entity keeps an acceleration for about two ticks.
const MAX_DRAG_PER_TICK: f32 = 0.5;
/// An entity that stops or turns once a second brakes at this rate, per second. The rate goes as the
/// square of how often it does.
const BRAKING: f32 = 8.0;
/// A sample that comes this many ticks after the last has lost ones before it.
const MIN_GAP_TICKS: f64 = 1.5;

/// Learns one entity's movement, and says where it will go next.
#[derive(Clone, Copy, Debug)]
pub struct Guesser<T: Smoothable> {
    newest: Sample<T>,
    /// The time from the sample before to the newest.
    tick: Seconds,
    trends: PerPart<T::Delta, Trend>,
    /// False after a spawn or a teleport with no velocity, until the next sample.
    pub knows_velocity: bool,
}

/// How one part of a value, such as the position of a (position, heading), has been moving.
#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    velocity: Vec4,
    last_acceleration: Vec4,
    /// What the last two accelerations agree on.
    acceleration: Vec4,
    velocity_persistence: Persistence,
    acceleration_persistence: Persistence,
}

impl<T: Smoothable> Guesser<T> {
    pub fn new(first: Sample<T>) -> Self {
        let mut guesser = Self {
            newest: first,
            tick: Seconds::ZERO,
            trends: PerPart::default(),
            knows_velocity: false,
        };
        guesser.start_at(first);
        guesser
    }

    pub fn newest(&self) -> &Sample<T> {
        &self.newest
    }

    /// Takes a sample that is newer than the others. Returns how far the entity has moved.
    pub fn learn(&mut self, sample: Sample<T>) -> T::Delta {
        if sample.teleports != self.newest.teleports {
            self.start_at(sample);
            return T::Delta::default();
        }
        let from = self.newest.position;
        // Rounding can give a rotation a tiny delta to itself, which is no movement.
        let step = from.delta_to(sample.position).plus(from.delta_to(from).scaled(-1.0));
        let tick = sample.time - self.newest.time;
        let velocity = match sample.velocity {
            // The mean over a gap would be out of date.
            Some(sent) if tick > self.tick * MIN_GAP_TICKS => sent,
            _ => step.scaled(tick.as_f32().recip()),
        };

        self.trends.for_each([velocity], |trend, [velocity]| trend.learn(velocity, tick));
        self.newest = sample;
        self.tick = tick;
        self.knows_velocity = true;
        step
    }

    /// Forgets the movement so far, and keeps what it has taught about drag and braking.
    fn start_at(&mut self, sample: Sample<T>) {
        self.newest = sample;
        self.knows_velocity = sample.velocity.is_some();
        self.trends.for_each([sample.velocity.unwrap_or_default()], |trend, [velocity]| {
            trend.velocity = velocity;
            trend.last_acceleration = Vec4::ZERO;
            trend.acceleration = Vec4::ZERO;
        });
    }

    /// The displacement at `ahead` after the newest sample. Past `trusted` the guess brakes.
    pub fn offset_at(&self, ahead: Seconds, trusted: Seconds) -> T::Delta {
        let tick = self.tick.as_f32();
        let trusted_seconds = ahead.min(trusted).as_f32();
        let overdue_seconds = ahead.as_f32() - trusted_seconds;

        let mut trends = self.trends;
        let offset = trends.map([], |trend, []| {
            let seconds = trusted_seconds + slowed(overdue_seconds, trend.braking(tick));
            // The velocity is the mean of the last tick, so the acceleration counts from its start.
            let accelerating = slowed(seconds + tick, trend.drag(tick));
            (trend.velocity + trend.acceleration * (accelerating / 2.0)) * seconds
        });
        // Two samples a hair apart can give a speed that no number holds.
        if offset.is_all_finite() { offset } else { T::Delta::default() }
    }
}

impl Trend {
    fn learn(&mut self, velocity: Vec4, tick: Seconds) {
        let acceleration = (velocity - self.velocity) / tick.as_f32();
        self.velocity_persistence.learn(self.velocity, velocity, tick);
        self.acceleration_persistence.learn(self.acceleration, acceleration, tick);
        self.velocity = velocity;
        self.acceleration = agreed(self.last_acceleration, acceleration);
        self.last_acceleration = acceleration;
    }

    /// How fast the acceleration dies away, per second.
    fn drag(&self, tick_seconds: f32) -> f32 {
        // On a curve the acceleration turns a little in each tick. Turning by an angle takes away
        // only about that angle squared, so the root is the better measure of how fast it changes.
        let change_per_tick = self.acceleration_persistence.share_gone_per_tick().sqrt();
        MAX_DRAG_PER_TICK * change_per_tick / tick_seconds
    }

    /// How fast the velocity dies away once an update is overdue, per second.
    fn braking(&self, tick_seconds: f32) -> f32 {
        let turns_per_second = self.velocity_persistence.share_gone_per_tick() / tick_seconds;
        BRAKING * turns_per_second.powi(2)
    }
}
