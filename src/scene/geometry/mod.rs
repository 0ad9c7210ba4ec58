//! Where things go: rectangles, spacing, and the projection of the world onto the picture.

mod area;
pub mod layout;
mod projection;

pub use area::Area;
pub use projection::{Projection, RED_FRAME_SCALE, WHOLE_FIELD, region_of};
