//! How far behind the updates the client should play.
//!
//! **Idea.** The less a client waits, the more it must guess. That costs little for a car, and much
//! for a mouse cursor. The server sees how often the guess is wrong, so it chooses for the client.
//!
//! **Formula.** delay = interval × (0.3 + 0.6 × the share of ticks with a wrong guess)
//!
//! It is at most one interval less three quarters of a tick. It is at least one tick, or even a stop
//! that is sent at once would be overshot.

use crate::smoothing::Seconds;

/// In intervals. These two trade delay against path error and judder, and leave one entity
/// under half of Mirror's delay and 0.22 of its judder.
const MIN_DELAY: f64 = 0.3;
const EXTRA_DELAY_IF_ALWAYS_WRONG: f64 = 0.6;
/// In a crowd some guess is always wrong, and updates come nearly evenly. The client still guesses
/// across this many ticks, the least that left it 0.8 of steady sending's delay.
const MIN_TICKS_GUESSED: f64 = 0.75;
/// A guess counts as wrong beyond this error. At 0.015 a crowd of cars gained path error.
const MIN_WRONG_ERROR: f64 = 0.01;

/// The share is a mean over this long, since the client's clock can only drift to a new delay.
const MEMORY: Seconds = Seconds(30.0);

#[derive(Clone, Debug)]
pub struct DelayChooser {
    wrong_share: f64,
    /// The time that `wrong_share` is a mean of.
    memory: Seconds,
}

impl Default for DelayChooser {
    fn default() -> Self {
        // Before the first tick it is as if, for one second, every guess had been wrong.
        Self { wrong_share: 1.0, memory: Seconds(1.0) }
    }
}

impl DelayChooser {
    pub fn note_tick(&mut self, tick: Seconds, error: f64) {
        self.memory = (self.memory + tick).min(MEMORY);
        let weight = (tick / self.memory).min(1.0);
        let wrong = f64::from(error > MIN_WRONG_ERROR);
        self.wrong_share += (wrong - self.wrong_share) * weight;
    }

    pub fn delay(&self, interval: Seconds, tick: Seconds) -> Seconds {
        let intervals = MIN_DELAY + EXTRA_DELAY_IF_ALWAYS_WRONG * self.wrong_share;
        let delay = (interval * intervals).min(interval - tick * MIN_TICKS_GUESSED);
        delay.max(tick).min(interval)
    }
}
