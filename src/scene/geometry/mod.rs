//! Where things go: rectangles, the layout of the picture, and the projection of the world onto it.

mod area;
pub mod layout;
mod projection;

pub use area::Area;
pub use projection::{Projection, RED_FRAME_SCALE, WHOLE_FIELD, region_of};
