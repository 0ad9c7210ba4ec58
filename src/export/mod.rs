//! Scenes to pixels, and pixels to files. Nothing here needs a display.

mod clip;
mod frame_log;
mod gif;
mod mp4;
mod raster;
mod staged;

pub use clip::{Clip, DEFAULT_SIZE, Format, write_png};
pub use frame_log::FrameLog;
