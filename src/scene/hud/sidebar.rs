//! The sidebar: the measured figures above, and the settings panel below.

use super::figure_row::{self, RowSize};
use super::figures::Figure;
use super::panel;
use crate::lab::settings::Setting;
use crate::scene::draw::widgets::{Card, Tooltip};
use crate::scene::draw::{Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, StageKind};
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;

const ROW_HEIGHT: f32 = 25.0;
/// Fewer rows spread out to fill their card, up to this.
const MAX_ROW_HEIGHT: f32 = 31.0;
/// The most main figures that can apply at once.
const MAX_MAIN_FIGURES: f32 = 5.0;

/// Returns the tooltip of the figure under the pointer.
pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View, kind: StageKind) -> Option<Tooltip> {
    // The full list of figures takes the panel's room too.
    if view.settings.details {
        let mut card = Card::draw(canvas, area, words::MEASURED);
        draw_heading(canvas, &mut card, view, kind);
        return draw_figures(canvas, card.body, view, &Figure::all_in(view), RowSize::Small);
    }

    let (figures, rows) = match kind {
        StageKind::OneField => (main_figures(view), MAX_MAIN_FIGURES),
        // Each lane or pane shows its own figures of blue.
        StageKind::Cells => (vec![Figure::SyncDelay], 1.0),
    };
    let card_area = area.cut_top(Card::height_for(ROW_HEIGHT * rows));
    area.cut_top(GAP);

    let mut card = Card::draw(canvas, card_area, words::MEASURED);
    panel::draw(canvas, area, view);
    draw_heading(canvas, &mut card, view, kind);
    draw_figures(canvas, card.body, view, &figures, RowSize::Large)
}

fn main_figures(view: &View) -> Vec<Figure> {
    let mut figures = Figure::all_in(view);
    figures.retain(|figure| figure.is_main());
    figures
}

/// The button for more or fewer figures, and a warning while blue is extrapolated.
fn draw_heading(canvas: &mut Canvas, card: &mut Card, view: &View, kind: StageKind) {
    if view.is_in_window()
        && let Some(key) = Setting::Details.spec().key
    {
        let meaning = if view.settings.details { words::FEWER } else { words::MORE };
        card.draw_key_button(canvas, key, meaning);
    }
    let session = view.client.session();
    let is_guessing = session.is_some_and(|session| session.watched_entity().blue.shown.guessing);
    if is_guessing && kind == StageKind::OneField {
        let text = canvas.translate(words::GUESSING);
        canvas.write_right(&mut card.heading, Style::small(palette::NOTICE), text, 0.0);
    }
}

fn draw_figures(
    canvas: &mut Canvas,
    mut area: Area,
    view: &View,
    figures: &[Figure],
    size: RowSize,
) -> Option<Tooltip> {
    let row_height = (area.height() / figures.len() as f32).min(MAX_ROW_HEIGHT);
    let mut tooltip = None;
    for &figure in figures {
        tooltip =
            figure_row::draw(canvas, area.cut_top(row_height), view, figure, size).or(tooltip);
    }
    tooltip
}
