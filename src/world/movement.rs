//! The movement rule, which the server, green and the prediction all run.

use glam::Vec2;

use super::{Action, Body, Input, Position, SPEED, TICK_HZ, Velocity, onto_field};

const SHOVE: Vec2 = Vec2::new(100.0, 0.0);

impl Body {
    /// One input, one tick.
    pub fn step(&mut self, input: Input, home: Position) {
        if input.action == Some(Action::Reset) {
            *self = Self { teleports: self.teleports.wrapping_add(1), ..Self::at(home) };
        }
        let from = self.position;
        self.push(input.arrows.direction() * SPEED / TICK_HZ as f32);
        self.velocity = Velocity::of_one_tick(from, self.position);
    }

    /// Kept out of `step`, so that only the server knows of it.
    pub fn shove(&mut self) {
        self.push(SHOVE);
    }

    fn push(&mut self, travel: Vec2) {
        self.position = Position::nearest(onto_field(self.place() + travel));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Arrows, FIELD};

    fn after(ticks: u32, arrows: Arrows) -> Body {
        let mut body = Body::at(Position::centre());
        (0..ticks).for_each(|_| body.step(arrows.into(), Position::centre()));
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
