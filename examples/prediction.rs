//! A runner who answers the keys at once, 100 ms from a server that knows of a wall.
//!
//! `cargo run --no-default-features --example prediction`

use std::collections::VecDeque;

use lerplab::smoothing::{InputQueue, Prediction, Rule, Seconds};

const TICK: Seconds = Seconds(1.0 / 60.0);
const TICKS_EACH_WAY: usize = 6;
const METRES_PER_TICK: f32 = 0.1;

/// The one rule that both sides run. The state is metres along a track, and the input a direction.
struct Running {
    wall: f32,
}

impl Rule for Running {
    type State = f32;
    type Input = f32;
    type Pose = f32;

    fn step(&self, metres: &mut f32, direction: &f32) {
        *metres = (*metres + direction * METRES_PER_TICK).min(self.wall);
    }

    fn pose(metres: &f32) -> f32 {
        *metres
    }
}

struct Input {
    number: u64,
    direction: f32,
}

struct Snapshot {
    time: Seconds,
    metres: f32,
    /// The acknowledgement: how many inputs `metres` includes.
    inputs_applied: u64,
}

/// One way of the link. Sends `message`, and returns the one that arrives in this tick.
fn carry<T>(in_flight: &mut VecDeque<T>, message: T) -> Option<T> {
    in_flight.push_back(message);
    if in_flight.len() > TICKS_EACH_WAY { in_flight.pop_front() } else { None }
}

fn main() {
    // The client does not know of the wall, so its prediction will run through it.
    let mut client = Prediction::new(Running { wall: f32::INFINITY }, 0.0);
    let server_rule = Running { wall: 4.0 };
    let mut server_metres = 0.0;
    let mut server_inputs = InputQueue::default();
    let mut uplink = VecDeque::new();
    let mut downlink = VecDeque::new();

    println!("time   key    drawn  server");
    for tick in 0..=120 {
        let now = TICK * tick as f64;

        // 1. The client applies the key at once, and sends it with its number.
        let is_key_down = tick < 48;
        let direction = if is_key_down { 1.0 } else { 0.0 };
        let number = client.apply(direction);

        // 2. The server queues the input that arrives, applies the one that is due, and sends a
        //    snapshot. With jitter, the queue is what keeps the steps even.
        if let Some(input) = carry(&mut uplink, Input { number, direction }) {
            server_inputs.receive(input.number, [input.direction]);
        }
        while let Some(direction) = server_inputs.pop(tick) {
            server_rule.step(&mut server_metres, &direction);
        }
        let inputs_applied = server_inputs.inputs_applied();
        let snapshot = Snapshot { time: now, metres: server_metres, inputs_applied };

        // 3. The client starts again from the snapshot that arrives, and replays its later inputs.
        let mut correction = None;
        if let Some(snapshot) = carry(&mut downlink, snapshot) {
            correction = client.reconcile(snapshot.time, snapshot.metres, snapshot.inputs_applied);
        }
        let drawn = client.draw(TICK, 1.0);

        if tick % 6 == 0 {
            let key = if is_key_down { "right" } else { "-" };
            print!("{:.1} s  {key:<5}  {drawn:5.2}  {server_metres:6.2}", now.0);
            if let Some(correction) = correction {
                print!("  corrected by {:.1}", correction.corrected - correction.predicted);
            }
            println!();
        }
    }
}
