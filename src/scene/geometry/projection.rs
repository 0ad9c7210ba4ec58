//! `Projection`: from positions in the world to points in the picture, in true proportions.

use glam::Vec2;

use super::Area;
use crate::world::{FIELD, SQUARE_WIDTH};

/// The width of red's frame, as a multiple of a square's. It stands clear of green and blue.
pub const RED_FRAME_SCALE: f32 = 1.3;
/// In units: room for red's frame around a square at the wall.
const FIELD_MARGIN: f32 = SQUARE_WIDTH * (RED_FRAME_SCALE - 1.0) / 2.0;
/// In units.
pub const WHOLE_FIELD: Area = Area {
    min: Vec2::splat(-FIELD_MARGIN),
    max: Vec2::new(FIELD.x + FIELD_MARGIN, FIELD.y + FIELD_MARGIN),
};
/// Keeps an empty area from causing a division by zero.
const MIN_POINTS_PER_UNIT: f32 = 0.01;

#[derive(Clone, Copy)]
pub struct Projection {
    /// The part of the picture that shows the world.
    pub area: Area,
    /// The point at which the world's (0, 0) lies.
    origin: Vec2,
    points_per_unit: f32,
}

impl Projection {
    /// Shows `region` of the world as large as fits in `room`. Any room left over shows more of
    /// the field.
    pub fn new(room: Area, region: Area) -> Self {
        let points_per_unit = (room.size() / region.size()).min_element().max(MIN_POINTS_PER_UNIT);
        let visible_size = (room.size() / points_per_unit).min(WHOLE_FIELD.size());
        let visible = Area::around(region.centre(), visible_size).kept_within(WHOLE_FIELD);

        let area = Area::around(room.centre(), visible.size() * points_per_unit);
        let origin = area.min - visible.min * points_per_unit;
        Self { area, origin, points_per_unit }
    }

    pub fn to_picture(self, position: Vec2) -> Vec2 {
        self.origin + position * self.points_per_unit
    }

    pub fn to_world(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.points_per_unit
    }

    /// A square's width in points.
    pub fn square_width(self) -> f32 {
        SQUARE_WIDTH * self.points_per_unit
    }

    /// Where a square at `position` lies in the picture.
    pub fn square_at(self, position: Vec2) -> Area {
        Area::square(self.to_picture(position), self.square_width())
    }
}
