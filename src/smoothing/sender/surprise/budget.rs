//! The mean rate, kept with no threshold to tune.
//!
//! **Idea.** Each update runs up a debt of one, and each interval pays one off. The deeper the
//! debt, the larger a surprise must be. So the threshold settles wherever the updates go to the
//! largest surprises, and a quiet spell saves up for the next corner.
//!
//! **Formula.** threshold = 0.005 × e^(debt / 3)

use crate::smoothing::Seconds;

/// Even with no debt, a smaller surprise is not worth a packet. `monitor.rs` gives its scale.
/// Twice this saved a few bytes on easy motion, and added a little delay.
const MIN_THRESHOLD: f64 = 0.005;
/// The threshold grows by a factor of e with this much debt. From 2 to 4 scored nearly alike.
const DEBT_PER_FACTOR_OF_E: f64 = 3.0;
/// At this debt no surprise is afforded, and only the longest gap brings an update.
const MAX_DEBT: f64 = 14.0;
/// A new sender starts deep in debt, so that even a short run keeps to the mean rate.
const FIRST_DEBT: f64 = MAX_DEBT - 3.0;

#[derive(Clone, Debug)]
pub struct Budget {
    /// In updates.
    debt: f64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { debt: FIRST_DEBT }
    }
}

impl Budget {
    pub fn earn(&mut self, elapsed: Seconds, interval: Seconds) {
        self.debt = (self.debt - elapsed / interval).max(0.0);
    }

    pub fn affords(&self, surprise: f64) -> bool {
        let threshold = MIN_THRESHOLD * (self.debt / DEBT_PER_FACTOR_OF_E).exp();
        self.debt < MAX_DEBT && surprise > threshold
    }

    pub fn spend(&mut self) {
        self.debt += 1.0;
    }
}
