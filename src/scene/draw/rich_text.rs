//! Text in which a word has the colour of its square, and a key looks like a key.

use glam::{Vec2, vec2};

use super::button::RADIUS;
use super::canvas::Canvas;
use super::style::Style;
use crate::lab::settings::Lang;
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};

const KEY_TEXT: Style = Style::small(palette::INK);
const KEY_HEIGHT: f32 = 19.0;
const KEY_PADDING: f32 = 6.0;

/// Like `write_sentence`, and draws `[R]` as a key. It takes the room that the plain text would.
pub fn write_with_keys(canvas: &mut Canvas, mut pen: Vec2, style: Style, text: &str) {
    for (index, piece) in text.split(['[', ']']).enumerate() {
        let is_key = index % 2 == 1;
        if is_key {
            let width = canvas.text_width(style, &format!("[{piece}]"));
            draw_key(canvas, pen + Vec2::X * width / 2.0, piece);
            pen.x += width;
        } else {
            canvas.text(pen, style.with_colours(), piece);
            pen.x += canvas.text_width(style, piece);
        }
    }
}

pub fn key_width(canvas: &Canvas, name: &str) -> f32 {
    canvas.text_width(KEY_TEXT, name) + 2.0 * KEY_PADDING
}

pub fn draw_key(canvas: &mut Canvas, centre: Vec2, name: &str) {
    let outline = Area::around(centre, vec2(key_width(canvas, name), KEY_HEIGHT));
    canvas.rimmed_rect(outline, RADIUS, palette::FAINT, palette::CONTROL);
    canvas.text(centre, KEY_TEXT.centred(), name);
}

/// The text in pieces of one colour each, none of them empty.
pub(super) fn runs(text: &str, style: Style, lang: Lang) -> Vec<(&str, Colour)> {
    let mut runs = Vec::new();
    let mut plain_start = 0;
    for (start, _) in text.char_indices() {
        for &(phrase, colour) in style.accents {
            let end = start + phrase.text(lang).len();
            if let Some(word) = text.get(start..end)
                && word.eq_ignore_ascii_case(phrase.text(lang))
                && is_whole_word(&text[..start], word, &text[end..])
            {
                runs.extend([(&text[plain_start..start], style.colour), (word, colour)]);
                plain_start = end;
            }
        }
    }
    runs.push((&text[plain_start..], style.colour));
    runs.retain(|(run, _)| !run.is_empty());
    runs
}

/// The red in "buffered" is no colour. Japanese has no spaces to tell by.
fn is_whole_word(before: &str, word: &str, after: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphabetic();
    !word.is_ascii() || !(before.ends_with(is_letter) || after.starts_with(is_letter))
}
