//! The guess: where an entity goes after its newest sample. On surprise, the server and the client
//! both make it, from the same samples.
//!
//! **Idea.** Carry on with the last velocity and acceleration, and give each up as soon as this
//! entity usually does. A car keeps its velocity for seconds, and a mouse cursor for a moment. A
//! ball keeps its acceleration for a whole flight. Each entity learns which kind it is. Only the
//! tick-by-tick paths of sending on surprise show an acceleration, so in steady sending A is zero.
//!
//! **Formula.** P = P2 + V s + ½ A s², at s seconds after the newest sample. A dies away by a
//! *drag*, and V dies away by a *braking*. That begins once a snapshot is overdue, or sooner for an
//! entity whose velocity changes all the time.
//!
//! **Price.** It foresees no wall, no bounce and no key press.

use glam::Vec4;

use super::delta::{Parts, PerPart, agreed, shortened};
use super::{Pacing, Sample, Seconds, Smoothable};

/// An entity's habits are learnt from about this much of its past.
const MEMORY_SECONDS: f32 = 30.0;
/// Even the most erratic entity keeps an acceleration for about two samples.
const MAX_DRAG_PER_SAMPLE: f32 = 0.5;
/// An entity that stops or turns no more often than this runs straight on in a guess. Each further
/// turn a second adds so much braking. Both were found on the runs of `docs/modes.md`.
const IGNORED_TURNS_PER_SECOND: f32 = 0.6;
const BRAKING_PER_TURN: f32 = 5.0;
/// A guess brakes once the entity's usual acceleration would have changed its velocity by this
/// share. At 0.15, the worst of those runs on surprise had a sixth more path error.
const COASTING_CHANGE: f32 = 0.05;
/// Two steady samples that are nearer than this share of an interval have been stamped unevenly.
const MIN_GAP_INTERVALS: f64 = 0.4;
/// Any velocity is at most this many times the top speed that the positions have shown.
const MAX_TOP_SPEEDS: f32 = 2.0;
/// A sent one is also at most this many times the mean of the last two gaps. It may be far above,
/// if a movement began in the last tick of twelve. But if the entity has not moved, it is zero.
const MAX_MEAN_SPEEDS: f32 = 16.0;
/// A change of this fraction of a steady speed is about the least that can be seen.
const VISIBLE_SPEED_CHANGE: f32 = 0.05;

/// Learns one entity's movement, and says where it will go next.
#[derive(Clone, Copy, Debug)]
pub struct Guesser<T: Smoothable> {
    pub newest: Sample<T>,
    /// Learning takes time, and is of no use to a client that may not guess.
    pub learns_habits: bool,
    /// The time from the sample before to the newest.
    gap: Seconds,
    trends: PerPart<T::Delta, Trend>,
}

/// How one part of a value, such as the position of a (position, heading), has been moving.
#[derive(Clone, Copy, Debug, Default)]
struct Trend {
    velocity: Vec4,
    /// From the sample before to the newest.
    mean_speed_squared: f32,
    last_acceleration: Vec4,
    /// What the last two accelerations agree on.
    acceleration: Vec4,
    /// The highest speed that it has kept up for two samples. One bad stamp cannot raise it.
    top_speed_squared: f32,
    velocity_persistence: Persistence,
    acceleration_persistence: Persistence,
}

impl<T: Smoothable> Guesser<T> {
    pub fn new(first: Sample<T>) -> Self {
        let mut guesser = Self {
            newest: first,
            learns_habits: true,
            gap: Seconds::ZERO,
            trends: PerPart::default(),
        };
        guesser.start_at(first);
        guesser
    }

    /// Forgets the movement so far, and keeps what it has taught about the entity's habits.
    pub fn start_at(&mut self, sample: Sample<T>) {
        self.newest = sample;
        self.trends.for_each([sample.velocity.unwrap_or_default()], |trend, [velocity]| {
            trend.velocity = velocity;
            trend.mean_speed_squared = 0.0;
            trend.last_acceleration = Vec4::ZERO;
            trend.acceleration = Vec4::ZERO;
        });
    }

    /// Takes a sample that is newer than the others. Returns it with only as much velocity as the
    /// positions bear out.
    #[inline(always)]
    pub fn learn(&mut self, mut sample: Sample<T>, pacing: &Pacing) -> Sample<T> {
        let mut gap = sample.time - self.newest.time;
        if sample.teleports != self.newest.teleports {
            // A velocity that is enough to cover the teleport was measured across it.
            if self.travel_time(&self.newest, &sample) <= Some(gap * 2.0) {
                sample.velocity = None;
            }
            self.start_at(sample);
            return sample;
        }
        let step = self.newest.displacement_to(&sample);
        if !pacing.on_surprise && gap < pacing.interval * MIN_GAP_INTERVALS {
            gap = pacing.interval;
        }
        // In a path of every tick, the last step is the velocity, and both sides have it.
        let is_next_tick = pacing.on_surprise && gap <= self.gap * 1.5;
        let sent = if is_next_tick { None } else { sample.velocity };

        let seconds = gap.as_f32();
        self.trends.for_each([step, sent.unwrap_or_default()], |trend, [step, velocity]| {
            let last_velocity = trend.velocity;
            trend.learn_velocity(step * seconds.recip(), sent.and(Some(velocity)));
            if self.learns_habits {
                trend.velocity_persistence.learn(last_velocity, trend.velocity, seconds);
            }
            // Steady snapshots are too far apart for an acceleration to last.
            if pacing.on_surprise {
                trend.learn_acceleration((trend.velocity - last_velocity) / seconds, seconds);
            } else {
                trend.acceleration = Vec4::ZERO;
            }
        });
        self.newest = sample;
        self.gap = gap;
        Sample { velocity: sample.velocity.and(Some(self.velocity())), ..sample }
    }

    /// The velocity at the newest sample, as far as the positions bear it out.
    pub fn velocity(&self) -> T::Delta {
        self.trends.read([], |trend, []| trend.velocity)
    }

    /// The displacement at `ahead` after the newest sample. For the `trusted` time, the server would
    /// have told of a turn.
    pub fn offset_at(&self, ahead: Seconds, trusted: Seconds) -> T::Delta {
        let gap = self.gap.as_f32();
        let offset = self.trends.read([], |trend, []| {
            let unbraked = ahead.min(trusted).as_f32().min(trend.coasting_time());
            let seconds = unbraked + slowed(ahead.as_f32() - unbraked, trend.braking());
            // The velocity is the mean of the last tick, so the acceleration counts from its start.
            let accelerating = slowed(seconds + gap, trend.drag(gap));
            (trend.velocity + trend.acceleration * (accelerating / 2.0)) * seconds
        });
        // Finite positions can still be so far apart that no number holds their speed.
        if offset.is_all_finite() { offset } else { T::Delta::default() }
    }

    /// A velocity as fast as an error may be corrected. The eye catches a small change in a steady
    /// speed, but not in an erratic one. At rest it goes at top speed.
    pub fn correction_velocity(&self) -> T::Delta {
        self.trends.read([], |trend, []| {
            let unseen = trend.velocity.length() * (VISIBLE_SPEED_CHANGE + trend.braking());
            let top_speed = trend.top_speed_squared.sqrt();
            Vec4::X * if unseen > 0.0 { unseen.min(top_speed) } else { top_speed }
        })
    }

    /// How long the entity needs to get from one sample to another, at the speed that the second
    /// gives or else at its top speed. `None` if it has moved, and has never shown a speed.
    pub fn travel_time(&self, from: &Sample<T>, to: &Sample<T>) -> Option<Seconds> {
        let vectors = [from.displacement_to(to), to.velocity.unwrap_or_default()];
        let mut seconds: f32 = 0.0;
        self.trends.read(vectors, |trend, [step, velocity]| {
            let speed = if velocity == Vec4::ZERO {
                trend.top_speed_squared.sqrt()
            } else {
                velocity.length()
            };
            // A part at rest gives 0 / 0, which `max` passes over.
            seconds = seconds.max(step.length() / speed);
            Vec4::ZERO
        });
        seconds.is_finite().then_some(Seconds(seconds.into()))
    }
}

impl Trend {
    #[inline]
    fn learn_velocity(&mut self, mean_velocity: Vec4, sent: Option<Vec4>) {
        let speed_squared = mean_velocity.length_squared();
        let last_squared = std::mem::replace(&mut self.mean_speed_squared, speed_squared);
        self.top_speed_squared = self.top_speed_squared.max(speed_squared.min(last_squared));
        self.velocity = match sent {
            Some(sent) => {
                let recent_squared = speed_squared.max(last_squared);
                let ever_squared = self.top_speed_squared.max(recent_squared);
                let max_squared = MAX_TOP_SPEEDS.powi(2) * ever_squared;
                shortened(sent, max_squared.min(MAX_MEAN_SPEEDS.powi(2) * recent_squared))
            }
            None => shortened(mean_velocity, MAX_TOP_SPEEDS.powi(2) * self.top_speed_squared),
        };
    }

    fn learn_acceleration(&mut self, acceleration: Vec4, seconds: f32) {
        self.acceleration_persistence.learn(self.acceleration, acceleration, seconds);
        self.acceleration = agreed(self.last_acceleration, acceleration);
        self.last_acceleration = acceleration;
    }

    /// How fast the acceleration dies away, per second, for samples `gap` seconds apart.
    fn drag(&self, gap: f32) -> f32 {
        // On a curve the acceleration turns a little with each sample. Turning by an angle takes
        // away only about that angle squared, so the root is the better measure of its change.
        let change_per_sample =
            (self.acceleration_persistence.gone_per_second() * gap).min(1.0).sqrt();
        MAX_DRAG_PER_SAMPLE * change_per_sample / gap
    }

    /// How long a guess runs on before it brakes, at most. An entity that goes in straight lines has
    /// no lasting acceleration, and so no limit.
    fn coasting_time(&self) -> f32 {
        COASTING_CHANGE * self.velocity_persistence.total / self.acceleration_persistence.total
    }

    /// How fast the velocity dies away, per second.
    fn braking(&self) -> f32 {
        let turns_per_second = self.velocity_persistence.gone_per_second();
        BRAKING_PER_TURN * (turns_per_second - IGNORED_TURNS_PER_SECOND).max(0.0)
    }
}

/// How long a velocity or an acceleration lasts, learnt from how much of it each sample has kept.
#[derive(Clone, Copy, Debug, Default)]
struct Persistence {
    /// A weighted sum of the vector's size over recent seconds.
    total: f32,
    /// How much of that size was gone one sample later.
    gone: f32,
}

impl Persistence {
    #[inline]
    fn learn(&mut self, expected: Vec4, actual: Vec4, seconds: f32) {
        let missing = expected - actual;
        // The weight keeps one bounce from outweighing a whole flight.
        let weight = (expected.length_squared() + missing.length_squared()).sqrt().recip();
        // Two zeros have an infinite weight, and teach nothing.
        if !weight.is_normal() {
            return;
        }
        let decay = MEMORY_SECONDS / (MEMORY_SECONDS + seconds);
        self.total = self.total * decay + expected.length_squared() * weight * seconds;
        self.gone = self.gone * decay + expected.dot(missing) * weight;
    }

    /// It is 1 for a vector that is given up once a second.
    fn gone_per_second(&self) -> f32 {
        if self.gone > 0.0 { self.gone / self.total } else { 0.0 }
    }
}

/// How far a speed of 1 goes in `seconds`, if it falls by a factor of e every 1 / `drag` seconds.
fn slowed(seconds: f32, drag: f32) -> f32 {
    // `exp_m1(x)` is e^x − 1, and stays precise for a small drag.
    if drag > 0.0 { -(-seconds * drag).exp_m1() / drag } else { seconds }
}
