//! `Scene`: a finished frame. Its coordinates are pixels, and y grows downward.

use glam::Vec2;

use super::controls::{Command, Control};
use crate::scene::geometry::Area;
use crate::scene::palette::Colour;
use crate::scene::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle. Edges between pixels are smoothed, so that movement is finer than a pixel.
    Rect(Area, Colour),
    /// Three or four corners, convex.
    Polygon(Vec<Vec2>, Colour),
}

/// Later shapes cover earlier ones, and text covers them all.
#[derive(Default)]
pub struct Scene {
    pub background: Colour,
    pub shapes: Vec<Shape>,
    pub texts: Vec<Text>,
    /// Later controls cover earlier ones too.
    pub(super) controls: Vec<(Area, Control)>,
}

impl Scene {
    /// What a click on this pixel asks for.
    pub fn command_at(&self, pixel: Vec2) -> Option<Command> {
        let (_, control) = self.controls.iter().rfind(|(area, _)| area.contains(pixel))?;
        Some(control.click(pixel))
    }
}
