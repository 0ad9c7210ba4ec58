//! Telling a corrupt time stamp from a clock that has really been set.

use super::Seconds;

/// A server's clock may run this far ahead of the client's between two snapshots. A link's delay
/// never falls by more at once.
pub const MOST_LEAP: Seconds = Seconds(5.0);
/// No packet is overtaken by this long.
pub const MOST_RELAPSE: Seconds = Seconds(20.0);
/// Corruption seldom agrees with itself twice, and five snapshots pass in a moment.
const WITNESSES: u8 = 5;

/// Stamps that were too far from the known time to believe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubt {
    last: Seconds,
    in_a_row: u8,
}

impl Doubt {
    /// Notes one more. True once several in a row agree, and so the known time is the wrong one.
    pub fn is_overruled_by(&mut self, stamp: Seconds) -> bool {
        if stamp != self.last {
            let follows = stamp > self.last && stamp - self.last < MOST_LEAP;
            *self = Self { last: stamp, in_a_row: if follows { self.in_a_row + 1 } else { 1 } };
        }
        self.in_a_row >= WITNESSES
    }
}
