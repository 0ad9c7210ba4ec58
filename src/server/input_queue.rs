//! Turning one client's unevenly arriving inputs into one step a tick.
//!
//! An input's *lag* is the server's tick minus the input's number. The queue applies inputs at the
//! worst lag that they have recently arrived with, so jitter does not show. Three rules stop that
//! wait from growing into lasting input lag, or into extra speed:
//!
//! - an idle input costs no tick;
//! - a tick without movement earns credit, up to a bound, which a backlog may spend to catch up;
//! - a backlog beyond the credit is dropped.

use std::collections::VecDeque;

use crate::protocol::{Inputs, MOST_PENDING_INPUTS};
use crate::world::{Input, TICK_HZ, Tick};

/// The longest wait, in ticks, that evenness is worth.
const MOST_CUSHION: i64 = 10;
/// Being this many ticks late is cheaper than a visible hurry.
const SLACK: i64 = 4;
const MOST_CREDIT: usize = 90;
const MOST_STEPS_PER_TICK: usize = 3;
const LAG_MEMORY_SECONDS: usize = 3;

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
    waiting: VecDeque<(Tick, Input)>,
    next_to_receive: Tick,
    next_to_apply: Tick,
    /// The first input that has come since the last tick.
    first_arrival: Option<Tick>,
    lag_by_second: [Option<LagRange>; LAG_MEMORY_SECONDS],
    target_lag: i64,
    credit: usize,
    is_moving: bool,
    is_catching_up: bool,
}

impl InputQueue {
    /// Queues the inputs that are new, and says whether there were any.
    pub fn receive(&mut self, inputs: &Inputs) -> bool {
        let known = self.next_to_receive;
        let mut start = inputs.first.0;
        for &(input, ticks) in &inputs.runs {
            let end = start + u64::from(ticks);
            let room = MOST_PENDING_INPUTS - self.waiting.len();
            for number in (start.max(known.0)..end).take(room).map(Tick) {
                self.waiting.push_back((number, input));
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

    /// Hands this tick's inputs to `apply`: usually one.
    pub fn tick(&mut self, tick: Tick, mut apply: impl FnMut(Input)) {
        self.measure_lag(tick);
        self.credit = (self.credit + 1).min(MOST_CREDIT);
        let on_time = tick.0 as i64 - self.target_lag;
        let overdue = |number: Tick| on_time - number.0 as i64;

        let backlog = self.waiting.iter().take_while(|(number, _)| overdue(*number) > SLACK);
        let backlog = backlog.filter(|(_, input)| !input.is_idle()).count();
        let mut excess = backlog.saturating_sub(self.credit);
        self.is_catching_up |= backlog > 0;

        let mut steps = 0;
        while let Some(&(number, input)) = self.waiting.front() {
            self.is_catching_up &= overdue(number) >= 0;
            if input.is_idle() {
                self.is_moving = false;
                apply(input);
            } else if excess > 0 && input.action.is_none() {
                excess -= 1;
            } else {
                // A run starts on time, and then keeps its pace even if the target lag changes.
                let may_step = match steps {
                    0 => self.is_moving || overdue(number) >= 0,
                    _ => self.is_catching_up && self.credit > 0 && steps < MOST_STEPS_PER_TICK,
                };
                if !may_step {
                    break;
                }
                (steps, self.credit, self.is_moving) = (steps + 1, self.credit - 1, true);
                apply(input);
            }
            self.waiting.pop_front();
            self.next_to_apply = number.next();
        }
    }

    fn measure_lag(&mut self, tick: Tick) {
        let second = &mut self.lag_by_second[(tick.0 / TICK_HZ) as usize % LAG_MEMORY_SECONDS];
        if tick.0.is_multiple_of(TICK_HZ) {
            *second = None;
        }
        let Some(first) = self.first_arrival.take() else { return };
        let best = tick.since(self.next_to_receive) + 1;
        // An outage is too long to cushion, so it is no reason to wait afterward.
        let worst =
            Some(tick.since(first)).filter(|lag| lag - best <= MOST_CUSHION).unwrap_or(best);
        let seen = LagRange { best, worst };
        *second = Some(second.map_or(seen, |range| range.merge(seen)));

        let recent = self.lag_by_second.iter().flatten().fold(seen, |all, range| all.merge(*range));
        // Where lag varies, the worst seen so far is seldom the worst to come.
        let margin = i64::from(recent.worst - recent.best > 1);
        self.target_lag = (recent.worst + margin).min(recent.best + MOST_CUSHION);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Micros, Subscription};
    use crate::world::Arrows;

    /// Steps taken in each tick, when by that tick `received(tick)` inputs of a held key have come.
    fn steps_per_tick(ticks: u64, received: impl Fn(u64) -> u64) -> Vec<u64> {
        let mut queue = InputQueue::default();
        let run = |tick| {
            let first = queue.next_to_apply();
            let count = received(tick).saturating_sub(first.0) as u16;
            let subscription = Subscription { sync_hz: 20, truth: None };
            let runs = vec![(Arrows::RIGHT.into(), count)];
            queue.receive(&Inputs { subscription, sent: Micros(0), first, runs });
            let mut steps = 0;
            queue.tick(Tick(tick), |_| steps += 1);
            assert!(queue.waiting.len() <= MOST_PENDING_INPUTS);
            steps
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
            assert!(steps[200..].iter().sum::<u64>() <= 1000 + MOST_CREDIT as u64);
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
        assert!((80..=MOST_CREDIT as u64).contains(&extra), "{extra}");
        assert!(steps[500..].iter().all(|&steps| steps == 1));
    }
}
