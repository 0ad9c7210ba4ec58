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

use crate::net::protocol::MAX_CAUGHT_UP_INPUTS;
use crate::world::Input;

/// An input may be this many ticks overdue before it counts as backlog.
pub const SLACK_TICKS: i64 = 4;
/// The most steps that can be saved up: an outage of 1.5 s is made up in full.
pub const MAX_CREDIT: usize = MAX_CAUGHT_UP_INPUTS;
/// Hurrying moves the square at no more than three times its speed.
const MAX_STEPS_PER_TICK: usize = 3;
/// How long the queue must stay a little late to be given one extra step.
const TICKS_PER_EXTRA_STEP: u32 = 120;
/// An honest client's clock may run 0.3 % fast, so one bonus credit is earned in this many ticks.
const TICKS_PER_BONUS: u32 = 300;

#[derive(Default)]
pub struct CatchUp {
    credit: usize,
    /// Counts toward the next bonus. A dropped input starts the count again.
    ticks_toward_bonus: u32,
    /// Counts from 1 to `TICKS_PER_EXTRA_STEP`, over and over, while the queue is late.
    ticks_late: u32,
    /// True from when a backlog appears until the queue is on time again.
    is_hurrying: bool,
    /// How many inputs are still to be dropped in this tick.
    inputs_to_drop: usize,
}

impl CatchUp {
    /// `ticks_overdue` is that of the oldest input, and `backlog` is a count of inputs.
    pub fn begin_tick(&mut self, ticks_overdue: i64, backlog: usize) {
        self.earn_credit();

        if ticks_overdue > 1 {
            self.ticks_late = self.ticks_late % TICKS_PER_EXTRA_STEP + 1;
        } else {
            self.ticks_late = 0;
        }

        if backlog > 0 {
            self.is_hurrying = true;
        }

        // When the backlog takes all the credit, none is left for the slightly overdue inputs that
        // follow it. They would stay as input lag, so `SLACK_TICKS` more are dropped.
        self.inputs_to_drop = 0;
        if backlog > self.credit {
            self.inputs_to_drop = backlog - self.credit + SLACK_TICKS as usize;
        }
    }

    fn earn_credit(&mut self) {
        self.credit += 1;
        self.ticks_toward_bonus += 1;
        if self.ticks_toward_bonus == TICKS_PER_BONUS {
            self.ticks_toward_bonus = 0;
            self.credit += 1;
        }
        self.credit = self.credit.min(MAX_CREDIT);
    }

    /// Whether to take another step, after `steps_taken` in this tick.
    pub fn allows_extra_step(&self, steps_taken: usize) -> bool {
        let is_long_late = steps_taken == 1 && self.ticks_late == TICKS_PER_EXTRA_STEP;
        let may_hurry = self.is_hurrying && steps_taken < MAX_STEPS_PER_TICK;
        self.credit > 0 && (is_long_late || may_hurry)
    }

    /// An action, such as a reset, is never dropped.
    pub fn should_drop(&self, input: Input) -> bool {
        self.inputs_to_drop > 0 && input.action.is_none()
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
