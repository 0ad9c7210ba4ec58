//! The embedded font. It is monospaced, so text is measured without opening it.

use std::collections::HashMap;

use fontdue::{Font, FontSettings};
use glam::{Vec2, vec2};

use super::Text;

const FONT: &[u8] = include_bytes!("../../assets/fonts/MPlus1Code-subset.otf");

/// Latin letters are half an em wide, and Japanese ones a whole em.
pub fn advance(letter: char, size: u16) -> f32 {
    f32::from(if letter < '\u{2e80}' { size / 2 } else { size })
}

pub fn width(text: &str, size: u16) -> f32 {
    text.chars().map(|letter| advance(letter, size)).sum()
}

impl Text {
    /// Each visible letter, with the left end of its baseline.
    pub fn letters(&self) -> impl Iterator<Item = (char, Vec2)> {
        let placed = self.text.chars().scan(self.origin, |pen, letter| {
            let place = *pen;
            pen.x += advance(letter, self.size);
            Some((letter, place))
        });
        placed.filter(|&(letter, _)| letter != ' ')
    }
}

pub struct Glyph {
    /// From the left end of the baseline to the top left of the bitmap.
    pub offset: Vec2,
    pub width: usize,
    pub height: usize,
    pub coverage: Vec<u8>,
}

pub struct Typeface {
    font: Font,
    glyphs: HashMap<(char, u16), Glyph>,
}

impl Typeface {
    pub fn new() -> Self {
        let font =
            Font::from_bytes(FONT, FontSettings::default()).expect("the embedded font is sound");
        Self { font, glyphs: HashMap::new() }
    }

    pub fn has(&self, letter: char) -> bool {
        self.font.has_glyph(letter)
    }

    /// A letter that the font lacks, as in a file's name, shows as `?` instead of as nothing.
    pub fn glyph(&mut self, letter: char, size: u16) -> &Glyph {
        let letter = if self.has(letter) { letter } else { '?' };
        self.glyphs.entry((letter, size)).or_insert_with(|| {
            let (metrics, coverage) = self.font.rasterize(letter, size.into());
            let offset = vec2(metrics.xmin as f32, -(metrics.ymin as f32) - metrics.height as f32);
            Glyph { offset, width: metrics.width, height: metrics.height, coverage }
        })
    }
}
