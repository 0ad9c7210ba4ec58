//! Ticks: the fixed steps of time in which the server and the prediction both move the world.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::smoothing::Seconds;

pub const TICK_HZ: u64 = 60;
/// The length of one tick.
pub const TICK: Seconds = Seconds(1.0 / TICK_HZ as f64);

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// The instant `count / hz` seconds after the start, rounded down to a nanosecond. It is worked out
/// in whole numbers, so it never drifts.
pub fn nth_instant(count: u64, hz: u64) -> Duration {
    let seconds = count / hz;
    let nanos = count % hz * NANOS_PER_SECOND / hz;
    Duration::new(seconds, nanos as u32)
}

/// A tick's number, from 0 at the start. 64 bits never wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// When it begins.
    pub fn time(self) -> Duration {
        nth_instant(self.0, TICK_HZ)
    }

    /// The last tick that begins at or before `time`.
    pub fn at(time: Duration) -> Self {
        // A tick's instant is rounded down, so every tick before the next nanosecond has begun.
        let next_nanosecond = u64::from(time.subsec_nanos()) + 1;
        let ticks_into_second = (next_nanosecond * TICK_HZ - 1) / NANOS_PER_SECOND;
        Self(time.as_secs() * TICK_HZ + ticks_into_second)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The ticks from `earlier` to this one. It is negative if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> i64 {
        self.0.wrapping_sub(earlier.0) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_and_their_instants_agree_even_after_years() {
        let years_later = 1 << 33;
        for tick in (0..200).chain(years_later..years_later + 200).map(Tick) {
            assert_eq!(Tick::at(tick.time()), tick);
            assert_eq!(Tick::at(tick.next().time() - Duration::from_nanos(1)), tick);
        }
    }
}
