//! Putting the world onto part of the picture, in true proportions.

use glam::Vec2;

use super::Area;
use crate::world::{FIELD, SQUARE_WIDTH};

/// The width of red's frame, as a multiple of a square's. It stands clear of the other two.
pub const FRAME: f32 = 1.3;
/// With room for a frame around a square at the wall.
const MARGIN: f32 = SQUARE_WIDTH * (FRAME - 1.0) / 2.0;
pub const WHOLE_FIELD: Area =
    Area { min: Vec2::splat(-MARGIN), max: Vec2::new(FIELD.x + MARGIN, FIELD.y + MARGIN) };

#[derive(Clone, Copy)]
pub struct Projection {
    /// The part of the picture that shows the world.
    pub area: Area,
    origin: Vec2,
    /// Points in a unit.
    scale: f32,
}

impl Projection {
    /// Shows `region` as large as it fits, with as much around it as fills the area.
    pub fn new(area: Area, region: Area) -> Self {
        let scale = (area.size() / region.size()).min_element().max(0.01);
        let shown = Area::around(region.centre(), (area.size() / scale).min(WHOLE_FIELD.size()))
            .kept_within(WHOLE_FIELD);
        let area = Area::around(area.centre(), shown.size() * scale);
        Self { area, origin: area.min - shown.min * scale, scale }
    }

    pub fn point(self, place: Vec2) -> Vec2 {
        self.origin + place * self.scale
    }

    pub fn place(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.scale
    }

    /// A square's width in points.
    pub fn square(self) -> f32 {
        SQUARE_WIDTH * self.scale
    }

    pub fn square_at(self, place: Vec2, widths: f32) -> Area {
        Area::around(self.point(place), Vec2::splat(self.square() * widths))
    }
}
