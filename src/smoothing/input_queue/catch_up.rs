//! Working off overdue inputs, without letting a cheat gain speed by sending too many.
//!
//! Each tick earns the *credit* for one step, and each step spends one. A player who stands still,
//! or whose inputs are held up, saves credit. What happens next depends on how late the queue is:
//!
//! | The oldest input is | Then |
//! |---|---|
//! | Up to 1 tick overdue | Nothing: one step a tick |
//! | 2 to 4 ticks overdue | One extra step every 2 s. A burst of speed would be more noticeable |
//! | More | Those inputs are a *backlog*. Hurry, as far as the credit goes, and drop the rest |
//!
//! Idle inputs take no time, so a rest clears any lateness. The middle row is for a player who never
//! rests, such as the driver of a car.

use super::InputQueueConfig;
use crate::smoothing::Seconds;

/// An input may be this many ticks overdue before it counts as backlog.
pub const SLACK_TICKS: i64 = 4;
/// Hurrying moves the player at no more than three times its speed.
const MAX_STEPS_PER_TICK: usize = 3;
/// How long the queue must stay a little late to be given one extra step.
const TIME_PER_EXTRA_STEP: Seconds = Seconds(2.0);
/// An honest client's clock may run 0.3 % fast, so one bonus credit is earned in this many ticks.
const TICKS_PER_BONUS: u32 = 300;

#[derive(Clone, Debug, Default)]
pub struct CatchUp {
    credit: usize,
    /// Counts toward the next bonus. A dropped input starts the count again.
    ticks_toward_bonus: u32,
    /// How long the queue has been late since its last extra step.
    ticks_late: u32,
    has_earned_extra_step: bool,
    /// True from when a backlog appears until the queue is on time again.
    is_hurrying: bool,
    /// How many inputs are still to be dropped in this tick.
    inputs_to_drop: usize,
}

impl CatchUp {
    /// `ticks_overdue` is that of the oldest input, and `backlog` is a count of inputs.
    pub fn begin_tick(&mut self, ticks_overdue: i64, backlog: usize, config: &InputQueueConfig) {
        let max_credit = config.ticks_in(config.max_catch_up) as usize;
        self.earn_credit(max_credit);

        self.ticks_late = if ticks_overdue > 1 { self.ticks_late + 1 } else { 0 };
        self.has_earned_extra_step = self.ticks_late >= config.ticks_in(TIME_PER_EXTRA_STEP);
        if self.has_earned_extra_step {
            self.ticks_late = 0;
        }

        self.is_hurrying |= backlog > 0;

        // When the backlog takes all the credit, none is left for the slightly overdue inputs that
        // follow it. They would stay as input lag, so `SLACK_TICKS` more are dropped.
        self.inputs_to_drop = 0;
        if backlog > self.credit {
            self.inputs_to_drop = backlog - self.credit + SLACK_TICKS as usize;
        }
    }

    fn earn_credit(&mut self, max_credit: usize) {
        self.credit += 1;
        self.ticks_toward_bonus += 1;
        if self.ticks_toward_bonus == TICKS_PER_BONUS {
            self.ticks_toward_bonus = 0;
            self.credit += 1;
        }
        self.credit = self.credit.min(max_credit);
    }

    /// Whether to take another step, after `steps_taken` in this tick.
    pub fn allows_extra_step(&self, steps_taken: usize) -> bool {
        let is_long_late = steps_taken == 1 && self.has_earned_extra_step;
        let may_hurry = self.is_hurrying && steps_taken < MAX_STEPS_PER_TICK;
        self.credit > 0 && (is_long_late || may_hurry)
    }

    pub fn should_drop(&self) -> bool {
        self.inputs_to_drop > 0
    }

    pub fn count_drop(&mut self) {
        self.inputs_to_drop -= 1;
        self.ticks_toward_bonus = 0;
    }

    pub fn count_step(&mut self) {
        self.credit -= 1;
    }

    pub fn stop_hurrying(&mut self) {
        self.is_hurrying = false;
    }
}
