//! The input queue: the server's jitter buffer for one client's inputs.
//!
//! **Idea.** The client makes one input a tick, but jitter delivers them in clumps. If the server
//! applied each as it came, the square would stutter on everyone's screen. So inputs wait here,
//! and are applied one a tick, when the [`Schedule`] says that they are due.
//!
//! **Price.** The wait adds to input lag. And after an outage there is a *backlog* of overdue
//! inputs, which must be worked off without letting a cheat gain speed by sending too many. Four
//! rules do that:
//!
//! 1. An input that changes nothing, such as no key at rest, takes no tick.
//! 2. Each tick earns the *credit* for one step. Unspent credit lets a backlog catch up.
//! 3. The part of a backlog that the credit does not cover is dropped.
//! 4. A small backlog that lasts, as behind a car that never rests, gets one extra step at a time.

mod schedule;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use crate::net::protocol::{Inputs, MAX_PENDING_INPUTS, MovementStart};
use crate::world::{Body, Input, Tick};
use schedule::Schedule;

/// An input may be this many ticks overdue before it counts as backlog. Being a little late looks
/// better than hurrying.
const SLACK_TICKS: i64 = 4;
/// The most steps that can be saved up: an outage of 1.5 s is made up in full.
const MAX_CREDIT: usize = 90;
/// Catching up moves the square at no more than three times its speed.
const MAX_STEPS_PER_TICK: usize = 3;
/// How long the queue must stay a little behind to be given one extra step.
const TICKS_PER_EXTRA_STEP: u32 = 120;
/// A client's clock may run 0.3 % fast, so one extra credit is earned in this many ticks.
const TICKS_PER_DRIFT_CREDIT: u32 = 300;

#[derive(Clone, Copy)]
struct QueuedInput {
    /// The client's tick in which it was made.
    number: Tick,
    input: Input,
    arrival: Duration,
}

#[derive(Default)]
pub struct InputQueue {
    waiting: VecDeque<QueuedInput>,
    next_to_receive: Tick,
    next_to_apply: Tick,
    schedule: Schedule,
    /// How many steps the client may take.
    credit: usize,
    /// Counts toward the next drift credit. A dropped input starts the count again.
    drift_ticks: u32,
    /// Counts toward the next extra step, while the queue is a little behind.
    ticks_behind: u32,
    /// Whether the last input that was applied changed anything.
    is_moving: bool,
    /// True from when a backlog appears until no input is overdue.
    is_catching_up: bool,
    /// The input that last set the square moving, for measuring input lag.
    pub last_start: Option<MovementStart>,
}

impl InputQueue {
    /// Runs this tick's inputs, usually one, on `body`. `step` is the movement rule.
    pub fn tick(&mut self, tick: Tick, body: &mut Body, step: impl Fn(&mut Body, Input)) {
        self.schedule.advance_to(tick);
        self.earn_credit();
        self.count_ticks_behind();

        let backlog = self.count_backlog(*body, &step);
        if backlog > 0 {
            self.is_catching_up = true;
        }
        let excess = self.excess_over_credit(backlog);
        self.apply_due_inputs(tick, body, &step, excess);
    }

    /// Rule 2: one step for every tick, and now and then another for a clock that runs fast.
    fn earn_credit(&mut self) {
        self.credit += 1;
        self.drift_ticks += 1;
        if self.drift_ticks == TICKS_PER_DRIFT_CREDIT {
            self.drift_ticks = 0;
            self.credit += 1;
        }
        self.credit = self.credit.min(MAX_CREDIT);
    }

    /// For rule 4: counts from 1 to `TICKS_PER_EXTRA_STEP`, over and over, while the queue is behind.
    fn count_ticks_behind(&mut self) {
        let oldest = self.waiting.front();
        let is_behind = oldest.is_some_and(|oldest| self.schedule.ticks_overdue(oldest.number) > 1);
        if is_behind {
            self.ticks_behind = self.ticks_behind % TICKS_PER_EXTRA_STEP + 1;
        } else {
            self.ticks_behind = 0;
        }
    }

    /// How many steps the inputs that are well overdue would take. They are tried on a copy of the
    /// body, because those that change nothing do not count.
    fn count_backlog(&self, mut body: Body, step: &impl Fn(&mut Body, Input)) -> usize {
        let mut backlog = 0;
        for queued in &self.waiting {
            if self.schedule.ticks_overdue(queued.number) <= SLACK_TICKS {
                break;
            }
            let before = body;
            step(&mut body, queued.input);
            if takes_a_tick(queued.input, &before, &body) {
                backlog += 1;
            }
        }
        backlog
    }

    /// Rule 3: how many inputs to drop.
    fn excess_over_credit(&self, backlog: usize) -> usize {
        if backlog <= self.credit {
            return 0;
        }
        // The slack is dropped too, since no credit will be left to make it up.
        backlog - self.credit + SLACK_TICKS as usize
    }

    /// Takes inputs from the front of the queue until one must wait for a later tick.
    fn apply_due_inputs(
        &mut self,
        tick: Tick,
        body: &mut Body,
        step: &impl Fn(&mut Body, Input),
        mut excess: usize,
    ) {
        let mut steps_taken = 0;
        while let Some(&QueuedInput { number, input, arrival }) = self.waiting.front() {
            let is_due = self.schedule.ticks_overdue(number) >= 0;
            if !is_due {
                self.is_catching_up = false;
            }
            let mut moved = *body;
            step(&mut moved, input);

            if !takes_a_tick(input, body, &moved) {
                *body = moved;
                self.is_moving = false;
            } else if excess > 0 && input.action.is_none() {
                // Dropped. A reset or a shove never is.
                excess -= 1;
                self.drift_ticks = 0;
            } else if self.may_step(is_due, steps_taken) {
                if !self.is_moving {
                    let arrived = arrival.into();
                    self.last_start = Some(MovementStart { number, arrived, applied: tick });
                }
                *body = moved;
                self.is_moving = true;
                self.credit -= 1;
                steps_taken += 1;
            } else {
                break;
            }
            self.waiting.pop_front();
            self.next_to_apply = number.next();
        }
    }

    /// Whether the next input may move the square, after `steps_taken` steps in this tick.
    fn may_step(&self, is_due: bool, steps_taken: usize) -> bool {
        if steps_taken == 0 {
            // A movement starts when it is due, and then keeps its pace even if the schedule shifts.
            return is_due || self.is_moving;
        }
        if self.credit == 0 {
            return false;
        }
        let is_extra_step = steps_taken == 1 && self.ticks_behind == TICKS_PER_EXTRA_STEP;
        let may_hurry = self.is_catching_up && steps_taken < MAX_STEPS_PER_TICK;
        is_extra_step || may_hurry
    }

    /// Queues the inputs that are new, and says whether there were any. Every message repeats all
    /// that the client has not yet seen acknowledged, so most of its inputs are known.
    pub fn receive(&mut self, now: Duration, inputs: &Inputs) -> bool {
        let first_new = self.next_to_receive;
        let mut run_start = inputs.first.0;
        for &(input, ticks) in &inputs.runs {
            let run_end = run_start + u64::from(ticks);
            let new_numbers = run_start.max(first_new.0)..run_end;
            let room = MAX_PENDING_INPUTS - self.waiting.len();
            for number in new_numbers.take(room).map(Tick) {
                self.waiting.push_back(QueuedInput { number, input, arrival: now });
                self.schedule.note_arrival(number);
                self.next_to_receive = number.next();
            }
            run_start = run_end;
        }
        self.next_to_receive > first_new
    }

    /// The first input that is neither applied nor dropped. Snapshots carry it as the
    /// acknowledgement, and the client's reconciliation replays from it.
    pub fn next_to_apply(&self) -> Tick {
        self.next_to_apply
    }
}

/// Rule 1: an input takes a tick only if it changes something.
fn takes_a_tick(input: Input, before: &Body, after: &Body) -> bool {
    input.action.is_some() || after.pose() != before.pose() || after.speed != before.speed
}
