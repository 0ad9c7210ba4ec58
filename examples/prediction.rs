//! A runner who answers the keys at once, 100 ms from a server that knows of a wall.
//!
//! `cargo run --no-default-features --example prediction`

use std::collections::VecDeque;

use lerplab::smoothing::{Prediction, Rule, Seconds};

const TICK: Seconds = Seconds(1.0 / 60.0);
const TICKS_EACH_WAY: usize = 6;

/// The one rule that both sides run. The state is metres along a track, and the input a direction.
struct Running {
    wall: f32,
}

impl Rule for Running {
    type State = f32;
    type Input = f32;
    type Pose = f32;

    fn step(&self, metres: &mut f32, direction: &f32) {
        *metres = (*metres + direction * 0.1).min(self.wall);
    }

    fn pose(metres: &f32) -> f32 {
        *metres
    }
}

fn main() {
    let (server, mut on_server, mut inputs_applied) = (Running { wall: 4.0 }, 0.0, 0);
    let mut client = Prediction::new(Running { wall: f32::INFINITY }, 0.0);
    let mut up = VecDeque::from([None; TICKS_EACH_WAY]);
    let mut down = VecDeque::from([None; TICKS_EACH_WAY]);

    println!("time   key    drawn  server");
    for tick in 0..=120 {
        let now = TICK * f64::from(tick);
        let direction = if tick < 48 { 1.0 } else { 0.0 };
        up.push_back(Some((client.apply(direction), direction)));

        if let Some((number, direction)) = up.pop_front().flatten() {
            server.step(&mut on_server, &direction);
            inputs_applied = number + 1;
        }
        down.push_back(Some((now, on_server, inputs_applied)));

        let snapshot = down.pop_front().flatten();
        let correction =
            snapshot.and_then(|(time, state, applied)| client.reconcile(time, state, applied));
        let drawn = client.draw(TICK, 1.0);
        if tick % 6 == 0 {
            let key = if direction > 0.0 { "right" } else { "-" };
            let note = correction.map_or(String::new(), |found| {
                format!("  corrected by {:.1}", found.corrected - found.predicted)
            });
            println!("{:.1} s  {key:<5}  {drawn:5.2}  {on_server:6.2}{note}", now.0);
        }
    }
}
