//! What a click on the picture does.

use glam::Vec2;

use crate::lab::settings::{Setting, Step};
use crate::scene::geometry::Projection;

/// What the user asks for, by whichever key or click.
#[derive(Clone, Copy)]
pub enum Command {
    /// The step is `Down` while Shift is held.
    Key(char, Step),
    Step(Setting, Step),
    /// A shot at a position in the world.
    Shoot(Vec2),
}

/// A part of the picture that can be clicked.
#[derive(Clone, Copy)]
pub enum Control {
    Key(char),
    Step(Setting, Step),
    Field { projection: Projection, pixels_per_point: f32 },
}

impl Control {
    pub fn click(self, pixel: Vec2) -> Command {
        match self {
            Self::Key(key) => Command::Key(key, Step::Up),
            Self::Step(setting, step) => Command::Step(setting, step),
            Self::Field { projection, pixels_per_point } => {
                Command::Shoot(projection.to_world(pixel / pixels_per_point))
            }
        }
    }
}
