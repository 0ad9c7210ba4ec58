//! Sending on surprise: the server sends when the client's guess goes wrong.
//!
//! **Idea.** With steady snapshots a client must play a whole interval behind, or it would miss a
//! corner that falls between two. Yet most snapshots say only what it could have guessed. So the
//! server makes the client's guess too, stays silent while that is good, and spends its packets on
//! the corners. The client can then guess most of the time, and play far less behind. This is the
//! dead reckoning of IEEE 1278, with a threshold that sets itself.
//!
//! Each update carries the position of every tick since the last, so the client draws the true
//! path wherever it is not guessing. It needs nothing else of its own: a `Pacing` gives it a
//! shorter delay and a longer guess.
//!
//! | Question | Answered in |
//! |---|---|
//! | What does the client guess? | `../../guess.rs` |
//! | How wrong is that? | `monitor.rs` |
//! | When is an update sent? | `on_tick`, below |
//! | How is the mean rate kept? | `budget.rs` |
//! | How far behind does the client play? | `delay.rs` |
//!
//! **Formula.** Send when the budget affords the surprise, or when the longest gap is up.
//!
//! ```text
//! surprise = the error that is about to be drawn
//!          + 0.15 × the newest error
//!          + 0.15 × the error of a client that lost the last update × the intervals since then
//! ```
//!
//! A wrong guess does no harm until it is drawn, and the client draws a little in the past. So the
//! first term sends just in time, with more of the new path in the update. The second sends sooner
//! if there are packets to spare, and the third soon repeats a large surprise.
//!
//! The weights here, and the constants of `budget.rs` and `delay.rs`, were found by trying values
//! on the runs of `docs/modes.md`, "Against Mirror". None depends on a game's units or rates.
//!
//! **Price.** The paths cost bytes, and a lost update is the very one that mattered. All entities
//! share each update, so with many erratic ones there is always a surprise, and little is gained.

mod budget;
mod delay;
mod monitor;

use crate::smoothing::{Pacing, Seconds};
use budget::Budget;
use delay::DelayChooser;
pub use monitor::{EVENT_ERROR, GuessMonitor};

const NEWEST_ERROR_WEIGHT: f64 = 0.15;
const LOST_UPDATE_WEIGHT: f64 = 0.15;

#[derive(Clone, Debug)]
pub struct Schedule {
    interval: Seconds,
    /// The length of the last tick. Zero until there have been two.
    tick: Seconds,
    budget: Budget,
    delay_chooser: DelayChooser,
    last_update: Seconds,
    /// The time and the guess's error of each tick since the last update, oldest first.
    unsent_ticks: Vec<(Seconds, f64)>,
    /// The error that the last update mended, which a client that lost it still has.
    mended_error: f64,
}

impl Schedule {
    pub fn new(interval: Seconds) -> Self {
        Self {
            interval,
            tick: Seconds::ZERO,
            budget: Budget::default(),
            delay_chooser: DelayChooser::default(),
            last_update: Seconds::LONG_AGO,
            unsent_ticks: Vec::new(),
            mended_error: 0.0,
        }
    }

    /// Whether to send in the tick at `now`, in which the client's guess is off by `error`.
    pub fn on_tick(&mut self, now: Seconds, tick: Seconds, error: f64) -> bool {
        if tick < Seconds::ZERO || tick > self.pacing().max_gap() {
            // This is the first tick, or the server's clock has been set. It teaches nothing.
            self.start_gap(now);
            return true;
        }

        // 1. Keep the books.
        self.tick = tick;
        self.budget.earn(tick, self.interval);
        self.delay_chooser.note_tick(tick, error);
        self.unsent_ticks.push((now, error));

        // 2. Weigh the surprise. If this tick sends nothing, the next is the earliest that can.
        let pacing = self.pacing();
        let next_tick = now + tick;
        let drawn_by_then = next_tick - pacing.delay;
        let intervals_since_update = (now - self.last_update) / self.interval;
        let if_lost = LOST_UPDATE_WEIGHT * self.mended_error * intervals_since_update;
        let surprise = self.error_before(drawn_by_then) + NEWEST_ERROR_WEIGHT * error + if_lost;

        // 3. Decide.
        let is_last_chance = next_tick - self.last_update > pacing.max_gap() + Seconds::ROUNDING;
        if !is_last_chance && !self.budget.affords(surprise) {
            return false;
        }
        self.budget.spend();
        self.mended_error = error + if_lost;
        self.start_gap(now);
        true
    }

    fn start_gap(&mut self, now: Seconds) {
        self.last_update = now;
        self.unsent_ticks.clear();
    }

    pub fn pacing(&self) -> Pacing {
        Pacing::new(self.interval, self.delay_chooser.delay(self.interval, self.tick))
    }

    /// It is zero as far back as the last update, whose path the client has.
    fn error_before(&self, time: Seconds) -> f64 {
        let last = self.unsent_ticks.iter().rfind(|&&(tick, _)| tick < time - Seconds::ROUNDING);
        last.map_or(0.0, |&(_, error)| error)
    }
}
