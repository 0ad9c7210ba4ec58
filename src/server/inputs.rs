//! One client's inputs, on their way through the library's `InputQueue` to its square.

use std::iter::repeat_n;
use std::time::Duration;

use crate::net::protocol::{Inputs, MAX_CAUGHT_UP_INPUTS, MAX_PENDING_INPUTS, MovementStart};
use crate::smoothing::{InputKind, InputQueue, InputQueueConfig};
use crate::world::{Body, Input, TICK, Tick};

pub struct PlayerInputs {
    queue: InputQueue<ArrivedInput>,
    /// Whether the last input that was applied moved the square.
    is_moving: bool,
    /// The input that last set the square moving, for measuring input lag.
    pub last_start: Option<MovementStart>,
}

#[derive(Clone, Copy)]
struct ArrivedInput {
    input: Input,
    arrival: Duration,
}

impl Default for PlayerInputs {
    fn default() -> Self {
        let config = InputQueueConfig::default()
            .with_tick(TICK)
            .with_max_catch_up(TICK * MAX_CAUGHT_UP_INPUTS as f64)
            .with_capacity(MAX_PENDING_INPUTS);
        Self { queue: InputQueue::new(config), is_moving: false, last_start: None }
    }
}

impl PlayerInputs {
    /// Queues the inputs that are new, and says whether there were any.
    pub fn receive(&mut self, now: Duration, message: &Inputs) -> bool {
        let inputs = message.runs.iter().flat_map(|&(input, ticks)| repeat_n(input, ticks.into()));
        let arrived = inputs.map(|input| ArrivedInput { input, arrival: now });
        self.queue.receive(message.first_number, arrived)
    }

    /// Runs this tick's inputs, usually one, on `body`. `step` is the movement rule.
    pub fn apply(&mut self, tick: Tick, body: &mut Body, step: impl Fn(&mut Body, Input)) {
        while let Some(ArrivedInput { input, arrival }) =
            self.queue.pop_with(tick.0, |next| kind_of(next.input, *body, &step))
        {
            let moves = kind_of(input, *body, &step) != InputKind::Idle;
            if moves && !self.is_moving {
                let number = self.inputs_applied() - 1;
                let arrived = arrival.into();
                self.last_start = Some(MovementStart { number, arrived, applied: tick });
            }
            self.is_moving = moves;
            step(body, input);
        }
    }

    /// The acknowledgement that snapshots carry.
    pub fn inputs_applied(&self) -> u64 {
        self.queue.inputs_applied()
    }
}

/// An input is idle if it would leave the square where it is, as no key does, or a key against a
/// wall. An action, such as a reset, must never be dropped.
fn kind_of(input: Input, body: Body, step: impl Fn(&mut Body, Input)) -> InputKind {
    if input.action.is_some() {
        return InputKind::Essential;
    }
    let mut after = body;
    step(&mut after, input);
    let is_unmoved = after.pose() == body.pose() && after.speed == body.speed;
    if is_unmoved { InputKind::Idle } else { InputKind::Ordinary }
}
