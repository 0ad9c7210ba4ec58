//! The input queue: the server's jitter buffer for one client's inputs.
//!
//! **Idea.** The client makes one input a tick, and numbers them from 0. Jitter delivers them in
//! clumps. If the server applied each as it came, the player would stutter on everyone's screen. So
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
//! Only the *start* of a movement waits until it is due. From there on the player takes a step in
//! every tick that has an input, and an idle input, which moves nothing, never waits. So the wait
//! changes only during a rest, when nobody can see it change.
//!
//! **Price.** The wait adds to input lag. And after an outage many inputs are *overdue* at once,
//! which `catch_up.rs` deals with.

mod catch_up;
mod schedule;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use super::builders::builders;
use super::technique::DEFAULT_TICK;
use super::{Rejected, Seconds};
use catch_up::{CatchUp, SLACK_TICKS};
use schedule::Schedule;

/// No honest count of ticks or inputs gets this far, and differences below it cannot overflow.
pub const MAX_COUNT: u64 = 1 << 60;

/// How an [`InputQueue`] behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputQueueConfig {
    /// The length of the server's tick, 1/60 s by default.
    pub tick: Seconds,
    /// The longest that an input is made to wait for the sake of even movement. The default is
    /// 1/6 s: on a link with more jitter than that, some stutter is better than more lag.
    pub max_wait: Seconds,
    /// An outage of up to this long is made up in full. Of a longer one, the oldest inputs are
    /// dropped. It is also the most that a cheat can gain in one burst. The default is 1.5 s.
    pub max_catch_up: Seconds,
    /// The most inputs that wait at once. The default, 600, is all that a client keeps pending.
    pub capacity: usize,
}

builders!(InputQueueConfig {
    with_tick(tick: Seconds),
    with_max_wait(max_wait: Seconds),
    with_max_catch_up(max_catch_up: Seconds),
    with_capacity(capacity: usize),
});

impl InputQueueConfig {
    /// The nearest whole number of ticks, and at least one.
    fn ticks_in(&self, time: Seconds) -> u32 {
        ((time / self.tick).round() as u32).max(1)
    }
}

impl Default for InputQueueConfig {
    fn default() -> Self {
        Self {
            tick: DEFAULT_TICK,
            max_wait: Seconds(1.0 / 6.0),
            max_catch_up: Seconds(1.5),
            capacity: 600,
        }
    }
}

/// What an [`InputQueue`] may do with an input. See [`InputQueue::pop_with`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// It would change nothing, as no key does for a player at rest. It never waits, and does not
    /// count toward the speed limit, so it must not even run a timer.
    Idle,
    /// It takes a tick, and may be dropped after a long outage.
    Ordinary,
    /// It takes a tick, and is never dropped.
    Essential,
}

/// The server's half of prediction: it turns one client's inputs, however they arrive, into one
/// for each tick. Keep one for each client.
///
/// Each input comes out once and in order. After an outage the queue hands out up to three a tick,
/// until no lag is left. A client that sends too fast gains no lasting speed.
///
/// ```
/// use lerplab::smoothing::InputQueue;
///
/// let mut queue = InputQueue::default();
/// queue.receive(0, ["left", "left"]);
/// // The client repeats what has not been acknowledged.
/// queue.receive(0, ["left", "left", "jump"]);
///
/// let mut applied = Vec::new();
/// for tick in 0..10 {
///     while let Some(input) = queue.pop(tick) {
///         applied.push(input);
///     }
/// }
/// assert_eq!(applied, ["left", "left", "jump"]);
/// // This goes in the snapshot, for `Prediction::reconcile`.
/// assert_eq!(queue.inputs_applied(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct InputQueue<I> {
    /// It may be changed at any time. An impossible one is counted as rejected, and
    /// gives way to the default.
    pub config: InputQueueConfig,
    /// By number.
    waiting: BTreeMap<u64, I>,
    inputs_applied: u64,
    /// The last numbers that were passed over, because they had not arrived in time.
    missed: Range<u64>,
    schedule: Schedule,
    catch_up: CatchUp,
    /// The tick of the last `pop`.
    tick: Option<u64>,
    steps_this_tick: usize,
    /// Whether the last input that was handed out was not idle.
    is_moving: bool,
    rejected: Rejected,
}

impl<I> Default for InputQueue<I> {
    fn default() -> Self {
        Self::new(InputQueueConfig::default())
    }
}

impl<I> InputQueue<I> {
    /// An empty queue.
    pub fn new(config: InputQueueConfig) -> Self {
        Self {
            config,
            waiting: BTreeMap::new(),
            inputs_applied: 0,
            missed: 0..0,
            schedule: Schedule::default(),
            catch_up: CatchUp::default(),
            tick: None,
            steps_this_tick: 0,
            is_moving: false,
            rejected: Rejected::default(),
        }
    }

    /// Takes a message's inputs, numbered on from `first_number`, and says whether any was new.
    /// Repeats are ignored. So is what does not fit, until the client sends it again.
    pub fn receive(&mut self, first_number: u64, inputs: impl IntoIterator<Item = I>) -> bool {
        let count_before = self.waiting.len();
        for (number, input) in (first_number..MAX_COUNT).zip(inputs) {
            if self.waiting.len() >= self.config.capacity {
                break;
            }
            if number >= self.inputs_applied && !self.waiting.contains_key(&number) {
                self.waiting.insert(number, input);
                self.schedule.note_arrival(number);
            } else if self.missed.contains(&number) {
                // It is too late to apply, but it shows how long the next one should be waited for.
                self.missed = 0..0;
                self.schedule.note_arrival(number);
            }
        }
        self.waiting.len() > count_before
    }

    /// The next input to apply in the server's tick number `tick`. In every tick, call it until it
    /// gives `None`.
    ///
    /// If a tick gets no input, leave the player as it is. The server then takes exactly the steps
    /// that the client predicted.
    pub fn pop(&mut self, tick: u64) -> Option<I> {
        self.pop_with(tick, |_| InputKind::Ordinary)
    }

    /// Like [`pop`](Self::pop), for a game that can tell its inputs apart. With idle ones, every
    /// rest clears the queue, so there is less lag and any catching up goes unseen.
    pub fn pop_with(&mut self, tick: u64, kind_of: impl Fn(&I) -> InputKind) -> Option<I> {
        if self.tick != Some(tick) {
            self.begin_tick(tick, &kind_of);
        }
        loop {
            let (&number, input) = self.waiting.first_key_value()?;
            let kind = kind_of(input);
            let is_due = self.schedule.ticks_overdue(number) >= 0;
            if !is_due {
                self.catch_up.stop_hurrying();
            }

            if kind == InputKind::Idle {
                // Nobody can see when an idle input is applied, so it never waits.
                self.is_moving = false;
                return self.take_front();
            } else if kind == InputKind::Ordinary && self.catch_up.should_drop() {
                self.catch_up.count_drop();
                self.take_front();
            } else if self.may_step(number, is_due) {
                self.catch_up.count_step();
                self.steps_this_tick += 1;
                self.is_moving = true;
                return self.take_front();
            } else {
                return None;
            }
        }
    }

    /// The acknowledgement to send in each snapshot. A dropped input counts as applied, so that the
    /// client stops replaying it.
    pub fn inputs_applied(&self) -> u64 {
        self.inputs_applied
    }

    /// How many inputs are waiting. Each is a tick of input lag.
    pub fn depth(&self) -> usize {
        self.waiting.len()
    }

    /// The configs that it has ignored as faulty.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }

    fn begin_tick(&mut self, tick: u64, kind_of: impl Fn(&I) -> InputKind) {
        let config = &mut self.config;
        self.rejected.check(&[config.tick, config.max_wait, config.max_catch_up], config);
        self.tick = Some(tick);
        self.steps_this_tick = 0;

        // 1. Work out which input is due in this tick.
        self.schedule.advance_to(tick % MAX_COUNT, &self.config);

        // 2. If the queue has fallen behind, decide how to catch up. Usually it has not.
        let ticks_overdue = |&number| self.schedule.ticks_overdue(number);
        let overdue =
            self.waiting.iter().take_while(|(number, _)| ticks_overdue(*number) > SLACK_TICKS);
        let backlog = overdue.filter(|(_, input)| kind_of(input) != InputKind::Idle).count();
        let ticks_overdue_at_front = self.waiting.keys().next().map_or(0, ticks_overdue);
        self.catch_up.begin_tick(ticks_overdue_at_front, backlog, &self.config);
    }

    /// Whether the input at the front may move the player in this tick.
    fn may_step(&self, number: u64, is_due: bool) -> bool {
        if self.steps_this_tick > 0 {
            return self.catch_up.allows_extra_step(self.steps_this_tick);
        }
        // A movement starts when it is due. It then keeps its pace, even if the schedule shifts.
        // After a missing input it waits too, in case that one was only overtaken.
        let continues_movement = self.is_moving && number == self.inputs_applied;
        is_due || continues_movement
    }

    fn take_front(&mut self) -> Option<I> {
        let (number, input) = self.waiting.pop_first()?;
        if number > self.inputs_applied {
            self.missed = self.inputs_applied..number;
        }
        self.inputs_applied = number + 1;
        Some(input)
    }
}
