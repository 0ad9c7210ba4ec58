//! Sending on surprise: the server sends when the client's guess goes wrong.
//!
//! **Idea.** With steady snapshots a client must play a whole interval behind, or it would miss a
//! corner that falls between two. Yet most snapshots say only what it could have guessed. So the
//! server makes the client's guess too, stays silent while that is good, and spends its packets on
//! the corners. The client can then guess most of the time, and play far less behind. This is the
//! dead reckoning of IEEE 1278, with a threshold that sets itself.
//!
//! An update has samples only of the entities whose guess is going wrong, or whose news is old. Each
//! of those has the position of every tick since it was last sent, so the client draws the true path
//! wherever it is not guessing. It needs nothing else of its own: a `Pacing` gives it a shorter
//! delay and a longer guess.
//!
//! | Question | Answered in |
//! |---|---|
//! | What does the client guess? | `../../guess.rs` |
//! | How wrong is that, and which entities does an update hold? | `monitor.rs` |
//! | When is an update sent? | `on_tick`, below |
//! | How is the mean rate kept? | `budget.rs` |
//! | How far behind does the client play? | `delay.rs` |
//!
//! **Formula.** Send when the budget affords the greatest surprise, or when the longest gap is up.
//!
//! The constants of these files were found by trying values on the runs of `docs/modes.md`, "Against
//! Mirror", alone and in crowds, and checked on other motions and links. None depends on a game's
//! units or rates.
//!
//! **Price.** The paths cost bytes, and a lost update is the very one that mattered. All entities
//! share the packets, so with many erratic ones there is always a surprise, and less is gained.

mod budget;
mod delay;
mod monitor;

use crate::smoothing::{Pacing, Seconds};
use budget::Budget;
use delay::DelayChooser;
pub use monitor::{EVENT_ERROR, GuessMonitor};

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    budget: Budget,
    delay_chooser: DelayChooser,
    since_update: Seconds,
}

impl Schedule {
    /// Whether to send in a tick of this length, given the greatest error and the greatest surprise
    /// of any entity. It also sets the pacing's delay.
    pub fn on_tick(
        &mut self,
        tick: Seconds,
        error: f64,
        surprise: f64,
        pacing: &mut Pacing,
    ) -> bool {
        if tick < Seconds::ZERO || tick > pacing.max_gap() {
            // This is the first tick, or the server's clock has been set. It teaches nothing.
            self.since_update = Seconds::ZERO;
            return true;
        }
        self.since_update += tick;
        self.budget.earn(tick, pacing.interval);
        self.delay_chooser.note_tick(tick, error);
        pacing.delay = self.delay_chooser.delay(pacing.interval, tick);

        let is_last_chance = self.since_update + tick > pacing.max_gap() + Seconds::ROUNDING;
        let is_due = is_last_chance || self.budget.affords(surprise);
        if is_due {
            self.budget.spend();
            self.since_update = Seconds::ZERO;
        }
        is_due
    }
}
