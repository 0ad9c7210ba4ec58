//! Turning one client's unevenly arriving inputs into one step a tick.
//!
//! An input's *lag* is the server's tick minus the input's number. The queue applies inputs at the
//! worst lag that they have recently arrived with, so jitter does not show. Four rules stop that
//! wait from growing into lasting input lag, or into extra speed:
//!
//! - an input that changes nothing costs no tick;
//! - a tick without movement earns credit, up to a bound, which a backlog may spend to catch up;
//! - a small backlog that lasts, as behind a car that never rests, gets one extra step at a time;
//! - a backlog beyond the credit is dropped.

use std::collections::VecDeque;

use std::time::Duration;

use crate::net::protocol::{Inputs, MAX_PENDING_INPUTS, MovementStart};
use crate::world::{Body, Input, Tick};

/// The longest wait, in ticks, that evenness is worth.
const MAX_CUSHION: i64 = 10;
/// Being this many ticks late is cheaper than a visible hurry.
const SLACK: i64 = 4;
const MAX_CREDIT: usize = 90;
const MAX_STEPS_PER_TICK: usize = 3;
/// Three seconds of lag are remembered, in quarters.
const PERIOD_TICKS: u64 = 15;
const PERIODS: usize = 12;
/// How many ticks a small backlog must last to be worth an extra step.
const PATIENCE: u32 = 120;
/// A client with nothing dropped earns a step every so many ticks, which covers a clock 0.3 % fast.
const DRIFT_TICKS: u32 = 300;

#[derive(Clone, Copy)]
struct LagRange {
    best: i64,
    worst: i64,
}

impl LagRange {
    fn merge(self, other: Self) -> Self {
        Self { best: self.best.min(other.best), worst: self.worst.max(other.worst) }
    }
}

#[derive(Default)]
pub struct InputQueue {
    /// Each with its number and its arrival.
    waiting: VecDeque<(Tick, Input, Duration)>,
    next_to_receive: Tick,
    next_to_apply: Tick,
    /// The first input that has come since the last tick.
    first_arrival: Option<Tick>,
    lag_by_period: [Option<LagRange>; PERIODS],
    target_lag: i64,
    credit: usize,
    is_moving: bool,
    is_catching_up: bool,
    ticks_behind: u32,
    ticks_without_drops: u32,
    pub last_start: Option<MovementStart>,
}

impl InputQueue {
    /// Queues the inputs that are new, and says whether there were any.
    pub fn receive(&mut self, now: Duration, inputs: &Inputs) -> bool {
        let known = self.next_to_receive;
        let mut start = inputs.first.0;
        for &(input, ticks) in &inputs.runs {
            let end = start + u64::from(ticks);
            let room = MAX_PENDING_INPUTS - self.waiting.len();
            for number in (start.max(known.0)..end).take(room).map(Tick) {
                self.waiting.push_back((number, input, now));
                self.first_arrival.get_or_insert(number);
                self.next_to_receive = number.next();
            }
            start = end;
        }
        self.next_to_receive > known
    }

    pub fn next_to_apply(&self) -> Tick {
        self.next_to_apply
    }

    /// Runs this tick's inputs, usually one, on `body`.
    pub fn tick(&mut self, tick: Tick, body: &mut Body, step: impl Fn(&mut Body, Input)) {
        self.measure_lag(tick);
        self.ticks_without_drops = (self.ticks_without_drops + 1) % DRIFT_TICKS;
        self.credit =
            (self.credit + 1 + usize::from(self.ticks_without_drops == 0)).min(MAX_CREDIT);
        let on_time = tick.0 as i64 - self.target_lag;
        let overdue = |number: Tick| on_time - number.0 as i64;
        // Says whether the input costs a tick.
        let moves = |body: &mut Body, input: Input| {
            let before = (body.pose(), body.speed);
            step(body, input);
            input.action.is_some() || (body.pose(), body.speed) != before
        };

        let is_behind = self.waiting.front().is_some_and(|&(number, ..)| overdue(number) > 1);
        self.ticks_behind = if is_behind { self.ticks_behind % PATIENCE + 1 } else { 0 };
        let backlog = self.waiting.iter().take_while(|&&(number, ..)| overdue(number) > SLACK);
        let backlog = backlog
            .scan(*body, |body, &(_, input, _)| Some(usize::from(moves(body, input))))
            .sum::<usize>();
        // Once some must go, the slack goes too, since no credit will be left to make it up.
        let mut excess =
            if backlog > self.credit { backlog - self.credit + SLACK as usize } else { 0 };
        self.is_catching_up |= backlog > 0;

        let mut steps = 0;
        while let Some(&(number, input, arrived)) = self.waiting.front() {
            self.is_catching_up &= overdue(number) >= 0;
            let mut after = *body;
            if !moves(&mut after, input) {
                (*body, self.is_moving) = (after, false);
            } else if excess > 0 && input.action.is_none() {
                (excess, self.ticks_without_drops) = (excess - 1, 0);
            } else {
                // A run starts on time, and then keeps its pace even if the target lag changes.
                let may_step = match steps {
                    0 => self.is_moving || overdue(number) >= 0,
                    1 if self.ticks_behind == PATIENCE => self.credit > 0,
                    _ => self.is_catching_up && self.credit > 0 && steps < MAX_STEPS_PER_TICK,
                };
                if !may_step {
                    break;
                }
                if !self.is_moving {
                    self.last_start =
                        Some(MovementStart { number, arrived: arrived.into(), applied: tick });
                }
                (*body, steps, self.credit, self.is_moving) =
                    (after, steps + 1, self.credit - 1, true);
            }
            self.waiting.pop_front();
            self.next_to_apply = number.next();
        }
    }

    fn measure_lag(&mut self, tick: Tick) {
        let period = &mut self.lag_by_period[(tick.0 / PERIOD_TICKS) as usize % PERIODS];
        if tick.0.is_multiple_of(PERIOD_TICKS) {
            *period = None;
        }
        let Some(first) = self.first_arrival.take() else { return };
        let best = tick.since(self.next_to_receive) + 1;
        // An outage is too long to cushion, so it is no reason to wait afterward.
        let worst = Some(tick.since(first)).filter(|lag| lag - best <= MAX_CUSHION).unwrap_or(best);
        let seen = LagRange { best, worst };
        *period = Some(period.map_or(seen, |range| range.merge(seen)));

        let periods = || self.lag_by_period.iter().flatten();
        let mut recent = periods().fold(seen, |all, range| all.merge(*range));
        // One hitch is not jitter, so a worst that stands far above all the others is passed over.
        let next_worst =
            periods().map(|range| range.worst).filter(|&worst| worst < recent.worst).max();
        if let Some(next_worst) = next_worst.filter(|&next| recent.worst - next > 1)
            && periods().filter(|range| range.worst == recent.worst).count() == 1
        {
            recent.worst = next_worst;
        }
        // Where lag varies, the worst seen so far is seldom the worst to come.
        let margin = i64::from(recent.worst - recent.best > 1);
        self.target_lag = (recent.worst + margin).min(recent.best + MAX_CUSHION);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::protocol::{Micros, Subscription};
    use crate::world::{Arrows, Position};

    /// Steps taken in each tick, when by that tick `received(tick)` inputs of a held key have come.
    fn steps_per_tick(ticks: u64, received: impl Fn(u64) -> u64) -> Vec<u64> {
        let mut queue = InputQueue::default();
        let run = |tick| {
            let first = queue.next_to_apply();
            let count = received(tick).saturating_sub(first.0) as u16;
            let subscription = Subscription { sync_hz: 20, truth: None };
            let runs = vec![(Arrows::RIGHT.into(), count)];
            queue.receive(
                Duration::ZERO,
                &Inputs { subscription, sent: Micros(0), first, runs, shots: Vec::new() },
            );
            let mut counter = Body::at(Position::centre());
            queue.tick(Tick(tick), &mut counter, |counter, _| counter.speed += 1);
            assert!(queue.waiting.len() <= MAX_PENDING_INPUTS);
            counter.speed as u64
        };
        (0..ticks).map(run).collect()
    }

    #[test]
    fn inputs_that_come_in_clumps_are_applied_one_a_tick() {
        let steps = steps_per_tick(600, |tick| tick / 4 * 4);
        assert!(steps[10..].iter().all(|&steps| steps == 1), "{steps:?}");
    }

    #[test]
    fn sending_too_fast_gains_no_lasting_speed() {
        for factor in [2, 5, 50] {
            let steps = steps_per_tick(1200, |tick| tick.saturating_sub(200) * factor);
            assert!(steps[200..].iter().sum::<u64>() <= 1000 + MAX_CREDIT as u64);
            assert!(steps[400..].iter().all(|&steps| steps == 1));
        }
    }

    #[test]
    fn a_short_outage_is_made_up_in_full() {
        let steps = steps_per_tick(400, |tick| if (200..260).contains(&tick) { 199 } else { tick });
        assert_eq!(steps.iter().sum::<u64>(), 399);
    }

    #[test]
    fn a_long_outage_is_made_up_only_to_the_bound() {
        let steps = steps_per_tick(600, |tick| if (200..440).contains(&tick) { 199 } else { tick });
        let extra = steps[440..].iter().sum::<u64>() - 160;
        assert!((80..=MAX_CREDIT as u64).contains(&extra), "{extra}");
        assert!(steps[500..].iter().all(|&steps| steps == 1));
    }
}
