//! The one scale of type, and the alignments of text.

use glam::Vec2;

use crate::scene::geometry::Area;
use crate::scene::palette::Colour;

#[derive(Clone, Copy)]
pub struct Style {
    /// The height of the em.
    pub size: f32,
    pub colour: Colour,
}

impl Style {
    /// Notes, units and legends.
    pub const fn small(colour: Colour) -> Self {
        Self { size: 12.0, colour }
    }

    /// Labels and controls.
    pub const fn body(colour: Colour) -> Self {
        Self { size: 14.0, colour }
    }

    pub const fn caption(colour: Colour) -> Self {
        Self { size: 16.0, colour }
    }

    /// Titles.
    pub const fn large(colour: Colour) -> Self {
        Self { size: 18.0, colour }
    }

    /// The main figures.
    pub const fn figure(colour: Colour) -> Self {
        Self { size: 28.0, colour }
    }

    pub const fn in_colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }
}

/// Which part of a text lies at the given point. Vertically it is always the middle.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// From 0 at the left to 1 at the right.
    pub fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }

    pub fn point_in(self, row: Area) -> Vec2 {
        row.left_middle().lerp(row.right_middle(), self.fraction())
    }
}
