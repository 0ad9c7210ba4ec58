//! The one scale of type, and the alignments of text.

use glam::Vec2;

use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words::{self, Phrase};

/// Hints, units, legends and the numbers of an axis.
pub const NOTE: Style = Style::small(palette::MUTED);
pub const BODY: Style = Style::body(palette::INK);
/// Body text that matters less than what is beside it.
pub const QUIET: Style = Style::body(palette::MUTED);
/// Body text that asks for attention.
pub const WARNING: Style = Style::body(palette::NOTICE);
pub const TITLE: Style = Style::large(palette::INK);

/// Between two lines of text.
const LEADING: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Style {
    /// The height of the em.
    pub size: f32,
    pub colour: Colour,
    /// Words that have the colour of their square instead.
    pub accents: &'static [(Phrase, Colour)],
    /// Which part of a text lies at the given point: from 0, its left end, to 1, its right end.
    /// Vertically it is always the middle.
    pub align: f32,
}

impl Style {
    const fn new(size: f32, colour: Colour) -> Self {
        Self { size, colour, accents: &[], align: 0.0 }
    }

    /// Notes, units and legends.
    pub const fn small(colour: Colour) -> Self {
        Self::new(12.0, colour)
    }

    /// Labels and controls.
    pub const fn body(colour: Colour) -> Self {
        Self::new(14.0, colour)
    }

    pub const fn caption(colour: Colour) -> Self {
        Self::new(16.0, colour)
    }

    /// Titles.
    pub const fn large(colour: Colour) -> Self {
        Self::new(18.0, colour)
    }

    /// The main figures.
    pub const fn figure(colour: Colour) -> Self {
        Self::new(28.0, colour)
    }

    pub const fn in_colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// Colours the words green, red and blue.
    pub const fn with_colours(self) -> Self {
        let accents = &[
            (words::GREEN, palette::GREEN),
            (words::RED, palette::RED),
            (words::BLUE, palette::BLUE),
        ];
        Self { accents, ..self }
    }

    /// Colours the words local, server and client.
    pub const fn with_names(self) -> Self {
        let accents = &[
            (words::LOCAL, palette::GREEN),
            (words::SERVER, palette::RED),
            (words::CLIENT, palette::BLUE),
        ];
        Self { accents, ..self }
    }

    pub const fn line_height(self) -> f32 {
        self.size + LEADING
    }

    /// Where to write a text in `row`.
    pub fn point_in(self, row: Area) -> Vec2 {
        row.left_middle().lerp(row.right_middle(), self.align)
    }
}
