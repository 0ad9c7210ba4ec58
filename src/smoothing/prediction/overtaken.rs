//! Recovering when the server's count of inputs has overtaken the client's.
//!
//! Some servers repeat the last input when the next is missing, and count it. If the client then
//! hitches, the server has "applied" inputs that were never made. The client must take the server's
//! state and count. It must also skip a round trip's worth of numbers, or each of its inputs would
//! arrive after its turn had passed.

use crate::smoothing::Seconds;
use crate::smoothing::input_queue::MAX_COUNT;

/// Ten seconds of ticks at 60 Hz. Two counts that are further apart do not confirm each other.
const MAX_COUNT_STEP: u64 = 600;
/// A second of ticks at 60 Hz. More pending inputs than this come from an outage, not a round trip.
const MAX_LEAD: u64 = 60;

#[derive(Clone, Debug, Default)]
pub struct Overtaking {
    /// The last snapshot, if its count was ahead of the client's.
    last_claim: Option<Claim>,
    /// The most inputs that have been pending after a snapshot: a round trip, in ticks.
    lead: u64,
    numbers_to_skip: u64,
}

#[derive(Clone, Copy, Debug)]
struct Claim {
    time: Seconds,
    inputs_applied: u64,
}

impl Overtaking {
    /// Notes a count that is ahead. One alone may be corrupt, so this is true only if the snapshot
    /// before it agreed.
    pub fn confirms(&mut self, time: Seconds, inputs_applied: u64) -> bool {
        let Some(last) = self.last_claim.replace(Claim { time, inputs_applied }) else {
            return false;
        };
        let Some(rise) = inputs_applied.checked_sub(last.inputs_applied) else { return false };
        let follows_last = time > last.time && rise <= MAX_COUNT_STEP;
        let is_confirmed = follows_last && inputs_applied < MAX_COUNT;
        if is_confirmed {
            // By now the count may have risen by as much again. One that has stopped rising is
            // waiting for that very number.
            self.numbers_to_skip = if rise > 0 { self.lead + rise.min(MAX_LEAD) } else { 0 };
        }
        is_confirmed
    }

    /// Notes a snapshot whose count is not ahead, and that left so many inputs pending.
    pub fn note_ordinary_snapshot(&mut self, pending: u64) {
        self.last_claim = None;
        self.lead = self.lead.max(pending).min(MAX_LEAD);
        self.numbers_to_skip = 0;
    }

    /// How many numbers to skip before the next input. Nearly always none.
    pub fn take_numbers_to_skip(&mut self) -> u64 {
        std::mem::take(&mut self.numbers_to_skip)
    }
}
