//! `Scene`: a finished frame. Its coordinates are pixels, and y grows downward.

use glam::Vec2;

use super::controls::Control;
use crate::lab::settings::Theme;
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle. Edges between pixels are smoothed, so that movement is finer than a pixel.
    Rect(Area, Colour),
    /// Convex.
    Polygon(Vec<Vec2>, Colour),
}

/// Later shapes cover earlier ones, and text covers them all.
#[derive(Default)]
pub struct Scene {
    pub theme: Theme,
    pub shapes: Vec<Shape>,
    pub texts: Vec<Text>,
    /// The height that a page must give it, to hold all its parts. It is 0 if any height will do.
    pub min_height_px: f32,
    /// Where two overlap, the earlier one counts.
    pub(super) controls: Vec<(Area, Control)>,
}

impl Scene {
    pub fn background(&self) -> Colour {
        palette::in_theme(palette::BACKGROUND, self.theme)
    }

    pub fn control_at(&self, pixel: Vec2) -> Option<&Control> {
        let (_, control) = self.controls.iter().find(|(area, _)| area.contains(pixel))?;
        Some(control)
    }
}
