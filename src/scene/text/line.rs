//! `Text`: one line of text in a finished scene, and where each of its letters goes.

use glam::Vec2;

use super::font;
use crate::scene::geometry::Area;
use crate::scene::palette::Colour;

/// How far letters reach above the baseline, in ems.
const ASCENT: f32 = 0.85;
/// A piece ends once it is this long, so that its bitmap stays small.
const MAX_PIECE_BYTES: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// The left end of the baseline, on a whole pixel.
    pub origin: Vec2,
    /// The height of the em, in pixels. Always even, so that every letter starts on a pixel.
    pub size: u16,
    pub colour: Colour,
}

impl Text {
    /// The pixels that it covers.
    pub fn extent(&self) -> Area {
        let width = font::width_px(&self.text, self.size);
        let height = f32::from(self.size);
        Area::new(self.origin.x, self.origin.y - ASCENT * height, width, height)
    }

    /// The text in pieces whose bitmaps are worth caching, each with the left end of its baseline.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Vec2)> {
        let mut rest = self.text.as_str();
        let mut pen = self.origin;
        std::iter::from_fn(move || {
            let piece = first_piece(rest)?;
            let origin = pen;
            rest = &rest[piece.len()..];
            pen.x += font::width_px(piece, self.size);
            Some((piece, origin))
        })
    }

    /// Each visible letter, with the left end of its baseline.
    pub fn letters(&self) -> impl Iterator<Item = (char, Vec2)> {
        let mut pen = self.origin;
        let letters = self.text.chars().map(move |letter| {
            let origin = pen;
            pen.x += font::advance_px(letter, self.size);
            (letter, origin)
        });
        letters.filter(|(letter, _)| !letter.is_whitespace())
    }
}

/// Each digit is a piece of its own, because numbers change while the words around them do not.
fn first_piece(text: &str) -> Option<&str> {
    let is_digit = text.chars().next()?.is_ascii_digit();
    for (index, next) in text.char_indices().skip(1) {
        if is_digit || next.is_ascii_digit() || index >= MAX_PIECE_BYTES {
            return Some(&text[..index]);
        }
    }
    Some(text)
}
