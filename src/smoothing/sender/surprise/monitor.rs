//! How wrong a client's guess at one entity is.
//!
//! **Formula.** error = |the client's guess − the truth| / (the entity's usual speed × one interval)
//!
//! So the error has no unit. At 1, the guess is off by as far as the entity usually goes between
//! two updates, whether that is a metre or a radian.

use glam::Vec4;

use crate::smoothing::delta::PerPart;
use crate::smoothing::guess::Guesser;
use crate::smoothing::smoothable::Interpolate;
use crate::smoothing::{Pacing, Sample, Seconds, Smoothable};

/// The usual speed is the root mean square over about this much of the past.
const SPEED_MEMORY: Seconds = Seconds(10.0);
/// No guess foresees a spawn, a despawn or a teleport. Each counts as this error until it is sent.
pub const EVENT_ERROR: f64 = 1.0;

#[derive(Clone, Debug)]
pub struct GuessMonitor<T: Smoothable> {
    /// It has learnt from every sample.
    guesser: Guesser<T>,
    /// A copy from the last update, which is what a client has if it lost none.
    clients_guesser: Guesser<T>,
    mean_speed_squared: PerPart<T::Delta, f32>,
    first_time: Seconds,
}

impl<T: Smoothable> GuessMonitor<T> {
    pub fn new(first: Sample<T>) -> Self {
        Self {
            guesser: Guesser::new(first),
            clients_guesser: Guesser::new(first),
            mean_speed_squared: PerPart::default(),
            first_time: first.time,
        }
    }

    /// Takes a sample that is newer than the others.
    pub fn learn(&mut self, sample: Sample<T>, pacing: &Pacing) {
        let tick = sample.time - self.guesser.newest.time;
        self.guesser.learn(sample, pacing);

        let memory = (sample.time - self.first_time).min(SPEED_MEMORY).max(tick);
        let weight = (tick / memory) as f32;
        self.mean_speed_squared.for_each([self.guesser.velocity()], |mean, [velocity]| {
            *mean += (velocity.length_squared() - *mean) * weight;
        });
    }

    /// The client will guess on from the newest sample.
    pub fn note_sent(&mut self) {
        self.clients_guesser = self.guesser;
    }

    /// That of the part that is most wrong, such as the position or the heading.
    pub fn error(&self, interval: Seconds) -> f64 {
        let sent = &self.clients_guesser.newest;
        if sent.teleports != self.guesser.newest.teleports {
            return EVENT_ERROR;
        }
        let ahead = self.guesser.newest.time - sent.time;
        // The server sends before an update is overdue, so all of this guess is trusted.
        let guessed = self.clients_guesser.offset_at(ahead, ahead);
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
