//! Squares that lap and shuttle at the players' speed.

use glam::Vec2;

use super::{Body, SPEED, TICK_HZ};

const STEP: f32 = SPEED / TICK_HZ as f32;

pub fn bot_body(number: u16, tick: i64) -> Body {
    let place = |tick: i64| match number {
        1 => lap(Vec2::new(230.0, 140.0), 125, 65, tick),
        2 => shuttle(tick),
        _ => crowd_lap(number.into(), tick),
    };
    Body::arriving(place(tick - 1), place(tick))
}

/// Clockwise around a rectangle whose sides take `across` and `down` ticks. The speed never
/// changes, so any change in the drawn speed is the client's doing.
fn lap(top_left: Vec2, across: i64, down: i64, tick: i64) -> Vec2 {
    let phase = tick.rem_euclid(2 * (across + down));
    let run = |start: i64, length: i64| (phase - start).clamp(0, length) as f32;
    let x = run(0, across) - run(across + down, across);
    let y = run(across, down) - run(2 * across + down, down);
    top_left + Vec2::new(x, y) * STEP
}

/// A stop at one end and a sharp reversal at the other: the two things that a guess gets wrong.
fn shuttle(tick: i64) -> Vec2 {
    const RUN: i64 = 65;
    const REST: i64 = 37;
    let phase = tick.rem_euclid(2 * RUN + REST);
    let steps = phase.min(RUN) - (phase - RUN - REST).max(0);
    Vec2::new(350.0 + steps as f32 * STEP, 470.0)
}

/// Laps of many sizes and phases, spread over the field.
fn crowd_lap(number: i64, tick: i64) -> Vec2 {
    let top_left = Vec2::new((40 + number * 97 % 480) as f32, (40 + number * 53 % 220) as f32);
    lap(top_left, 40 + number * 13 % 61, 25 + number * 7 % 36, tick + number * 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(number: u16, tick: i64) -> [f32; 2] {
        bot_body(number, tick).position.units().into()
    }

    #[test]
    fn bot1_laps_clockwise() {
        let corners = [0, 125, 190, 315, 380].map(|tick| place(1, tick));
        let expected = [[230, 140], [730, 140], [730, 400], [230, 400], [230, 140]];
        assert_eq!(corners, expected.map(|corner| corner.map(|axis| axis as f32)));
    }

    #[test]
    fn bot2_runs_rests_and_returns() {
        let xs = [0, 65, 102, 103, 167, 168].map(|tick| place(2, tick)[0]);
        assert_eq!(xs, [350.0, 610.0, 610.0, 606.0, 350.0, 354.0]);
    }

    #[test]
    fn the_crowd_never_meets_a_wall() {
        for (number, tick) in (3..300).flat_map(|number| (1..330).map(move |tick| (number, tick))) {
            assert_eq!(bot_body(number, tick).velocity.units_per_second().length(), SPEED);
        }
    }
}
