//! Every figure, in a card beside the field.

use strum::VariantArray;

use super::readout;
use crate::measure::Figure;
use crate::scene::draw::{Canvas, Style, card};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, PADDING};
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;

pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View) {
    let mut body = card::draw(canvas, area, canvas.translate(words::MEASURED));
    if view.watched_state().is_some_and(|state| state.guessing) {
        let heading = area.cut_top(CONTROL_HEIGHT).inset(PADDING, 0.0);
        let text = canvas.translate(words::GUESSING);
        canvas.write_if_room(heading, Style::small(palette::NOTICE).flush_right(), text);
    }

    let mut figures = Figure::among(Figure::VARIANTS, view);
    // The one stands beside its mean, and the other over the squares.
    figures.retain(|figure| !matches!(figure, Figure::SyncSpread | Figure::Gap));
    let row_height = (body.height() / figures.len() as f32).min(CONTROL_HEIGHT);
    for figure in figures {
        readout::draw(canvas, body.cut_top(row_height), view, figure);
    }
}
