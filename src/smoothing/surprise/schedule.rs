//! In which ticks an update is sent.
//!
//! **Idea.** A wrong guess does no harm until it is drawn, and the client draws a little in the
//! past. So wait until the error is about to be drawn. The update then arrives just in time, and
//! has more of the new path in it. A large surprise is soon sent again, in case it was lost.
//!
//! **Formula.** Send when the budget affords the surprise, or when the longest gap is up.
//!
//! ```text
//! surprise = the error that is about to be drawn
//!          + 0.15 × the newest error
//!          + 0.15 × the error if the last update was lost × the intervals since then
//! ```

use super::Pacing;
use super::budget::Budget;
use super::delay::DelayChooser;
use crate::smoothing::Seconds;

/// An error that is not yet drawn counts for a little, since it may be on its way to a large one.
const NEWEST_ERROR_WEIGHT: f64 = 0.15;
/// The error of a client that lost the last update counts for this much, one interval after it.
const REPEAT_WEIGHT: f64 = 0.15;

#[derive(Clone, Debug)]
pub struct Schedule {
    interval: Seconds,
    budget: Budget,
    delay_chooser: DelayChooser,
    last_tick: Seconds,
    last_update: Seconds,
    /// Each tick since the last update, oldest first.
    errors: Vec<TickError>,
    /// The error that a client still has if it lost the last update.
    error_if_lost: f64,
}

#[derive(Clone, Copy, Debug)]
struct TickError {
    time: Seconds,
    error: f64,
}

impl Schedule {
    /// The first update is sent at `now`.
    pub fn new(interval: Seconds, now: Seconds) -> Self {
        Self {
            interval,
            budget: Budget::default(),
            delay_chooser: DelayChooser::default(),
            last_tick: now,
            last_update: now,
            errors: Vec::new(),
            error_if_lost: 0.0,
        }
    }

    pub fn last_tick(&self) -> Seconds {
        self.last_tick
    }

    /// The length of a tick is not yet known.
    pub fn first_pacing(&self) -> Pacing {
        self.pacing(Seconds::ZERO)
    }

    /// Returns the pacing of an update, if one is to be sent in the tick at `now`.
    pub fn on_tick(&mut self, now: Seconds, error: f64) -> Option<Pacing> {
        // 1. Keep the books.
        let tick = now - self.last_tick;
        self.last_tick = now;
        self.budget.earn(tick, self.interval);
        self.delay_chooser.note_tick(tick, error);
        self.errors.push(TickError { time: now, error });

        // 2. Weigh the surprise. If this tick sends nothing, the client plays on until it can hear
        // from the next.
        let pacing = self.pacing(tick);
        let played_until = now + tick - pacing.delay;
        let gap = now - self.last_update;
        let repeat = REPEAT_WEIGHT * self.error_if_lost * (gap / self.interval);
        let surprise = self.last_error_before(played_until) + NEWEST_ERROR_WEIGHT * error + repeat;

        // 3. Decide. The next tick is taken to be as long as this one.
        let is_last_chance = gap + tick > pacing.max_gap() + Seconds::ROUNDING;
        if !is_last_chance && !self.budget.affords(surprise) {
            return None;
        }
        self.budget.spend();
        self.last_update = now;
        self.errors.clear();
        self.error_if_lost = error + repeat;
        Some(pacing)
    }

    fn pacing(&self, tick: Seconds) -> Pacing {
        Pacing::new(self.interval, self.delay_chooser.delay(self.interval, tick))
    }

    /// It is zero as far back as the last update, whose path the client has.
    fn last_error_before(&self, time: Seconds) -> f64 {
        let last = self.errors.iter().rfind(|past| past.time < time - Seconds::ROUNDING);
        last.map_or(0.0, |past| past.error)
    }
}
