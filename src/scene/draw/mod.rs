//! `Canvas`, on which every part of the picture is drawn, the widgets, and the `Scene` that results.

pub mod button;
mod canvas;
pub mod card;
mod controls;
pub mod labels;
pub mod rich_text;
mod scale;
mod shapes;
pub mod slider;
mod style;
mod tooltip;
mod writing;

pub use canvas::{Canvas, Pointing};
pub use controls::{Control, SliderRange};
pub use scale::{WINDOW_SIZE, is_upright};
pub use shapes::{Scene, Shape};
pub use style::{BODY, NOTE, QUIET, Style, TITLE, WARNING};
