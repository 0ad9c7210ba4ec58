//! A run as a file: a GIF, an MP4, a PNG or a log of every frame. Nothing here needs a display.

mod atomic_write;
mod clip;
mod frame_log;
mod gif;
mod gif_palette;
mod mp4;
mod raster;

pub use clip::{
    Clip, ClipFormat, DEFAULT_FPS, DEFAULT_GIF_FPS, DEFAULT_SIZE, write_png, write_recording,
};
pub use frame_log::FrameLog;
