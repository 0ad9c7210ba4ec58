//! The few figures that are always on show, each with a few words on what it is.

use glam::{Vec2, vec2};

use super::figures::{Figure, NO_VALUE};
use super::setting_text::capitalised;
use crate::scene::draw::tooltip::Tooltip;
use crate::scene::draw::{Canvas, Pointing, Style, rich_text};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, MARGIN};
use crate::scene::palette;
use crate::scene::view::View;

const NAME: Style = Style::body(palette::MUTED);
const SUMMARY: Style = Style::small(palette::MUTED);
const NAME_HEIGHT: f32 = 18.0;
const VALUE_HEIGHT: f32 = 30.0;
const SUMMARY_HEIGHT: f32 = 16.0;
const HEIGHT: f32 = NAME_HEIGHT + VALUE_HEIGHT + SUMMARY_HEIGHT;
/// Room for a value of four digits, so that nothing moves as they change.
const MIN_WIDTH: f32 = 92.0;

/// Each figure with its place. They run from the top left of `room`, in as many rows as it takes.
pub fn arrange(canvas: &Canvas, room: Area, view: &View) -> Vec<(Figure, Area)> {
    let mut figures = Figure::main_in(view);
    let has_cells = !view.scenario.panes.is_empty() || view.lane.is_some();
    if has_cells {
        // Each lane or pane shows the figures that are its own.
        figures.retain(|figure| matches!(figure, Figure::SyncDelay | Figure::Bytes));
        figures.retain(|figure| !figure.differs_by_pane(view));
    }

    let mut placed = Vec::new();
    let mut corner = room.min;
    for figure in figures {
        let summary_width =
            canvas.text_width(SUMMARY, canvas.translate(figure.words(view).summary));
        let size = vec2(summary_width.max(MIN_WIDTH), HEIGHT);
        if corner.x + size.x > room.max.x && corner.x > room.min.x {
            corner = vec2(room.min.x, corner.y + HEIGHT + GAP);
        }
        placed.push((figure, Area { min: corner, max: corner + size }));
        corner += Vec2::X * (size.x + MARGIN + GAP);
    }
    placed
}

/// Returns the figure's tooltip if the pointer is on it.
pub fn draw(canvas: &mut Canvas, area: Area, view: &View, figure: Figure) -> Option<Tooltip> {
    let words = figure.words(view);
    let is_hovered = canvas.pointing(area) == Pointing::Hovered;
    let mut rest = area;

    let name_style = if is_hovered { NAME.in_colour(palette::INK) } else { NAME };
    canvas.write(rest.cut_top(NAME_HEIGHT), name_style, &capitalised(canvas.translate(words.name)));

    let value = figure.value(view);
    let colour = match figure.is_alarming(view) {
        true => palette::NOTICE,
        false if value == NO_VALUE => palette::FAINT,
        false => palette::INK,
    };
    let text = format!("{value} {}", figure.unit());
    let value_start = rest.cut_top(VALUE_HEIGHT).left_middle();
    canvas.text_runs(value_start, Style::figure(colour), &[(text.trim_end(), colour)]);

    rich_text::write_sentence(canvas, rest.left_middle(), SUMMARY, canvas.translate(words.summary));
    if is_hovered { Some(Tooltip { subject: area, text: words.meaning }) } else { None }
}
