//! The movement rule, which the server, green and the prediction all run.

use glam::Vec2;

use serde::{Deserialize, Serialize};

use super::body::GRID;
use super::{
    Action, Arrows, Body, Input, Pose, Position, SPEED, TICK_HZ, Velocity, clamp_to_field,
};
use crate::smoothing::Rule;

const SHOVE: Vec2 = Vec2::new(100.0, 0.0);

/// A car's speeds are in steps of the grid a tick. It takes 0.7 s to reach the squares' speed,
/// 1.4 s to coast to a halt from it, and 0.3 s to brake.
const TOP_SPEED: i16 = (SPEED * GRID) as i16 / TICK_HZ as i16;
const THRUST: i16 = 6;
const DRAG: i16 = 3;
const BRAKES: i16 = 14;
/// Steps of heading a tick, from half the top speed up: 158 degrees a second.
const SHARPEST_TURN: i16 = 15;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Movement {
    /// The article's square, which goes where the arrows point.
    #[default]
    Direct,
    Car,
}

/// What the server decides for all its clients.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub movement: Movement,
    pub collide: bool,
    pub rewind: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { movement: Movement::Direct, collide: false, rewind: true }
    }
}

/// One player's movement rule.
#[derive(Clone, Copy)]
pub struct MovementRule {
    pub movement: Movement,
    pub spawn: Position,
}

impl Rule for MovementRule {
    type State = Body;
    type Input = Input;
    type Pose = Pose;

    fn step(&self, body: &mut Body, input: &Input) {
        if input.action == Some(Action::Reset) {
            *body = Body { teleports: body.teleports.wrapping_add(1), ..Body::at(self.spawn) };
        }
        let (from, travel) = (
            body.position,
            match self.movement {
                Movement::Direct => body.walk(input.arrows),
                Movement::Car => body.drive(input.arrows),
            },
        );
        body.push(travel);
        body.velocity = Velocity::of_one_tick(from, body.position);
    }

    fn pose(body: &Body) -> Pose {
        body.pose()
    }

    fn teleports(body: &Body) -> u8 {
        body.teleports
    }
}

impl Body {
    fn walk(&mut self, arrows: Arrows) -> Vec2 {
        *self = Self { teleports: self.teleports, ..Self::at(self.position) };
        arrows.direction() * SPEED / TICK_HZ as f32
    }

    /// Against a wall the wheels spin on, so that the car can steer away from it.
    fn drive(&mut self, arrows: Arrows) -> Vec2 {
        let gain = match (arrows.has(Arrows::DOWN), arrows.has(Arrows::UP)) {
            (true, _) => -BRAKES,
            (false, true) => THRUST,
            (false, false) => -DRAG,
        };
        self.speed = self.speed.saturating_add(gain).clamp(0, TOP_SPEED);
        let steering = i16::from(arrows.has(Arrows::RIGHT)) - i16::from(arrows.has(Arrows::LEFT));
        let turn = steering * SHARPEST_TURN.min(2 * SHARPEST_TURN * self.speed / TOP_SPEED);
        (self.heading, self.turn) = (self.heading.turned(turn), turn as i8);
        self.heading.direction() * f32::from(self.speed) / GRID
    }

    /// Kept out of `step`, so that only the server knows of it.
    pub fn shove(&mut self) {
        self.push(SHOVE);
    }

    fn push(&mut self, travel: Vec2) {
        self.position = Position::nearest(clamp_to_field(self.position.units() + travel));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::FIELD;

    fn after(ticks: u32, arrows: Arrows) -> Body {
        let mut body = Body::at(Position::centre());
        (0..ticks).for_each(|_| {
            MovementRule { movement: Movement::Direct, spawn: Position::centre() }
                .step(&mut body, &arrows.into())
        });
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
        body.shove();
        assert_eq!(body.position.units(), Vec2::new(944.0, 270.0));
    }
}
