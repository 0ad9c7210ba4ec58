//! One figure as a row: its name at the left, and its value and unit at the right.

use crate::measure::Figure;
use crate::scene::draw::tooltip::Tooltip;
use crate::scene::draw::{Align, Canvas, Pointing, Style};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::view::View;

const UNIT: Style = Style::small(palette::MUTED);
const MIN_UNIT_WIDTH: f32 = 22.0;
/// On each side of the value.
const GAP: f32 = 4.0;

/// Returns the figure's tooltip if the pointer is on its row.
pub fn draw(canvas: &mut Canvas, row: Area, view: &View, figure: Figure) -> Option<Tooltip> {
    let words = figure.words(view);
    let is_hovered = canvas.pointing(row) == Pointing::Hovered;
    let name_colour = if is_hovered { palette::INK } else { palette::MUTED };
    let value_colour = if figure.is_alarming(view) { palette::NOTICE } else { palette::INK };

    let mut rest = row;
    let unit = rest.cut_right(canvas.text_width(UNIT, figure.unit()).max(MIN_UNIT_WIDTH));
    canvas.text(unit.left_middle(), Align::Left, UNIT, figure.unit());
    rest.cut_right(GAP);
    canvas.write_right(&mut rest, Style::body(value_colour), &figure.value(view), GAP);
    canvas.write(rest, Style::small(name_colour), canvas.translate(words.name));

    if is_hovered { Some(Tooltip { subject: row, text: words.meaning }) } else { None }
}
