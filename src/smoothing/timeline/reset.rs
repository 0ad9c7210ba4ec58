//! Telling a stray stamp from a clock that has been set to a new time.
//!
//! A corrupt stamp stands alone, and a reordered snapshot is soon followed by a newer one. Once a
//! clock has been set, every stamp is out of line with the old ones, and in line with the last.

use super::stamps::{MAX_FORWARD_JUMP, Snapshot};
use crate::smoothing::Seconds;

/// Strays must agree for this long on both clocks. That is four snapshots at 20 Hz and two at 5 Hz.
const TIME_TO_CONFIRM: Seconds = Seconds(0.14);

/// Strays in a row that agree with each other.
#[derive(Clone, Copy, Debug)]
pub struct Strays {
    first: Snapshot,
    last_time: Seconds,
}

impl Strays {
    pub fn new(first: Snapshot) -> Self {
        Self { first, last_time: first.time }
    }

    /// Takes one more. Returns true once they show that a clock was set.
    pub fn confirm_reset(&mut self, stray: Snapshot) -> bool {
        let is_in_line = (Seconds::ZERO..MAX_FORWARD_JUMP).contains(&(stray.time - self.last_time));
        if !is_in_line {
            self.first = stray;
        }
        self.last_time = stray.time;
        (stray.time - self.first.time).min(stray.arrival - self.first.arrival) > TIME_TO_CONFIRM
    }
}
