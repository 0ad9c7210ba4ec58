//! The movement rule: what one tick's input does to one player's square.
//!
//! **Idea.** The server runs this rule to decide where a square is. The client runs the very same
//! rule to predict what the server will decide, and again to replay its inputs after each snapshot.
//!
//! **Formula.** position = position + direction × speed × tick length, kept within the walls
//!
//! Prediction works only if both sides get exactly the same result. So a step depends on nothing
//! but the body and the input, always lasts one tick, and ends on the grid of `body.rs`. What a
//! client cannot foresee stays out of it: collisions and shoves are added afterward.

use glam::Vec2;

use super::body::{Body, GRID_STEPS_PER_UNIT, Heading, Pose, Position, Velocity};
use super::input::{Action, Arrows, Input};
use super::rules::{Movement, Rules};
use super::tick::TICK_HZ;
use crate::smoothing::Rule;

/// A square's speed in units a second, in every direction.
pub const SPEED: f32 = 240.0;

/// One player's movement rule.
#[derive(Clone, Copy)]
pub struct MovementRule {
    pub rules: Rules,
    /// Where a reset puts the square.
    pub spawn: Position,
}

impl MovementRule {
    /// Where a body ends up after a step for each input.
    pub fn after<'a>(self, mut body: Body, inputs: impl IntoIterator<Item = &'a Input>) -> Body {
        for input in inputs {
            self.step(&mut body, input);
        }
        body
    }
}

impl Rule for MovementRule {
    type State = Body;
    type Input = Input;
    type Pose = Pose;

    /// Runs one tick.
    fn step(&self, body: &mut Body, input: &Input) {
        if input.action == Some(Action::Reset) {
            teleport(body, self.rules.beside_wall(self.spawn));
        }

        // 1. The keys decide how far to move.
        let displacement = match self.rules.movement {
            Movement::Direct => walk(body, input.arrows),
            Movement::Car => drive(body, input.arrows),
        };

        // 2. Move, as far as the walls allow.
        let start = body.position;
        body.position = move_within_walls(self.rules, start, displacement);

        // 3. The velocity is the movement that really happened, so a wall takes it away.
        body.velocity = Velocity::of_one_tick(start, body.position);
    }

    fn pose(body: &Body) -> Pose {
        body.pose()
    }

    fn teleports(body: &Body) -> u8 {
        body.teleports
    }
}

/// The article's square: it goes where the arrows point, at full speed at once. Returns this tick's
/// displacement.
fn walk(body: &mut Body, arrows: Arrows) -> Vec2 {
    // It may have been a car until this tick.
    body.heading = Heading::default();
    body.turn = 0;
    body.speed = 0;

    arrows.direction() * SPEED / TICK_HZ as f32
}

fn move_within_walls(rules: Rules, start: Position, displacement: Vec2) -> Position {
    let end = rules.sweep(start.units(), start.units() + displacement);
    Position::nearest(end)
}

/// The count of teleports tells every client not to interpolate across the jump.
fn teleport(body: &mut Body, destination: Position) {
    let teleports = body.teleports.wrapping_add(1);
    *body = Body { teleports, ..Body::at(destination) };
}

// That is the whole rule for the article's square. A car adds momentum and a heading.

/// The squares' speed, in grid steps a tick.
const TOP_SPEED: i16 = (SPEED * GRID_STEPS_PER_UNIT) as i16 / TICK_HZ as i16;
/// The speed gained in a tick. From rest, top speed takes 0.7 s.
const ACCELERATION: i16 = 6;
/// The speed lost in a tick of coasting. From top speed, a halt takes 1.4 s.
const DRAG: i16 = 3;
/// The speed lost in a tick of braking. From top speed, a halt takes 0.3 s.
const BRAKING: i16 = 14;
/// In heading steps a tick, which is 158 degrees a second.
const MAX_TURN: i16 = 15;

/// A car: it speeds up, steers, and rolls along its heading. Returns this tick's displacement.
///
/// A wall does not slow the wheels, so that the car can steer away from it.
fn drive(body: &mut Body, arrows: Arrows) -> Vec2 {
    let acceleration = if arrows.has(Arrows::DOWN) {
        -BRAKING
    } else if arrows.has(Arrows::UP) {
        ACCELERATION
    } else {
        -DRAG
    };
    body.speed = body.speed.saturating_add(acceleration).clamp(0, TOP_SPEED);

    // A car turns only while it rolls, and turns fully from half its top speed up.
    let turn_rate = (2 * MAX_TURN * body.speed / TOP_SPEED).min(MAX_TURN);
    let turn = i16::from(arrows.horizontal()) * turn_rate;
    body.heading = body.heading.turned(turn);
    body.turn = turn as i8;

    body.heading.direction() * f32::from(body.speed) / GRID_STEPS_PER_UNIT
}

/// How far a shove pushes a square, in units.
const SHOVE: Vec2 = Vec2::new(100.0, 0.0);

impl Body {
    /// Pushes the square. This is no part of `step`, so that prediction gets it wrong and shows a
    /// correction.
    pub fn shove(&mut self, rules: Rules) {
        self.position = move_within_walls(rules, self.position, SHOVE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::FIELD;

    /// A square that has held `arrows` for so many ticks, from the centre.
    fn after(ticks: u32, arrows: Arrows) -> Body {
        let rule = MovementRule { rules: Rules::default(), spawn: Position::centre() };
        let mut body = Body::at(Position::centre());
        for _ in 0..ticks {
            rule.step(&mut body, &arrows.into());
        }
        body
    }

    #[test]
    fn a_second_covers_240_units_straight_or_diagonally() {
        assert_eq!(after(60, Arrows::RIGHT).position.units(), Vec2::new(720.0, 270.0));
        let diagonal = after(60, Arrows::UP.with(Arrows::LEFT)).position.units();
        assert!((diagonal.distance(FIELD / 2.0) - 240.0).abs() < 0.05);
    }

    #[test]
    fn a_wall_stops_the_square_and_a_shove() {
        let mut body = after(600, Arrows::RIGHT);
        assert_eq!(body.velocity, Velocity::default());
        body.shove(Rules::default());
        assert_eq!(body.position.units(), Vec2::new(944.0, 270.0));
    }
}
