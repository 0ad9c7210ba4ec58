//! The part of the field that a zoomed view shows. All lengths are in units.

use glam::Vec2;

use crate::world::{Area, FIELD, SQUARE_WIDTH};

/// The room that is left around everything that moves. At the sides it holds a label.
const MARGIN: Vec2 = Vec2::new(SQUARE_WIDTH * 2.0, SQUARE_WIDTH * 1.25);
const MIN_SIZE: Vec2 = Vec2::new(280.0, 90.0);
/// The whole field, and a thin border.
const MAX_SIZE: Vec2 = Vec2::new(FIELD.x + 8.0, FIELD.y + 8.0);

impl Area {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub fn at(position: Vec2) -> Self {
        Self { min: position, max: position }
    }

    pub fn is_empty(self) -> bool {
        !self.min.is_finite()
    }

    pub fn include(&mut self, position: Vec2) {
        *self = self.union(Self::at(position));
    }

    /// The view that shows what lies within these bounds, with a margin.
    pub fn framed(self) -> Self {
        Self::around(self.centre(), (self.size() + 2.0 * MARGIN).clamp(MIN_SIZE, MAX_SIZE))
    }

    /// This view, panned as little as it takes to show `subject` with a margin.
    pub fn panned_to(self, subject: Self) -> Self {
        let min = self.min.max(subject.max + MARGIN - self.size()).min(subject.min - MARGIN);
        Self { min, max: min + self.size() }
    }
}
