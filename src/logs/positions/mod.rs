//! Tables of positions over time, in 2D or 3D, from any engine.
//!
//! `layout.rs` finds the columns, and `entities.rs` reads the rows into a *track* of positions for
//! each entity. `motion.rs` fits one track into the field, on the plane that `axes.rs` chooses.

mod axes;
mod entities;
mod error;
mod layout;
mod motion;

pub use axes::widest_axes;
pub use entities::{LoggedEntity, is_position_log, read_entities};
pub use layout::{DRAWN_POSITION, FRAME_LOG, TRUE_POSITION};
pub use motion::read_motion;
