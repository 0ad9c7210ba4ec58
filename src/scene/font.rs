//! The embedded fonts. They are monospaced, so text is measured without opening them.

use std::collections::HashMap;
use std::sync::OnceLock;

use fontdue::{Font, FontSettings};
use glam::{Vec2, vec2};

use super::{Area, Text};

/// Each is opened only when a letter is in none before it, since the kanji take a while.
const FILES: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/latin.otf"),
    include_bytes!("../../assets/fonts/japanese.otf"),
    include_bytes!("../../assets/fonts/symbols.otf"),
];
static FONTS: [OnceLock<Font>; FILES.len()] = [const { OnceLock::new() }; _];

/// The font that has this letter, if any does.
pub fn font_for(letter: char) -> Option<&'static Font> {
    let open = |bytes: &[u8]| {
        Font::from_bytes(bytes, FontSettings::default()).expect("the embedded fonts are sound")
    };
    let mut fonts = FONTS.iter().zip(FILES).map(|(font, bytes)| font.get_or_init(|| open(bytes)));
    fonts.find(|font| font.has_glyph(letter))
}

/// A note that names the letters of `text` which no font has.
pub fn report_missing(text: &str) -> Option<String> {
    let mut missing = Vec::from_iter(
        text.chars().filter(|&letter| !letter.is_control() && font_for(letter).is_none()),
    );
    missing.sort_unstable();
    missing.dedup();
    let list = missing.iter().map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)));
    list.reduce(|list, next| format!("{list}, {next}"))
        .map(|list| format!("the font lacks {list}; a question mark is drawn instead"))
}

/// Latin letters are half an em wide, and Japanese ones a whole em.
pub fn is_wide(letter: char) -> bool {
    letter >= '\u{2000}' && !"–—‘’“”•…€−≈≠≤≥".contains(letter)
}

pub fn advance(letter: char, size: u16) -> f32 {
    f32::from(if is_wide(letter) { size } else { size / 2 })
}

pub fn width(text: &str, size: u16) -> f32 {
    text.chars().map(|letter| advance(letter, size)).sum()
}

impl Text {
    pub fn extent(&self) -> Area {
        let size = f32::from(self.size);
        Area::new(self.origin.x, self.origin.y - 0.85 * size, width(&self.text, self.size), size)
    }

    /// Each digit alone, since those change, and what stands between them in pieces. Each comes with the left end of its baseline.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Vec2)> {
        const MAX_BYTES: usize = 24;
        let (mut rest, mut pen) = (&*self.text, self.origin);
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let ends = |&(at, next): &(usize, char)| {
                first.is_ascii_digit() || next.is_ascii_digit() || at >= MAX_BYTES
            };
            let (piece, place);
            (piece, rest) = rest
                .split_at(rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at));
            (place, pen.x) = (pen, pen.x + width(piece, self.size));
            Some((piece, place))
        })
    }

    /// Each visible letter, with the left end of its baseline.
    pub fn letters(&self) -> impl Iterator<Item = (char, Vec2)> {
        let placed = self.text.chars().scan(self.origin, |pen, letter| {
            let place = *pen;
            pen.x += advance(letter, self.size);
            Some((letter, place))
        });
        placed.filter(|&(letter, _)| !letter.is_whitespace())
    }
}

#[derive(Default)]
pub struct Glyph {
    /// From the left end of the baseline to the top left of the bitmap.
    pub offset: Vec2,
    pub width: usize,
    pub height: usize,
    pub coverage: Vec<u8>,
}

impl Glyph {
    pub fn area_at(&self, pen: Vec2) -> Area {
        Area {
            min: pen + self.offset,
            max: pen + self.offset + vec2(self.width as f32, self.height as f32),
        }
    }
}

#[derive(Default)]
pub struct Typeface {
    glyphs: HashMap<(char, u16), Glyph>,
}

impl Typeface {
    /// Several letters as one bitmap.
    pub fn piece(&mut self, text: &str, size: u16) -> Glyph {
        let text =
            Text { text: text.to_owned(), origin: Vec2::ZERO, size, colour: Default::default() };
        let areas = text.letters().map(|(letter, pen)| self.glyph(letter, size).area_at(pen));
        let Some(whole) = areas.reduce(Area::union) else { return Glyph::default() };
        let (width, height) = (whole.size().x as usize, whole.size().y as usize);
        let mut coverage = vec![0u8; width * height];
        for (letter, pen) in text.letters() {
            let glyph = self.glyph(letter, size);
            let corner = glyph.area_at(pen).min - whole.min;
            for (at, &alpha) in glyph.coverage.iter().enumerate() {
                let pixel = &mut coverage[(corner.y as usize + at / glyph.width) * width
                    + corner.x as usize
                    + at % glyph.width];
                *pixel = pixel.saturating_add(alpha);
            }
        }
        Glyph { offset: whole.min, width, height, coverage }
    }

    /// A letter that the fonts lack shows as `?` instead of as nothing.
    pub fn glyph(&mut self, letter: char, size: u16) -> &Glyph {
        self.glyphs.entry((letter, size)).or_insert_with(|| {
            let drawn = [letter, '?']
                .into_iter()
                .find_map(|letter| Some(font_for(letter)?.rasterize(letter, size.into())));
            drawn.map_or_else(Glyph::default, |(metrics, coverage)| {
                let offset =
                    vec2(metrics.xmin as f32, -(metrics.ymin as f32) - metrics.height as f32);
                Glyph { offset, width: metrics.width, height: metrics.height, coverage }
            })
        })
    }
}
