//! The steps of the simulation.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::smoothing::Seconds;

pub const TICK_HZ: u64 = 60;
pub const TICK: Seconds = Seconds(1.0 / TICK_HZ as f64);

/// The instant `count / hz` seconds after the start. Whole-number arithmetic, so it never drifts.
pub fn nth_instant(count: u64, hz: u64) -> Duration {
    Duration::new(count / hz, (count % hz * 1_000_000_000 / hz) as u32)
}

/// A step of the simulation. 64 bits never wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    pub fn time(self) -> Duration {
        nth_instant(self.0, TICK_HZ)
    }

    /// The last tick at or before `time`.
    pub fn at(time: Duration) -> Self {
        // `time` rounds a tick's instant down, by less than a nanosecond.
        let nanos = (u64::from(time.subsec_nanos()) + 1) * TICK_HZ - 1;
        Self(time.as_secs() * TICK_HZ + nanos / 1_000_000_000)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn since(self, earlier: Self) -> i64 {
        self.0.wrapping_sub(earlier.0) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_and_their_instants_agree_even_after_years() {
        for tick in (0..200).chain(1 << 33..(1 << 33) + 200).map(Tick) {
            assert_eq!(Tick::at(tick.time()), tick);
            assert_eq!(Tick::at(tick.next().time() - Duration::from_nanos(1)), tick);
        }
    }
}
