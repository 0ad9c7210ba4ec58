//! Every figure, in a card beside the field.

use super::figure_row;
use crate::measure::Figure;
use crate::scene::draw::tooltip::Tooltip;
use crate::scene::draw::{Canvas, Style, card};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, PADDING};
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;

/// Returns the tooltip of the figure under the pointer.
pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View) -> Option<Tooltip> {
    let mut body = card::draw(canvas, area, canvas.translate(words::MEASURED));
    if view.watched_state().is_some_and(|state| state.guessing) {
        let mut heading = area.cut_top(CONTROL_HEIGHT).inset(PADDING, 0.0);
        let text = canvas.translate(words::GUESSING);
        canvas.write_right(&mut heading, Style::small(palette::NOTICE), text, 0.0);
    }

    let figures = Figure::all_in(view);
    let row_height = (body.height() / figures.len() as f32).min(CONTROL_HEIGHT);
    let mut tooltip = None;
    for figure in figures {
        tooltip = figure_row::draw(canvas, body.cut_top(row_height), view, figure).or(tooltip);
    }
    tooltip
}
