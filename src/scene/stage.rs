//! The stage: the field or the cells, with the figures at the top and the hint at the bottom.
//!
//! Those lie on the field where it is large and the squares may be anywhere, so that it can fill
//! the window. Otherwise they take bands of their own.

use super::draw::{Canvas, NOTE};
use super::geometry::layout::{GAP, LINE_HEIGHT, MARGIN, PADDING};
use super::geometry::{Area, Projection, WHOLE_FIELD};
use super::hud::{connection, hint, legend, link_summary, readout};
use super::view::View;
use super::{cells, ending, field, palette};
use crate::measure::Figure;

/// In less width than this, the ping goes under the figures, as a second row.
const MIN_WIDTH_FOR_ONE_ROW: f32 = 560.0;
/// If the field leaves this much of the stage's height unused, the bands cost it nothing.
const BANDS_HEIGHT: f32 = 120.0;
/// The figures are left out unless the stage has this much height for each row of them, and as
/// much again for the field.
const FIGURE_ROW_HEIGHT: f32 = 105.0;
/// On a lower stage, the field needs the room more.
const MIN_HEIGHT_FOR_LEGEND: f32 = 320.0;
const RECORDING_FRAME_THICKNESS: f32 = 2.0;

/// `view` is the one of `views` that stands for them all. `region` is the part of the world to show.
pub fn draw(canvas: &mut Canvas, area: Area, views: &[View], view: &View, region: Area) {
    if connection::needs_explanation(view) {
        return connection::draw_explanation(canvas, area, view.client.status());
    }
    if view.is_ending() {
        return ending::draw(canvas, area, view);
    }

    let settings = view.settings;
    let has_own_figures = view.pairing.is_some() || (view.is_lesson() && !settings.clean);
    let has_cells = has_own_figures || view.is_compared() || canvas.is_narrow();
    let whole_field = Projection::new(area, region).area;
    let is_overlaid = !has_cells
        && region == WHOLE_FIELD
        && whole_field.width() >= MIN_WIDTH_FOR_ONE_ROW
        && area.height() - whole_field.height() < BANDS_HEIGHT;
    let mut room = if is_overlaid { whole_field.inset(MARGIN, PADDING) } else { area };

    // Any other picture has its legend in the footer.
    let is_footer_full = view.has_controls() || view.is_tour();
    let has_legend = is_footer_full && room.height() >= MIN_HEIGHT_FOR_LEGEND;
    let figure_rows = if room.width() < MIN_WIDTH_FOR_ONE_ROW { 2.0 } else { 1.0 };
    let has_room = view.grows() || room.height() >= FIGURE_ROW_HEIGHT * (figure_rows + 1.0);
    if settings.shows(settings.hud) && has_room && !has_own_figures {
        draw_figures(canvas, &mut room, view);
    }
    let mut above_legend = room;
    let legend_row = above_legend.cut_bottom(LINE_HEIGHT + GAP / 2.0);
    if has_legend && legend::draw(canvas, legend_row, NOTE.centred(), view) {
        room = above_legend;
    }
    hint::draw(canvas, &mut room, view);

    if has_cells {
        cells::draw(canvas, room, views, region);
    } else {
        let projection = Projection::new(if is_overlaid { area } else { room }, region);
        field::draw(canvas, projection, view);
        room = projection.area;
    }
    if view.window.recording.is_some() {
        canvas.outline(room, RECORDING_FRAME_THICKNESS, palette::RED);
    }
}

/// The main figures, in as many rows as it takes, and the link. They take the top of `room`.
fn draw_figures(canvas: &mut Canvas, room: &mut Area, view: &View) {
    let mut figures = Figure::main_in(view);
    if view.is_compared() || view.is_small_screen() {
        // Each cell shows the figures that are its own.
        figures.retain(|figure| matches!(figure, Figure::SyncDelay | Figure::Bytes));
        figures.retain(|figure| !figure.differs_by_pane(view));
    }

    let mut row = Area::default();
    for figure in figures {
        let width = readout::large_width(canvas, view, figure);
        if width > row.width() {
            row = room.cut_top(readout::LARGE_HEIGHT + GAP);
        }
        readout::draw(canvas, row.cut_left(width), view, figure);
        row.cut_left(MARGIN);
    }

    // The link stands to the right of the last figure, or else under it.
    let mut column = if row.width() >= link_summary::WIDTH { row } else { *room };
    link_summary::draw(canvas, &mut column, view);
    room.min.y = room.min.y.max(column.min.y + GAP);
}
