//! The few figures that are always on show, each with a few words on what it is.

use glam::{Vec2, vec2};

use super::figures::NO_VALUE;
use super::setting_text::capitalised;
use crate::measure::Figure;
use crate::scene::draw::tooltip::Tooltip;
use crate::scene::draw::{Align, Canvas, Pointing, Style, rich_text};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, MARGIN};
use crate::scene::palette::{self, Colour};
use crate::scene::view::View;

const NAME: Style = Style::body(palette::MUTED);
const SUMMARY: Style = Style::small(palette::MUTED);
const NAME_HEIGHT: f32 = 18.0;
const VALUE_HEIGHT: f32 = 30.0;
const SUMMARY_HEIGHT: f32 = 16.0;
pub const HEIGHT: f32 = NAME_HEIGHT + VALUE_HEIGHT + SUMMARY_HEIGHT;
/// Room for a value of four digits, so that nothing moves as they change.
const MIN_WIDTH: f32 = 92.0;
/// A figure in a row has room for a value of this many digits.
const ROW_VALUE_DIGITS: &str = "000";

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

    let value_style = Style::figure(value_colour(figure, view));
    canvas.text(
        rest.cut_top(VALUE_HEIGHT).left_middle(),
        Align::Left,
        value_style,
        &figure.value_and_unit(view),
    );

    let summary = canvas.translate(words.summary);
    if canvas.text_width(SUMMARY, summary) <= rest.width() {
        rich_text::write_sentence(canvas, rest.left_middle(), SUMMARY, summary);
    }
    if is_hovered { Some(Tooltip { subject: area, text: words.meaning }) } else { None }
}

/// Like `draw`, with the name, the value and the summary in one line.
pub fn draw_in_row(canvas: &mut Canvas, row: Area, view: &View, figure: Figure) -> Option<Tooltip> {
    let words = figure.words(view);
    let mut rest = row;
    canvas.write_left(&mut rest, NAME, &capitalised(canvas.translate(words.name)), GAP);

    let colour = value_colour(figure, view);
    let value = figure.value_and_unit(view);
    let usual_value = format!("{ROW_VALUE_DIGITS} {}", figure.unit());
    let width_in =
        |style| canvas.text_width(style, &usual_value).max(canvas.text_width(style, &value));
    let is_roomy = width_in(Style::figure(colour)) <= rest.width();
    let style = if is_roomy { Style::figure(colour) } else { Style::large(colour) };
    let value_area = rest.cut_left(width_in(style) + MARGIN);
    canvas.text(value_area.left_middle(), Align::Left, style, &value);

    let summary = canvas.translate(words.summary);
    if canvas.text_width(NAME, summary) <= rest.width() {
        rich_text::write_sentence(canvas, rest.left_middle(), NAME, summary);
    }

    let subject = Area { min: row.min, max: value_area.max };
    let is_hovered = canvas.pointing(subject) == Pointing::Hovered;
    if is_hovered { Some(Tooltip { subject, text: words.meaning }) } else { None }
}

fn value_colour(figure: Figure, view: &View) -> Colour {
    if figure.is_alarming(view) {
        palette::NOTICE
    } else if figure.value(view) == NO_VALUE {
        palette::FAINT
    } else {
        palette::INK
    }
}
