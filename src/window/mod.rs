//! The macroquad window: keys and clicks come in, and scenes go out.
//!
//! Nothing here reads a clock, sleeps, starts a thread, or opens a file or a socket, so the web
//! page has the same windows. `live` adds those things on the desktop.

mod action_queue;
mod app;
mod arrow_keys;
mod atlas;
mod camera;
mod clip_recorder;
mod fullscreen;
mod guide;
mod input;
mod keyboard;
mod lab_window;
mod mouse;
mod options;
mod painter;
mod recording;
mod setting_changes;
#[cfg(test)]
mod tests;
mod tour;

pub use action_queue::{ActionQueue, action_for};
pub use app::{App, AppRunner};
pub use arrow_keys::ArrowKeys;
pub use clip_recorder::{RECORDING_FPS, RECORDING_SIZE};
pub use guide::Guide;
pub use input::FrameInput;
pub use lab_window::{LabKind, LabWindow};
pub use options::WindowOptions;
pub use recording::{Recording, SaveRequest};
pub use setting_changes::SettingChanges;
pub use tour::Tour;
