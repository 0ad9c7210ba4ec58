//! `Canvas`, on which every part of the picture is drawn, and the `Scene` that results.

mod canvas;
mod controls;
mod shapes;
mod style;
pub mod widgets;

pub use canvas::Canvas;
pub use controls::{Command, Control};
pub use shapes::{Scene, Shape};
pub use style::{Align, Style};
