//! One frame as a list of shapes and text. The window and the clip renderer both draw that list.
//! Start at [`compose()`].
//!
//! Each of these imports only from those above it:
//!
//! | Where | Holds |
//! |---|---|
//! | `command.rs`, `key.rs` | What the user can ask for, and the shortcut keys |
//! | `palette.rs` | The colours |
//! | `window_state.rs`, `view.rs`, `run_views.rs` | `View`: all that a frame is drawn from |
//! | `geometry/` | Rectangles, spacing, and the projection of the world onto it |
//! | `text/` | Fonts, line wrapping, and every word in English and Japanese |
//! | `draw/` | `Canvas`, on which all the rest draw, the widgets, the placer of labels, and the `Scene` that results |
//! | `field/` | The field: squares, trails, names, shots and the article's diagram |
//! | `charts/` | The speed plot, the timeline, the lag bar, and the charts of `tune` and `score` |
//! | `hud/` | What is read: the title, the caption, the figures, the hint and the legend |
//! | `controls/` | What is clicked: the toolbar, the modes and sliders, playback, and More |
//! | `cells.rs` | Several fields side by side: lanes, panes, or two screens and the server |
//! | `ending.rs` | The tour's last table |
//! | `stage.rs` | The field or the cells, with the figures and the hint |
//! | `compose.rs`, `server_view.rs` | A client's whole picture, and the server's |
//! | `transcript.rs` | Any picture as plain text, for the web page |
//!
//! Lengths come in three kinds. The world is in *units*. Drawing is in *points*, which scale with
//! the window, and a length is in points unless it says otherwise. A `Scene` is in *pixels*.

mod cells;
mod charts;
mod command;
mod compose;
mod controls;
mod draw;
mod ending;
mod field;
mod geometry;
mod hud;
pub mod key;
pub mod palette;
mod run_views;
mod server_view;
mod stage;
#[cfg(test)]
pub mod tests;
mod text;
mod transcript;
mod view;
mod window_state;

pub use charts::score::path_and_speed;
pub use charts::tune::delay_against_wobble;
pub use command::{Command, MoreTab};
pub use compose::compose;
pub use draw::{Control, Scene, Shape, SliderRange, WINDOW_SIZE, is_upright};
pub use geometry::Area;
pub use hud::caption::report_unknown_figure;
pub use palette::Colour;
pub use server_view::{ServerView, compose_server};
pub use text::{Glyph, GlyphCache, Text, font_for, report_missing, words};
pub use transcript::Transcript;
pub use view::{Pairing, ShownIn, View};
pub use window_state::{LessonNumber, Tip, WindowState};
