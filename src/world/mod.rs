//! The field, the ticks and what moves on them, shared by the server and the client.

mod body;
mod bots;
mod collision;
mod id;
mod input;
mod motion;
mod movement;
mod npcs;
mod tick;

use glam::Vec2;

pub use body::{Body, Heading, Pose, Position, TimedBody, Velocity};
pub use collision::{Obstacles, overlap};
pub use id::{EntityId, EntityKind};
pub use input::{Action, Aim, Arrows, Input};
pub use motion::{MAX_MOTIONS, Motion, Recording, Waypoint};
pub use movement::{Movement, MovementRule, Rules};
pub use npcs::Npcs;
pub use tick::{TICK, TICK_HZ, Tick, nth_instant};

/// Width and height in units. y grows downward.
pub const FIELD: Vec2 = Vec2::new(960.0, 540.0);
pub const SQUARE_WIDTH: f32 = 32.0;
/// Units a second, in every direction.
pub const SPEED: f32 = 240.0;

/// The nearest point at which a whole square is on the field.
pub fn clamp_to_field(centre: Vec2) -> Vec2 {
    let margin = Vec2::splat(SQUARE_WIDTH / 2.0);
    centre.clamp(margin, FIELD - margin)
}
