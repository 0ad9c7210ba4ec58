//! How wrong a client's guess at one entity is, and how badly it needs news.
//!
//! **Formula.** error = |the client's guess − the truth| / (the entity's usual speed × one interval)
//!
//! So the error has no unit. At 1, the guess is off by as far as the entity usually goes between
//! two updates, whether that is a metre or a radian.
//!
//! ```text
//! surprise = the error that is about to be drawn
//!          + 0.15 × the newest error
//!          + 0.15 × the error of a client that lost the last news × the intervals since then
//! ```
//!
//! A wrong guess does no harm until it is drawn, and the client draws a little in the past. So the
//! first term sends just in time, with more of the new path in the update. The second sends sooner
//! if there are packets to spare, and the third soon repeats a large surprise. The surprise of a
//! moving entity that cannot wait another tick is infinite.

use glam::Vec4;

use crate::smoothing::delta::PerPart;
use crate::smoothing::guess::Guesser;
use crate::smoothing::smoothable::Interpolate;
use crate::smoothing::{Pacing, Sample, Seconds, Smoothable};

/// From 0.05 to 0.5, either weight changed the scores by a few percent at most.
const NEWEST_ERROR_WEIGHT: f64 = 0.15;
const LOST_NEWS_WEIGHT: f64 = 0.15;
/// An update that is sent anyway takes along any entity with more surprise than this. Ten times as
/// much saved a crowd 4 % of its bytes, and added 7 % to its path error.
const MIN_SURPRISE_TO_LIST: f64 = 0.001;
/// No guess foresees a spawn, a despawn or a teleport. Each counts as this error until it is sent.
pub const EVENT_ERROR: f64 = 1.0;
/// The usual speed is the root mean square over about this much of the past.
const SPEED_MEMORY: Seconds = Seconds(10.0);
/// News of a rest is repeated at least this often, for a client that has just joined.
const MAX_REST_GAP: Seconds = Seconds(0.5);

#[derive(Clone, Debug)]
pub struct GuessMonitor<T: Smoothable> {
    pub surprise: f64,
    /// It has learnt from every sample.
    guesser: Guesser<T>,
    /// A copy from when the entity was last sent, which is what a client has if it lost nothing.
    clients_guesser: Guesser<T>,
    /// The time and the error of each tick since then, oldest first.
    errors: Vec<(Seconds, f64)>,
    /// The error when it was last sent, which a client that lost that update still has.
    mended_error: f64,
    mean_speed_squared: PerPart<T::Delta, f32>,
    first_time: Seconds,
    last_moved: Seconds,
}

impl<T: Smoothable> GuessMonitor<T> {
    pub fn new(first: Sample<T>) -> Self {
        Self {
            surprise: EVENT_ERROR,
            guesser: Guesser::new(first),
            clients_guesser: Guesser::new(first),
            errors: vec![(first.time, EVENT_ERROR)],
            mended_error: 0.0,
            mean_speed_squared: PerPart::default(),
            first_time: first.time,
            last_moved: first.time,
        }
    }

    /// Takes a sample that is newer than the others.
    pub fn learn(&mut self, sample: Sample<T>, pacing: &Pacing) {
        // 1. Follow the entity.
        let now = sample.time;
        let tick = now - self.guesser.newest.time;
        if self.guesser.newest.position.change_to(sample.position) != T::Delta::default() {
            self.last_moved = now;
        }
        self.guesser.learn(sample, pacing);
        let memory = (now - self.first_time).min(SPEED_MEMORY).max(tick);
        let weight = (tick / memory) as f32;
        self.mean_speed_squared.for_each([self.guesser.velocity()], |mean, [velocity]| {
            *mean += (velocity.length_squared() - *mean) * weight;
        });

        // 2. Weigh the surprise. If this tick sends nothing, the next is the earliest that can.
        self.errors.push((now, self.measure_error(pacing.interval)));
        let drawn_by_then = now + tick - pacing.delay - Seconds::ROUNDING;
        let drawn = self.errors.iter().rfind(|&&(time, _)| time < drawn_by_then);
        let drawn_error = drawn.map_or(0.0, |&(_, error)| error);
        let is_last_chance = self.age() + tick > pacing.max_gap() + Seconds::ROUNDING;
        self.surprise = if is_last_chance && !self.is_resting() {
            f64::INFINITY
        } else {
            drawn_error + NEWEST_ERROR_WEIGHT * self.error() + self.error_if_lost(pacing)
        };
    }

    /// That of the newest tick.
    pub fn error(&self) -> f64 {
        self.errors.last().map_or(0.0, |&(_, error)| error)
    }

    /// It stops growing after the longest gap, or the repeats of a rest would never thin out.
    fn error_if_lost(&self, pacing: &Pacing) -> f64 {
        let age = self.age().min(pacing.max_gap());
        LOST_NEWS_WEIGHT * self.mended_error * (age / pacing.interval)
    }

    /// The time since the entity was last sent.
    fn age(&self) -> Seconds {
        self.guesser.newest.time - self.clients_guesser.newest.time
    }

    /// Whether it has not moved since it was last sent.
    pub fn is_resting(&self) -> bool {
        self.last_moved <= self.clients_guesser.newest.time
    }

    /// Whether an update that leaves now should hold the entity. News of a movement is old after one
    /// interval. That of a rest is repeated ever more seldom.
    pub fn has_news(&self, pacing: &Pacing) -> bool {
        let time_at_rest = self.clients_guesser.newest.time - self.last_moved;
        let patience = time_at_rest.min(MAX_REST_GAP).max(pacing.interval);
        self.surprise > MIN_SURPRISE_TO_LIST || self.age() > patience + Seconds::ROUNDING
    }

    /// The client will guess on from the newest sample.
    pub fn note_sent(&mut self, pacing: &Pacing) {
        self.mended_error = self.error() + self.error_if_lost(pacing);
        self.errors.clear();
        self.clients_guesser = self.guesser;
    }

    /// That of the part that is most wrong, such as the position or the heading.
    fn measure_error(&self, interval: Seconds) -> f64 {
        let sent = &self.clients_guesser.newest;
        if sent.teleports != self.guesser.newest.teleports {
            return EVENT_ERROR;
        }
        // The server sends before an update is overdue, so all of this guess is trusted.
        let guessed = self.clients_guesser.offset_at(self.age(), self.age());
        let miss = sent.position.moved_by(guessed).change_to(self.guesser.newest.position);

        let mut worst: f32 = 0.0;
        self.mean_speed_squared.read([miss], |mean_speed_squared, [miss]| {
            let usual_distance = mean_speed_squared.sqrt() * interval.as_f32();
            if usual_distance > 0.0 {
                worst = worst.max(miss.length() / usual_distance);
            }
            Vec4::ZERO
        });
        worst.into()
    }
}
