//! Each recent input's trip to the server. The timeline of inputs is drawn from this.

use std::collections::VecDeque;

use crate::client::Event;
use crate::smoothing::Seconds;
use crate::world::{TICK, TICK_HZ};

/// Enough for the longest round trip that a link can be given.
const MAX_INPUTS: usize = 10 * TICK_HZ as usize;

#[derive(Clone, Copy)]
pub struct LoggedInput {
    /// Counted from 0.
    pub number: u64,
    /// When its keys were read, on the client's clock.
    pub read: Seconds,
    /// When the server applied it, on the server's clock. `None` until it has.
    pub applied: Option<Seconds>,
}

#[derive(Default)]
pub struct InputLog {
    /// In order. Those that have been applied come first.
    inputs: VecDeque<LoggedInput>,
}

impl InputLog {
    pub fn on_event(&mut self, event: &Event) {
        match *event {
            Event::InputRead { tick, number, .. } => {
                if self.inputs.len() == MAX_INPUTS {
                    self.inputs.pop_front();
                }
                let read = tick.time().into();
                self.inputs.push_back(LoggedInput { number, read, applied: None });
            }
            Event::Truth(truth, server_time) => {
                let waiting =
                    self.inputs.iter_mut().rev().take_while(|input| input.applied.is_none());
                for input in waiting.filter(|input| input.number < truth.inputs_applied) {
                    input.applied = Some(server_time);
                }
            }
            _ => {}
        }
    }

    pub fn newest_first(&self) -> impl Iterator<Item = LoggedInput> {
        self.inputs.iter().rev().copied()
    }

    /// The last input that a snapshot of this server time acknowledges.
    pub fn last_applied_by(&self, server_time: Seconds) -> Option<LoggedInput> {
        // Two times of one tick may differ by rounding.
        let latest = server_time + TICK * 0.5;
        self.newest_first().find(|input| input.applied.is_some_and(|applied| applied < latest))
    }
}
