//! The bots: squares that follow fixed routes at the players' speed.

use glam::Vec2;

use super::body::Body;
use super::movement::SPEED;
use super::tick::TICK_HZ;

const UNITS_PER_TICK: f32 = SPEED / TICK_HZ as f32;

const BOT1_LAP: Lap =
    Lap { top_left: Vec2::new(230.0, 140.0), ticks_across: 125, ticks_down: 65, head_start: 0 };

/// Bots are numbered from 1.
pub fn bot_body(number: u16, tick: i64) -> Body {
    Body::after_moving(bot_position(number, tick - 1), bot_position(number, tick))
}

fn bot_position(number: u16, tick: i64) -> Vec2 {
    match number {
        1 => BOT1_LAP.position(tick),
        2 => shuttle_position(tick),
        _ => Lap::for_crowd(number.into()).position(tick),
    }
}

/// A route clockwise around a rectangle. The speed never changes, so any change in the drawn speed
/// is the client's doing.
struct Lap {
    top_left: Vec2,
    ticks_across: i64,
    ticks_down: i64,
    /// How many ticks into the lap it is at tick 0.
    head_start: i64,
}

impl Lap {
    /// Laps of many sizes and phases. The numbers are arbitrary: they scatter the laps over the
    /// field, and keep each clear of the walls.
    fn for_crowd(number: i64) -> Self {
        let left = 40 + number * 97 % 480;
        let top = 40 + number * 53 % 220;
        Self {
            top_left: Vec2::new(left as f32, top as f32),
            ticks_across: 40 + number * 13 % 61,
            ticks_down: 25 + number * 7 % 36,
            head_start: number * 31,
        }
    }

    fn position(&self, tick: i64) -> Vec2 {
        let half_lap = self.ticks_across + self.ticks_down;
        let phase = (tick + self.head_start).rem_euclid(2 * half_lap);

        // The ticks spent so far on each of the four sides.
        let right = phase.clamp(0, self.ticks_across);
        let down = (phase - self.ticks_across).clamp(0, self.ticks_down);
        let left = (phase - half_lap).clamp(0, self.ticks_across);
        let up = (phase - half_lap - self.ticks_across).clamp(0, self.ticks_down);

        self.top_left + Vec2::new((right - left) as f32, (down - up) as f32) * UNITS_PER_TICK
    }
}

/// To and fro along a line, with a stop at one end and a sharp reversal at the other: the two
/// things that extrapolation gets wrong.
fn shuttle_position(tick: i64) -> Vec2 {
    const LEFT_END: Vec2 = Vec2::new(350.0, 470.0);
    const RUN_TICKS: i64 = 65;
    const REST_TICKS: i64 = 37;

    let phase = tick.rem_euclid(2 * RUN_TICKS + REST_TICKS);
    let right = phase.min(RUN_TICKS);
    let left = (phase - RUN_TICKS - REST_TICKS).max(0);
    LEFT_END + Vec2::X * (right - left) as f32 * UNITS_PER_TICK
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn position(number: u16, tick: i64) -> Vec2 {
        bot_body(number, tick).position.units()
    }

    #[test]
    fn bot1_laps_clockwise() {
        assert_eq!(position(1, 0), vec2(230.0, 140.0));
        assert_eq!(position(1, 125), vec2(730.0, 140.0));
        assert_eq!(position(1, 190), vec2(730.0, 400.0));
        assert_eq!(position(1, 315), vec2(230.0, 400.0));
        assert_eq!(position(1, 380), vec2(230.0, 140.0));
    }

    #[test]
    fn bot2_runs_rests_and_returns() {
        let xs = [0, 65, 102, 103, 167, 168].map(|tick| position(2, tick).x);
        assert_eq!(xs, [350.0, 610.0, 610.0, 606.0, 350.0, 354.0]);
    }

    #[test]
    fn the_crowd_never_meets_a_wall() {
        for number in 3..300 {
            for tick in 1..330 {
                assert_eq!(bot_body(number, tick).velocity.units_per_second().length(), SPEED);
            }
        }
    }
}
