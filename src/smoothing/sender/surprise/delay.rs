//! How far behind the updates the client should play.
//!
//! **Idea.** The less a client waits, the more it must guess. That costs little for a car, and much
//! for a mouse cursor. The server sees how often the guess is wrong, so it chooses for the client.
//!
//! **Formula.** delay = interval × (0.55 + 0.6 × the share of ticks with a wrong guess) − one tick
//!
//! The bracket is at most 1. One tick comes off, since a guess that short is nearly always good. The
//! delay is never less than one tick, or even a stop that is sent at once would be overshot.

use crate::smoothing::Seconds;

/// These two trade delay against path error and judder. Both are in intervals.
const MIN_DELAY: f64 = 0.55;
const EXTRA_DELAY_IF_ALWAYS_WRONG: f64 = 0.6;
/// A guess counts as wrong beyond this error, which is a fortieth of an interval's usual movement.
const MIN_WRONG_ERROR: f64 = 0.025;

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
        // Before the first tick it is as if, for one second, half of the guesses had been wrong.
        Self { wrong_share: 0.5, memory: Seconds(1.0) }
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
        let delay = interval * intervals.min(1.0) - tick;
        delay.max(tick).min(interval)
    }
}
