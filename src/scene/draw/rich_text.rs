//! Text in which a word has the colour of its square, and a key looks like a key.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::style::{Align, Style};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words::{self, Phrase};

/// In ems.
const LINE_SPACING: f32 = 1.3;
const KEY_TEXT: Style = Style::small(palette::INK);
const KEY_HEIGHT: f32 = 19.0;
const KEY_PADDING: f32 = 6.0;
const KEY_RADIUS: f32 = 4.0;
/// A key's lower edge is thicker than the others, as if it stood out.
const KEY_DEPTH: f32 = 2.0;

type ColouredWords = [(Phrase, Colour); 3];

const COLOURS: ColouredWords =
    [(words::GREEN, palette::GREEN), (words::RED, palette::RED), (words::BLUE, palette::BLUE)];
const NAMES: ColouredWords =
    [(words::LOCAL, palette::GREEN), (words::SERVER, palette::RED), (words::CLIENT, palette::BLUE)];

/// Colours the words green, red and blue. `start` is the middle of the text's left end.
pub fn write_sentence(canvas: &mut Canvas, start: Vec2, style: Style, text: &str) {
    write_coloured(canvas, start, style, text, COLOURS);
}

/// Like `write_sentence`, in as many lines as it takes, at the middle of `area`'s height.
pub fn write_paragraph(canvas: &mut Canvas, area: Area, style: Style, text: &str) {
    let lines = canvas.wrap(style, text, area.width());
    let line_height = style.size * LINE_SPACING;
    let mut rest =
        Area::around(area.centre(), vec2(area.width(), line_height * lines.len() as f32));
    for line in &lines {
        write_sentence(canvas, rest.cut_top(line_height).left_middle(), style, line);
    }
}

/// Colours the words local, server and client.
pub fn write_names(canvas: &mut Canvas, start: Vec2, style: Style, text: &str) {
    write_coloured(canvas, start, style, text, NAMES);
}

/// Like `write_sentence`, and draws `[R]` as a key. It takes the room that the plain text would.
pub fn write_with_keys(canvas: &mut Canvas, mut pen: Vec2, style: Style, text: &str) {
    for (index, piece) in text.split(['[', ']']).enumerate() {
        let is_key = index % 2 == 1;
        if is_key {
            let width = canvas.text_width(style, &format!("[{piece}]"));
            draw_key(canvas, pen + Vec2::X * width / 2.0, piece);
            pen.x += width;
        } else {
            write_sentence(canvas, pen, style, piece);
            pen.x += canvas.text_width(style, piece);
        }
    }
}

pub fn key_width(canvas: &Canvas, name: &str) -> f32 {
    canvas.text_width(KEY_TEXT, name) + 2.0 * KEY_PADDING
}

pub fn draw_key(canvas: &mut Canvas, centre: Vec2, name: &str) {
    let outline = Area::around(centre, vec2(key_width(canvas, name), KEY_HEIGHT));
    let mut top = outline;
    top.cut_bottom(KEY_DEPTH);
    canvas.rounded_rect(outline, KEY_RADIUS, palette::FAINT);
    canvas.rimmed_rect(top, KEY_RADIUS, palette::FAINT, palette::CONTROL);
    canvas.text(top.centre(), Align::Centre, KEY_TEXT, name);
}

fn write_coloured(
    canvas: &mut Canvas,
    start: Vec2,
    style: Style,
    text: &str,
    coloured_words: ColouredWords,
) {
    // Lower case keeps every letter at its index, since only ASCII changes.
    let lower_case = text.to_ascii_lowercase();
    let mut found = Vec::new();
    for (phrase, colour) in coloured_words {
        for (index, word) in lower_case.match_indices(canvas.translate(phrase)) {
            let range = index..index + word.len();
            if is_whole_word(&text[..range.start], word, &text[range.end..]) {
                found.push((range, colour));
            }
        }
    }
    found.sort_by_key(|(range, _)| range.start);

    let mut runs = Vec::new();
    let mut written = 0;
    for (range, colour) in found {
        runs.push((&text[written..range.start], style.colour));
        written = range.end;
        runs.push((&text[range], colour));
    }
    runs.push((&text[written..], style.colour));
    canvas.text_runs(start, style, &runs);
}

/// The red in "buffered" is no colour. Japanese has no spaces to tell by.
fn is_whole_word(before: &str, word: &str, after: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphabetic();
    !word.is_ascii() || !(before.ends_with(is_letter) || after.starts_with(is_letter))
}
