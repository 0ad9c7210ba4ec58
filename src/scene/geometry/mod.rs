//! Where things go: rectangles, spacing, and the projection of the world onto the picture.

pub mod layout;
mod projection;

pub use crate::world::Area;
pub use projection::{Projection, RED_FRAME_SCALE, WHOLE_FIELD};
