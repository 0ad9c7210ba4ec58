//! One player's shots, each judged once and no faster than the gun reloads.
//!
//! A client repeats a shot until its verdict arrives. So verdicts are kept a while, and a repeat
//! gets the same one again.

use std::collections::VecDeque;
use std::time::Duration;

use crate::net::protocol::{MAX_PENDING_SHOTS, Outcome, Shot, Verdict};

/// Ten shots a second.
const RELOAD_TIME: Duration = Duration::from_millis(100);
/// Shots that were fired apart may arrive together, so this much reloading can be owed.
const MAX_RELOAD_OWED: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct ShotQueue {
    /// Those received since the last tick, in order.
    waiting: Vec<Shot>,
    /// Newest first.
    recent_verdicts: VecDeque<Verdict>,
    /// The number of the first shot that has not been judged.
    next_number: u32,
    /// When the gun will have reloaded for every shot so far.
    reloaded_at: Duration,
}

impl ShotQueue {
    /// Each message repeats all the shots that have no verdict, so the newest replaces the others.
    pub fn receive(&mut self, shots: &[Shot]) {
        let last_number = |shots: &[Shot]| shots.last().map(|shot| shot.number);
        if last_number(shots) >= last_number(&self.waiting) {
            shots.clone_into(&mut self.waiting);
        }
    }

    /// The verdict on each shot that was received since the last tick. `judge` sees only new ones.
    pub fn answer(
        &mut self,
        now: Duration,
        mut judge: impl FnMut(Shot) -> Verdict,
    ) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for shot in std::mem::take(&mut self.waiting) {
            let Shot { number, .. } = shot;
            let is_new = number >= self.next_number;
            if is_new {
                let refusal = Verdict { number, outcome: Outcome::TooSoon, target: None };
                let verdict = if self.try_to_fire(now) { judge(shot) } else { refusal };
                self.next_number = number.saturating_add(1);
                self.recent_verdicts.truncate(MAX_PENDING_SHOTS);
                self.recent_verdicts.push_front(verdict);
            }
            verdicts.extend(self.recent_verdicts.iter().find(|verdict| verdict.number == number));
        }
        verdicts
    }

    /// Counts one shot against the rate limit, or returns false if it is over the limit.
    fn try_to_fire(&mut self, now: Duration) -> bool {
        let reloaded_at = self.reloaded_at.max(now) + RELOAD_TIME;
        if reloaded_at > now + MAX_RELOAD_OWED {
            return false;
        }
        self.reloaded_at = reloaded_at;
        true
    }
}
