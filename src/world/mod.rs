//! The game itself: a field, its ticks, and the squares that move on it. The server and the client
//! share all of it. Start at `movement.rs`.

mod area;
mod body;
mod bots;
mod collision;
mod field;
mod id;
mod input;
mod level;
mod motion;
mod movement;
mod recording;
mod rules;
mod tick;

pub use area::Area;
pub use body::{Body, GRID_STEPS_PER_UNIT, Heading, Pose, Position, TimedBody, Velocity};
pub use bots::bot_body;
pub use collision::{Obstacles, overlap};
pub use field::{FIELD, SQUARE_WIDTH, clamp_to_field, fits_on_field};
pub use id::{EntityId, EntityKind};
pub use input::{Action, Aim, Arrows, Input};
pub use level::WALL;
pub use motion::{MAX_MOTIONS, Motion};
pub use movement::{MovementRule, SPEED};
pub use recording::{Recording, Waypoint};
pub use rules::{Movement, Rules};
pub use tick::{TICK, TICK_HZ, Tick, nth_instant};
