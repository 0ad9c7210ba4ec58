//! When each input is due: late enough that jitter does not show, and no later.
//!
//! An input's *offset* is the server's tick when it arrives, minus the input's number. That includes
//! the tick at which the client joined, so only its changes mean anything: they are the jitter.
//!
//! **Formula.** Input n is due at tick n + the largest offset of the last three seconds. So the
//! slowest input is just in time, and the others wait. Outages and lone hitches are left out, a
//! tick is added if there is jitter, and the wait is capped.

use super::InputQueueConfig;
use crate::smoothing::Seconds;

/// Offsets are remembered in twelve periods of a quarter of a second.
const PERIODS: usize = 12;
const PERIOD: Seconds = Seconds(0.25);

/// The offsets of the fastest and the slowest of some inputs, in ticks.
#[derive(Clone, Copy, Debug)]
struct Offsets {
    min: i64,
    max: i64,
}

impl Offsets {
    fn merge(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn spread(self) -> i64 {
        self.max - self.min
    }
}

fn offset(tick: u64, input_number: u64) -> i64 {
    tick as i64 - input_number as i64
}

/// The numbers of the inputs that have arrived since the last tick.
#[derive(Clone, Copy, Debug)]
struct Arrivals {
    oldest: u64,
    newest: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    tick: u64,
    /// Input n is due at tick n + this.
    due_offset: i64,
    arrivals: Option<Arrivals>,
    /// A ring. `None` is a period in which nothing arrived.
    periods: [Option<Offsets>; PERIODS],
}

impl Schedule {
    /// 0 for the input that is due in this tick, and negative for one that is early.
    pub fn ticks_overdue(&self, number: u64) -> i64 {
        offset(self.tick, number) - self.due_offset
    }

    /// Call for each new input.
    pub fn note_arrival(&mut self, number: u64) {
        let arrivals = self.arrivals.get_or_insert(Arrivals { oldest: number, newest: number });
        arrivals.oldest = arrivals.oldest.min(number);
        arrivals.newest = arrivals.newest.max(number);
    }

    /// Call at the start of each tick. It learns from the inputs that came since the last.
    pub fn advance_to(&mut self, tick: u64, config: &InputQueueConfig) {
        let max_wait_ticks = i64::from(config.ticks_in(config.max_wait));
        let ticks_per_period = u64::from(config.ticks_in(PERIOD));
        let period_number = tick / ticks_per_period;
        let period = &mut self.periods[period_number as usize % PERIODS];
        if period_number != self.tick / ticks_per_period {
            *period = None;
        }
        self.tick = tick;
        let Some(arrivals) = self.arrivals.take() else { return };

        let mut offsets =
            Offsets { min: offset(tick, arrivals.newest), max: offset(tick, arrivals.oldest) };
        // No wait could hide an outage, so an outage is no reason to wait afterward.
        if offsets.spread() > max_wait_ticks {
            offsets.max = offsets.min;
        }
        *period = Some(period.map_or(offsets, |earlier| earlier.merge(offsets)));

        let recent = self.merged_without(None).unwrap_or(offsets);
        let usual = self.without_hitch(recent);
        // With jitter, the slowest input so far is seldom the slowest to come. A spread of one tick
        // is no jitter: it comes of two clocks that tick at nearly the same instant.
        let margin = i64::from(usual.spread() > 1);
        self.due_offset = (usual.max + margin).min(usual.min + max_wait_ticks);
    }

    /// One hitch is not jitter. It makes inputs seem late if it is the client's, and early if it is
    /// the server's. So a period is left out if it alone makes the offsets much wider.
    fn without_hitch(&self, recent: Offsets) -> Offsets {
        let without_one = (0..PERIODS).filter_map(|index| self.merged_without(Some(index)));
        match without_one.min_by_key(|offsets| offsets.spread()) {
            Some(calm) if recent.spread() - calm.spread() > 1 => calm,
            _ => recent,
        }
    }

    fn merged_without(&self, left_out: Option<usize>) -> Option<Offsets> {
        let kept = (0..PERIODS).filter(|&index| Some(index) != left_out);
        kept.filter_map(|index| self.periods[index]).reduce(Offsets::merge)
    }
}
