//! The input queue: the server's jitter buffer for one client's inputs.
//!
//! **Idea.** The client makes one input a tick, and numbers them from 0. Jitter delivers them in
//! clumps. If the server applied each as it came, the square would stutter on everyone's screen. So
//! inputs wait here, and are applied one a tick.
//!
//! **Formula.** Input n is *due* at tick n + the *due offset*, which `schedule.rs` chooses so that
//! the slowest input is just in time. If that is 51:
//!
//! ```text
//! server's tick   100   101   102   103   104
//! arrives          50    -   51,52   -   53,54
//! is applied       49    50    51    52    53
//! ```
//!
//! Only the *start* of a movement waits until it is due. From there on the square takes a step in
//! every tick that has an input, and an idle input, which moves nothing, never waits. So the wait
//! changes only during a rest, when nobody can see it change.
//!
//! **Price.** The wait adds to input lag. And after an outage many inputs are *overdue* at once,
//! which `catch_up.rs` deals with.

mod catch_up;
mod schedule;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use crate::net::protocol::{Inputs, MAX_PENDING_INPUTS, MovementStart};
use crate::world::{Body, Input, Tick};
use catch_up::{CatchUp, SLACK_TICKS};
use schedule::Schedule;

#[derive(Clone, Copy)]
struct QueuedInput {
    number: u64,
    input: Input,
    arrival: Duration,
}

#[derive(Default)]
pub struct InputQueue {
    waiting: VecDeque<QueuedInput>,
    inputs_received: u64,
    inputs_applied: u64,
    schedule: Schedule,
    catch_up: CatchUp,
    /// Whether the last input that was applied moved the square.
    is_moving: bool,
    /// The input that last set the square moving, for measuring input lag.
    pub last_start: Option<MovementStart>,
}

impl InputQueue {
    /// Runs this tick's inputs, usually one, on `body`. `step` is the movement rule.
    pub fn tick(&mut self, tick: Tick, body: &mut Body, step: impl Fn(&mut Body, Input)) {
        // 1. Work out which input is due in this tick.
        self.schedule.advance_to(tick);

        // 2. If the queue has fallen behind, decide how to catch up. Usually it has not.
        let backlog = self.count_backlog(*body, &step);
        self.catch_up.begin_tick(self.ticks_overdue_at_front(), backlog);

        // 3. Take inputs from the front, until one must wait for a later tick.
        let mut steps_taken = 0;
        while let Some(&next) = self.waiting.front() {
            let is_due = self.schedule.ticks_overdue(next.number) >= 0;
            if !is_due {
                self.catch_up.stop_hurrying();
            }
            let mut after = *body;
            step(&mut after, next.input);

            if is_idle(next.input, body, &after) {
                // Nobody can see when an idle input is applied, so it never waits.
                *body = after;
                self.is_moving = false;
            } else if self.catch_up.should_drop(next.input) {
                self.catch_up.count_drop();
            } else if self.may_step(is_due, steps_taken) {
                *body = after;
                self.count_step(next, tick);
                steps_taken += 1;
            } else {
                break;
            }
            self.waiting.pop_front();
            self.inputs_applied = next.number + 1;
        }
    }

    /// Whether the next input may move the square, after `steps_taken` steps in this tick.
    fn may_step(&self, is_due: bool, steps_taken: usize) -> bool {
        if steps_taken > 0 {
            return self.catch_up.allows_extra_step(steps_taken);
        }
        // A movement starts when it is due. It then keeps its pace, even if the schedule shifts.
        is_due || self.is_moving
    }

    fn count_step(&mut self, queued: QueuedInput, tick: Tick) {
        self.catch_up.count_step();
        if !self.is_moving {
            let arrived = queued.arrival.into();
            self.last_start = Some(MovementStart { number: queued.number, arrived, applied: tick });
        }
        self.is_moving = true;
    }

    fn ticks_overdue_at_front(&self) -> i64 {
        self.waiting.front().map_or(0, |oldest| self.schedule.ticks_overdue(oldest.number))
    }

    /// The size of the backlog. Idle inputs do not count, so each is tried on a copy of the body.
    fn count_backlog(&self, mut body: Body, step: &impl Fn(&mut Body, Input)) -> usize {
        let mut backlog = 0;
        for queued in &self.waiting {
            if self.schedule.ticks_overdue(queued.number) <= SLACK_TICKS {
                break;
            }
            let before = body;
            step(&mut body, queued.input);
            if !is_idle(queued.input, &before, &body) {
                backlog += 1;
            }
        }
        backlog
    }

    /// Queues the inputs that are new, and says whether there were any. Every message repeats all
    /// that the client has not yet seen acknowledged, so most of its inputs are known.
    pub fn receive(&mut self, now: Duration, inputs: &Inputs) -> bool {
        let first_new = self.inputs_received;
        let mut run_start = inputs.first_number;
        for &(input, ticks) in &inputs.runs {
            let run_end = run_start + u64::from(ticks);
            let new_numbers = run_start.max(first_new)..run_end;
            let room = MAX_PENDING_INPUTS - self.waiting.len();
            for number in new_numbers.take(room) {
                self.waiting.push_back(QueuedInput { number, input, arrival: now });
                self.schedule.note_arrival(number);
                self.inputs_received = number + 1;
            }
            run_start = run_end;
        }
        self.inputs_received > first_new
    }

    /// The acknowledgement that snapshots carry. A dropped input counts as applied, so that the
    /// client stops replaying it.
    pub fn inputs_applied(&self) -> u64 {
        self.inputs_applied
    }
}

/// Whether an input left the square where it was, as no key does, or a key against a wall.
fn is_idle(input: Input, before: &Body, after: &Body) -> bool {
    input.action.is_none() && after.pose() == before.pose() && after.speed == before.speed
}
