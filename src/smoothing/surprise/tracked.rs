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

/// What the client does not yet know.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    /// How wrong its guess is, by the formula above.
    pub error: f64,
    /// Whether an entity has appeared, teleported or left, which no guess foresees.
    pub has_event: bool,
}

impl News {
    const EVENT: Self = Self { error: 0.0, has_event: true };

    /// All entities share each update, so the worst of them decides.
    pub fn include(&mut self, other: Self) {
        self.error = self.error.max(other.error);
        self.has_event |= other.has_event;
    }
}

#[derive(Clone, Debug)]
pub struct Tracked<T: Smoothable> {
    /// Whether the game has recorded it in this tick.
    pub is_present: bool,
    /// Every sample since the last update.
    path: Vec<Sample<T>>,
    /// It has learnt from every sample.
    guesser: Guesser<T>,
    /// A copy from the last update, which is what the client has. `None` before the first.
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

    /// Its error is that of the part that is most wrong, such as the position or the heading.
    pub fn news(&mut self, interval: Seconds) -> News {
        let Some(clients_guesser) = &self.clients_guesser else { return News::EVENT };
        let sent = clients_guesser.newest();
        if sent.teleports != self.guesser.newest().teleports {
            return News::EVENT;
        }
        let ahead = self.newest_time() - sent.time;
        let guessed = clients_guesser.offset_at(ahead, ahead);

        let mut worst: f32 = 0.0;
        let offsets = [guessed, self.moved_since_update];
        self.mean_speed_squared.for_each(offsets, |mean_speed_squared, [guessed, moved]| {
            let usual_distance = mean_speed_squared.sqrt() * interval.as_f32();
            if usual_distance > 0.0 {
                worst = worst.max(guessed.distance(moved) / usual_distance);
            }
        });
        News { error: worst.into(), has_event: false }
    }

    /// Hands over the path for an update. The client will guess on from its end.
    pub fn take_path(&mut self) -> Vec<Sample<T>> {
        self.clients_guesser = Some(self.guesser);
        self.moved_since_update = T::Delta::default();
        std::mem::take(&mut self.path)
    }
}
