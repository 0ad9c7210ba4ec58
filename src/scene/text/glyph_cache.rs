//! Turning letters into bitmaps, for the window and for clips alike.

use std::collections::HashMap;

use glam::{Vec2, vec2};

use super::font::font_for;
use super::line::Text;
use crate::scene::geometry::Area;
use crate::scene::palette::Colour;

/// The bitmap of a letter, or of several. Lengths are in pixels.
#[derive(Default)]
pub struct Glyph {
    /// From the left end of the baseline to the top left of the bitmap.
    pub offset: Vec2,
    pub width: usize,
    pub height: usize,
    /// Each pixel's opacity, row by row.
    pub coverage: Vec<u8>,
}

impl Glyph {
    /// A letter that the fonts lack shows as `?` instead of as nothing.
    fn rasterize(letter: char, size_px: u16) -> Self {
        let letter = if font_for(letter).is_some() { letter } else { '?' };
        let Some(font) = font_for(letter) else { return Self::default() };
        let (metrics, coverage) = font.rasterize(letter, size_px.into());
        // The font's y grows upward, and the picture's downward.
        let top = -(metrics.ymin as f32) - metrics.height as f32;
        let offset = vec2(metrics.xmin as f32, top);
        Self { offset, width: metrics.width, height: metrics.height, coverage }
    }

    /// The pixels that it covers when the left end of its baseline is at `pen`.
    pub fn area_at(&self, pen: Vec2) -> Area {
        let min = pen + self.offset;
        Area { min, max: min + vec2(self.width as f32, self.height as f32) }
    }

    /// Adds a letter that lies wholly within this bitmap.
    fn add(&mut self, letter: &Self, pen: Vec2) {
        let corner = letter.area_at(pen).min - self.offset;
        for (index, &opacity) in letter.coverage.iter().enumerate() {
            let x = corner.x as usize + index % letter.width;
            let y = corner.y as usize + index / letter.width;
            let pixel = &mut self.coverage[y * self.width + x];
            *pixel = pixel.saturating_add(opacity);
        }
    }
}

/// A cache of glyphs, by letter and size.
#[derive(Default)]
pub struct GlyphCache {
    glyphs: HashMap<(char, u16), Glyph>,
}

impl GlyphCache {
    pub fn glyph(&mut self, letter: char, size_px: u16) -> &Glyph {
        self.glyphs.entry((letter, size_px)).or_insert_with(|| Glyph::rasterize(letter, size_px))
    }

    /// Several letters as one bitmap.
    pub fn piece(&mut self, text: &str, size_px: u16) -> Glyph {
        let text = Text {
            text: text.to_owned(),
            origin: Vec2::ZERO,
            size: size_px,
            colour: Colour::default(),
        };
        let areas = text.letters().map(|(letter, pen)| self.glyph(letter, size_px).area_at(pen));
        let Some(bounds) = areas.reduce(Area::union) else { return Glyph::default() };

        let width = bounds.width() as usize;
        let height = bounds.height() as usize;
        let mut piece =
            Glyph { offset: bounds.min, width, height, coverage: vec![0; width * height] };
        for (letter, pen) in text.letters() {
            piece.add(self.glyph(letter, size_px), pen);
        }
        piece
    }
}
