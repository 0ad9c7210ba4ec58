//! One figure as a row: its name at the left, and its value and unit at the right.

use super::figures::Figure;
use crate::scene::draw::widgets::Tooltip;
use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::view::View;

const UNIT_WIDTH: f32 = 22.0;
/// On each side of the value.
const GAP: f32 = 4.0;

#[derive(Clone, Copy)]
pub enum RowSize {
    Small,
    Large,
}

/// Returns the figure's tooltip if the pointer is on its row.
pub fn draw(
    canvas: &mut Canvas,
    row: Area,
    view: &View,
    figure: Figure,
    size: RowSize,
) -> Option<Tooltip> {
    let words = figure.words();
    let is_hovered = canvas.is_hovered(row);
    let name_colour = if is_hovered { palette::INK } else { palette::MUTED };
    let value_colour = if figure.is_alarming(view) { palette::NOTICE } else { palette::INK };
    let (name_style, value_style) = match size {
        RowSize::Small => (Style::small(name_colour), Style::body(value_colour)),
        RowSize::Large => (Style::body(name_colour), Style::large(value_colour)),
    };

    let mut rest = row;
    let unit = rest.cut_right(UNIT_WIDTH);
    canvas.text(unit.left_middle(), Align::Left, Style::small(palette::MUTED), figure.unit());
    rest.cut_right(GAP);
    canvas.write_right(&mut rest, value_style, &figure.value(view), GAP);
    canvas.write(rest, name_style, canvas.translate(words.name));

    if is_hovered { Some(Tooltip { row, text: words.meaning }) } else { None }
}
