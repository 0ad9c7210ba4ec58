//! One entity on the server: its path since the last update, and how wrong the client is about it.
//!
//! **Formula.** error = |the client's guess − the truth| / (the entity's usual speed × one interval)
//!
//! So the error has no unit. At 1, the guess is off by as far as the entity usually goes between
//! two updates, whether that is a metre or a radian.

use super::guess::Guesser;
use crate::smoothing::delta::{Parts, PerPart};
use crate::smoothing::{Sample, Seconds, Smoothable};

/// The usual speed is the root mean square over about this much of the past.
const SPEED_MEMORY: Seconds = Seconds(10.0);
/// No guess foresees a spawn, a despawn, a teleport or the first step after one. Each counts as this
/// error until it is sent.
pub const EVENT_ERROR: f64 = 1.0;

#[derive(Clone, Debug)]
pub struct Tracked<T: Smoothable> {
    /// Whether the game has recorded it in this tick.
    pub is_present: bool,
    /// Every sample since the last update.
    path: Vec<Sample<T>>,
    /// It has learnt from every sample.
    guesser: Guesser<T>,
    /// A copy from the last update, which is what a client has if it lost none. `None` before the first.
    clients_guesser: Option<Guesser<T>>,
    moved_since_update: T::Delta,
    mean_speed_squared: PerPart<T::Delta, f32>,
    first_time: Seconds,
}

impl<T: Smoothable> Tracked<T> {
    pub fn new(first: Sample<T>) -> Self {
        Self {
            is_present: true,
            path: vec![first],
            guesser: Guesser::new(first),
            clients_guesser: None,
            moved_since_update: T::Delta::default(),
            mean_speed_squared: PerPart::default(),
            first_time: first.time,
        }
    }

    fn newest_time(&self) -> Seconds {
        self.guesser.newest().time
    }

    /// Takes a finite sample. A repeat of the last one's time is ignored.
    pub fn record(&mut self, sample: Sample<T>) {
        if sample.time > self.newest_time() {
            self.extend_path(sample);
        } else if sample.time < self.newest_time() {
            // The server's clock has been set back.
            *self = Self::new(sample);
        }
    }

    fn extend_path(&mut self, sample: Sample<T>) {
        let tick = sample.time - self.newest_time();
        let step = self.guesser.learn(sample);
        self.path.push(sample);
        self.moved_since_update = self.moved_since_update.plus(step);

        let memory = (sample.time - self.first_time).min(SPEED_MEMORY).max(tick);
        let weight = (tick / memory) as f32;
        self.mean_speed_squared.for_each([step], |mean, [step]| {
            let speed_squared = (step / tick.as_f32()).length_squared();
            *mean += (speed_squared - *mean) * weight;
        });
    }

    /// That of the part that is most wrong, such as the position or the heading.
    pub fn error(&self, interval: Seconds) -> f64 {
        let Some(clients_guesser) = &self.clients_guesser else { return EVENT_ERROR };
        let sent = clients_guesser.newest();
        let has_teleported = sent.teleports != self.guesser.newest().teleports;
        let has_moved = self.moved_since_update != T::Delta::default();
        if has_teleported || (has_moved && !clients_guesser.knows_velocity) {
            return EVENT_ERROR;
        }
        let ahead = self.newest_time() - sent.time;
        // No update is overdue here, so the guess never brakes.
        let trusted = ahead;
        let guessed = clients_guesser.offset_at(ahead, trusted);

        let mut worst: f32 = 0.0;
        let offsets = [guessed, self.moved_since_update];
        let mut speeds = self.mean_speed_squared;
        speeds.for_each(offsets, |mean_speed_squared, [guessed, moved]| {
            let usual_distance = mean_speed_squared.sqrt() * interval.as_f32();
            if usual_distance > 0.0 {
                worst = worst.max(guessed.distance(moved) / usual_distance);
            }
        });
        worst.into()
    }

    /// Hands over the path for an update. The client will guess on from its end.
    pub fn take_path(&mut self) -> Vec<Sample<T>> {
        self.clients_guesser = Some(self.guesser);
        self.moved_since_update = T::Delta::default();
        std::mem::take(&mut self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The error one tick after `first` was sent, of an entity that is then at `position`.
    fn error_after(first: Sample<f32>, position: f32) -> f64 {
        let mut entity = Tracked::new(first);
        entity.take_path();
        entity.record(Sample::new(Seconds(0.02), position));
        entity.error(Seconds(0.2))
    }

    #[test]
    fn the_first_step_is_an_event_unless_its_velocity_was_sent() {
        let spawn = Sample::new(Seconds::ZERO, 0.0);
        assert_eq!(error_after(spawn, 1.0), EVENT_ERROR);
        assert_eq!(error_after(spawn, 0.0), 0.0);
        assert!(error_after(spawn.with_velocity(50.0), 1.0) < 1e-6);
    }

    #[test]
    fn a_reversal_is_off_by_two_ticks_of_the_ten_in_an_interval() {
        let spawn = Sample::new(Seconds::ZERO, 0.0).with_velocity(50.0);
        assert!((error_after(spawn, -1.0) - 0.2).abs() < 1e-6);
    }
}
