//! Numbering inputs, and repeating them until the server has applied them.

use std::collections::VecDeque;
use std::time::Duration;

use crate::protocol::{Inputs, MOST_INPUT_RUNS, MOST_PENDING_INPUTS, Subscription};
use crate::world::{Input, TICK_HZ, Tick};

/// After a long frame, only its last second counts as played. The rest was idle.
const MOST_CATCH_UP: u64 = TICK_HZ;

/// Input n covers the time from tick n to tick n + 1, and is read as soon as that time has begun.
/// So a key moves the square in the very frame that sees it.
pub struct InputLog {
    pending: VecDeque<Input>,
    next: Tick,
}

fn ticks_begun(now: Duration) -> Tick {
    now.checked_sub(Duration::from_nanos(1)).map_or(Tick(0), |before| Tick::at(before).next())
}

impl InputLog {
    pub fn new(now: Duration) -> Self {
        Self { pending: VecDeque::new(), next: ticks_begun(now) }
    }

    /// Reads and keeps the next input, if its tick has begun.
    pub fn sample(
        &mut self,
        now: Duration,
        controls: &mut impl FnMut(Tick) -> Input,
    ) -> Option<(Tick, Input)> {
        let due = ticks_begun(now).0.checked_sub(self.next.0).filter(|&due| due > 0)?;
        let missed = due.saturating_sub(MOST_CATCH_UP);
        let idle =
            std::iter::repeat_n(Input::default(), missed.min(MOST_PENDING_INPUTS as u64) as usize);
        let tick = Tick(self.next.0 + missed);
        let input = controls(tick);
        self.pending.extend(idle.chain([input]));
        self.pending.drain(..self.pending.len().saturating_sub(MOST_PENDING_INPUTS));
        self.next = tick.next();
        Some((tick, input))
    }

    pub fn acknowledge(&mut self, next_input: Tick) {
        let applied = next_input.0.saturating_sub(self.first().0).min(self.pending.len() as u64);
        self.pending.drain(..applied as usize);
    }

    /// The inputs that no snapshot has included yet, oldest first.
    pub fn pending(&self) -> impl ExactSizeIterator<Item = Input> {
        self.pending.iter().copied()
    }

    /// How much of the newest input's tick has passed, from 0 to 1.
    pub fn progress(&self, now: Duration) -> f32 {
        1.0 - self.next.time().saturating_sub(now).as_secs_f32() * TICK_HZ as f32
    }

    pub fn packet(&self, now: Duration, subscription: Subscription) -> Inputs {
        let mut runs: Vec<(Input, u16)> = Vec::new();
        for input in self.pending() {
            match runs.last_mut() {
                Some((last, ticks)) if *last == input => *ticks += 1,
                _ => runs.push((input, 1)),
            }
        }
        runs.truncate(MOST_INPUT_RUNS);
        Inputs { subscription, sent: now.into(), first: self.first(), runs }
    }

    fn first(&self) -> Tick {
        Tick(self.next.0 - self.pending.len() as u64)
    }
}
