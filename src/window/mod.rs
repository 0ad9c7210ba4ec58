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
mod other_window;
mod painter;
mod recording;
mod setting_changes;
mod shared_screens;
#[cfg(test)]
pub mod tests;
mod tour;

pub use action_queue::{ActionQueue, action_for};
pub use app::{App, AppRunner};
pub use arrow_keys::ArrowKeys;
pub use camera::{follow_players, follow_script};
pub use clip_recorder::RECORDING_FPS;
pub use guide::Guide;
pub use input::FrameInput;
pub use lab_window::{LabKind, LabWindow, MAX_START};
pub use options::WindowOptions;
pub use recording::{RecordedClip, Recording, SaveRequest};
pub use setting_changes::SettingChanges;
pub use shared_screens::SharedScreens;
pub use tour::Tour;
