//! One figure, drawn as large as its room allows.

use super::figures::NO_VALUE;
use super::setting_text::capitalised;
use crate::measure::Figure;
use crate::scene::draw::{BODY, Canvas, NOTE, Style};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::GAP;
use crate::scene::palette;
use crate::scene::view::View;

const NAME_HEIGHT: f32 = 18.0;
const VALUE_HEIGHT: f32 = 30.0;
const SUMMARY_HEIGHT: f32 = 16.0;
/// Of a figure with its name above it and its summary below.
pub const LARGE_HEIGHT: f32 = NAME_HEIGHT + VALUE_HEIGHT + SUMMARY_HEIGHT;
const MIN_LARGE_WIDTH: f32 = 100.0;
/// Room for a spread of three digits.
const SPREAD_WIDTH: f32 = 32.0;
const MIN_UNIT_WIDTH: f32 = 22.0;

pub fn large_width(canvas: &Canvas, view: &View, figure: Figure) -> f32 {
    let spread_width = if figure == Figure::SyncDelay { SPREAD_WIDTH } else { 0.0 };
    // Room for a value of four digits, so that nothing moves as they change.
    let value = format!("0000 {}", figure.unit(view));
    let value_width = canvas.text_width(Style::figure(palette::INK), &value).max(MIN_LARGE_WIDTH);
    (canvas.text_width(NOTE, canvas.translate(figure.words(view).summary)) + GAP)
        .max(value_width + spread_width)
}

/// A large value has its name and its summary above and below it, or else to its sides. A small
/// one is a row of a table.
pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View, figure: Figure) {
    let words = figure.words(view);
    let name = &figure.name(view);
    let is_hovered = canvas.offer_tooltip(area, words.meaning);
    let name_style = Style::body(if is_hovered { palette::INK } else { palette::MUTED });

    let value = figure.value(view);
    let unit = figure.unit(view);
    let value_style = Style::figure(match value.as_str() {
        NO_VALUE => palette::FAINT,
        _ if figure.is_alarming(view) => palette::NOTICE,
        _ => palette::INK,
    });
    // Room for three digits, so that the summary stands still as they change.
    let mut value_width = canvas.text_width(value_style, &format!("{value:3} {unit}"));
    let spread = figure.spread(view);
    if spread.is_some() {
        value_width += SPREAD_WIDTH;
    }
    let name_width = canvas.text_width(name_style, name) + GAP;

    let [name_area, mut value_area] = if area.height() >= LARGE_HEIGHT {
        let areas = [area.cut_top(NAME_HEIGHT), area.cut_top(VALUE_HEIGHT)];
        area = area.cut_top(SUMMARY_HEIGHT);
        areas
    } else if area.height() >= VALUE_HEIGHT && area.width() >= name_width + value_width {
        [area.cut_left(name_width), area.cut_left(value_width + 2.0 * GAP)]
    } else {
        let unit_area = area.cut_right(canvas.text_width(NOTE, unit).max(MIN_UNIT_WIDTH));
        canvas.text(unit_area.left_middle(), NOTE, unit);
        area.cut_right(GAP / 2.0);
        let with_spread = format!("{value}{}", spread.unwrap_or_default());
        let width = canvas.text_width(NOTE, name) + canvas.text_width(BODY, &with_spread);
        let in_short = (canvas.translate(words.name), value);
        let (name, value) =
            if width + GAP <= area.width() { (name.as_str(), with_spread) } else { in_short };
        canvas.write_right(&mut area, Style::body(value_style.colour), &value, GAP / 2.0);
        canvas.write(area, Style::small(name_style.colour), name);
        return;
    };

    canvas.text(name_area.left_middle(), name_style, &capitalised(name));
    let value = figure.value_and_unit(view);
    canvas.text(value_area.left_middle(), value_style, &value);
    if let Some(spread) = spread {
        value_area.cut_left(canvas.text_width(value_style, &value) + GAP);
        canvas.write_if_room(value_area, BODY, &spread);
    }
    canvas.write_if_room(area, NOTE.with_colours(), canvas.translate(words.summary));
}
