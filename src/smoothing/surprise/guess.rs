//! The guess that the server and the client both make, from the same samples.
//!
//! **Idea.** Carry on with the last velocity and acceleration. A ball keeps its acceleration for a
//! whole flight, and a mouse cursor for a tick or two. So each entity learns how much of its
//! acceleration it usually keeps, and the guess gives it up at that rate: the *drag*.
//!
//! **Formula.** P = P2 + V s + ½ A s², at s seconds after the newest sample, where A dies away by
//! the drag.
//!
//! **Price.** It needs a sample of every tick, and it foresees no bounce and no key press.

use glam::Vec4;

use crate::smoothing::delta::{Parts, PerPart, agreed};
use crate::smoothing::{Sample, Seconds, Smoothable};

/// The drag is learnt from about this much of the past.
const MEMORY: Seconds = Seconds(10.0);
/// Even the most erratic entity keeps an acceleration for about two ticks.
const MAX_DRAG_PER_TICK: f32 = 0.5;
/// An update is overdue because it was lost, and most updates are sent because of a turn or a stop.
/// So the velocity then dies away, at this many times the drag.
const OVERDUE_DRAG_FACTOR: f32 = 10.0;

/// Learns one entity's movement, and says where it will go next.
#[derive(Clone, Copy, Debug)]
pub struct Guesser<T: Smoothable> {
    newest: Sample<T>,
    /// The time from the sample before to the newest.
    tick: Seconds,
    trends: PerPart<T::Delta, Trend>,
}

/// How one part of a value, such as the position of a (position, heading), has been moving.
#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    velocity: Vec4,
    last_acceleration: Vec4,
    /// What the last two accelerations agree on.
    acceleration: Vec4,
    /// Weighted sums, over recent ticks, of `acceleration` and of how much of it the next tick lost.
    expected: f32,
    lost: f32,
}

impl<T: Smoothable> Guesser<T> {
    pub fn new(first: Sample<T>) -> Self {
        let mut guesser = Self { newest: first, tick: Seconds::ZERO, trends: PerPart::default() };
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
        let velocity = sample.velocity.unwrap_or(step.scaled(tick.as_f32().recip()));

        self.trends.for_each([velocity], |trend, [velocity]| trend.learn(velocity, tick));
        self.newest = sample;
        self.tick = tick;
        step
    }

    /// Forgets the movement so far, and keeps what it has taught about the drag.
    fn start_at(&mut self, sample: Sample<T>) {
        self.newest = sample;
        self.trends.for_each([sample.velocity.unwrap_or_default()], |trend, [velocity]| {
            trend.velocity = velocity;
            trend.last_acceleration = Vec4::ZERO;
            trend.acceleration = Vec4::ZERO;
        });
    }

    /// The displacement at `ahead` after the newest sample. Past `trusted` the guess also brakes,
    /// the harder the more erratic the entity is.
    pub fn offset_at(&self, ahead: Seconds, trusted: Seconds) -> T::Delta {
        let tick = self.tick.as_f32();
        let trusted_seconds = ahead.min(trusted).as_f32();
        let overdue_seconds = ahead.as_f32() - trusted_seconds;

        let mut trends = self.trends;
        let offset = trends.map([], |trend, []| {
            let drag = trend.drag_per_tick() / tick;
            let seconds = trusted_seconds + slowed(overdue_seconds, drag * OVERDUE_DRAG_FACTOR);
            // A velocity is the mean over the tick before, so it has a tick of catching up to do.
            let accelerating = slowed(seconds + tick, drag);
            (trend.velocity + trend.acceleration * (accelerating / 2.0)) * seconds
        });
        // Two samples a hair apart can give a speed that no number holds.
        if offset.is_all_finite() { offset } else { T::Delta::default() }
    }
}

impl Trend {
    fn learn(&mut self, velocity: Vec4, tick: Seconds) {
        let acceleration = (velocity - self.velocity) / tick.as_f32();
        self.learn_drag(acceleration, tick);
        self.velocity = velocity;
        self.acceleration = agreed(self.last_acceleration, acceleration);
        self.last_acceleration = acceleration;
    }

    fn learn_drag(&mut self, actual: Vec4, tick: Seconds) {
        let expected = self.acceleration;
        let missing = expected - actual;
        // The weight keeps one bounce from outweighing a whole flight.
        let weight = (expected.length_squared() + missing.length_squared()).sqrt().recip();
        // An entity at a steady speed has an infinite weight, and teaches nothing.
        if !weight.is_normal() {
            return;
        }
        let decay = (MEMORY / (MEMORY + tick)) as f32;
        self.expected = self.expected * decay + expected.length_squared() * weight;
        self.lost = self.lost * decay + expected.dot(missing) * weight;
    }

    /// From 0, if the acceleration always lasts, to `MAX_DRAG_PER_TICK`, if it never does.
    fn drag_per_tick(&self) -> f32 {
        if self.lost <= 0.0 {
            return 0.0;
        }
        let lost_share = (self.lost / self.expected).min(1.0);
        // A smooth path loses its acceleration as the square of the time, hence the root.
        MAX_DRAG_PER_TICK * lost_share.sqrt()
    }
}

/// How far a speed of 1 goes in `seconds`, if it falls by a factor of e every 1 / `drag` seconds.
fn slowed(seconds: f32, drag: f32) -> f32 {
    // `exp_m1(x)` is e^x − 1, and stays precise for a small drag.
    if drag > 0.0 { -(-seconds * drag).exp_m1() / drag } else { seconds }
}
