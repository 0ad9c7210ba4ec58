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
//!          + 0.15 × what the last update mended × the intervals since then
//! ```

use super::Pacing;
use super::budget::Budget;
use super::delay::DelayChooser;
use super::tracked::News;
use crate::smoothing::Seconds;

/// An error that is not yet drawn counts for a little, since it may be on its way to a large one.
const NEWEST_ERROR_WEIGHT: f64 = 0.15;
/// What the last update mended counts for this much after one interval.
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
    last_mended: f64,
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
            last_mended: 0.0,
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
    pub fn tick(&mut self, now: Seconds, news: News) -> Option<Pacing> {
        // 1. Keep the books.
        let tick = now - self.last_tick;
        self.last_tick = now;
        self.budget.earn(tick, self.interval);
        self.delay_chooser.note_tick(tick, news.error);
        self.errors.push(TickError { time: now, error: news.error });

        // 2. Weigh the surprise.
        let pacing = self.pacing(tick);
        let gap = now - self.last_update;
        let repeat = REPEAT_WEIGHT * self.last_mended * (gap / self.interval);
        let surprise = if news.has_event {
            f64::INFINITY
        } else {
            let drawn_error = self.last_error_before(now + tick - pacing.delay);
            drawn_error + NEWEST_ERROR_WEIGHT * news.error + repeat
        };

        // 3. Decide.
        let is_last_chance = gap + tick > pacing.max_gap() + Seconds::ROUNDING;
        if !is_last_chance && !self.budget.affords(surprise) {
            return None;
        }
        self.budget.spend();
        self.last_update = now;
        self.errors.clear();
        self.last_mended = news.error + repeat;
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
