//! A client's whole picture. Each part takes its room from an edge, and the stage has what remains.
//!
//! ```text
//! toolbar
//! title
//! caption    | details | more
//! stage      |         |
//! charts     |         |
//! playback
//! footer
//! ```
//!
//! On a phone held upright the picture is *narrow*. The toolbar and the footer then have more rows,
//! the details stand under the charts, and More takes all the room. It [grows](View::grows) to suit.

use glam::Vec2;

use super::charts::{lag_bar, speed, timeline};
use super::controls::{footer, lesson_footer, more, playback, toolbar};
use super::draw::{Canvas, NOTE, Scene};
use super::field::diagram;
use super::geometry::layout::{
    CONTROL_HEIGHT, GAP, HEADER_HEIGHT, MARGIN, MIN_FIELD_HEIGHT, MORE_WIDTH,
};
use super::geometry::{Area, WHOLE_FIELD};
use super::hud::{arrow_keys, caption, details, legend, title};
use super::stage;
use super::view::View;

const NARROW_HEADER_HEIGHT: f32 = 36.0;
const TITLE_HEIGHT: f32 = 32.0;
const LEGEND_FOOTER_HEIGHT: f32 = 64.0;
const DETAILS_WIDTH: f32 = 228.0;
const NARROW_DETAILS_HEIGHT: f32 = 340.0;
const LAG_BAR_HEIGHT: f32 = 52.0;
const NARROW_LAG_BAR_HEIGHT: f32 = 88.0;
const TIMELINE_HEIGHT: f32 = 112.0;
const INPUT_TIMELINE_HEIGHT: f32 = 136.0;
const FORMULA_HEIGHT: f32 = 30.0;
const PLOTS_HEIGHT: f32 = 76.0;
/// A picture lower than this is a strip, with room for only the title, a caption and the stage.
const MAX_STRIP_HEIGHT: f32 = 400.0;
/// A part is left out if it would leave the field less than this.
const MIN_STAGE_SIZE: Vec2 = Vec2::new(360.0, MIN_FIELD_HEIGHT);
/// The stage of a window with controls also holds a hint.
const MIN_HEIGHT_WITH_HINT: f32 = 150.0;
/// On a phone, the cells stand one above another.
const MIN_NARROW_CELL_HEIGHT: f32 = 110.0;

/// Draws one frame. `views` has one view for each pane or each player's screen, or else just one.
/// `zoom_bounds` is the part of the field where everything happens, if that is known.
pub fn compose(size_px: Vec2, views: &[View], zoom_bounds: Option<Area>) -> Scene {
    let views = &with_lanes(views);
    let main_view = main_view(views);
    let view = &View { lane: None, ..*main_view };
    let settings = view.settings;
    let mut canvas = if view.is_in_window() {
        Canvas::for_window(size_px, settings, view.window)
    } else {
        Canvas::for_clip(size_px, settings.lang, settings.theme)
    };

    let mut room = canvas.whole_area().inset(MARGIN, 0.0);
    let is_strip = room.height() < MAX_STRIP_HEIGHT;
    let mut legend_row = Area::default();
    if is_strip {
        let mut row = room.cut_top(TITLE_HEIGHT + GAP / 2.0);
        if view.pairing.is_none() {
            arrow_keys::draw_at_right(&mut canvas, &mut row, view);
        }
        title::draw(&mut canvas, row, view);
        room.cut_bottom(GAP);
    } else {
        draw_header(&mut canvas, &mut room, view);
        if let Some(tab) = view.window.more
            && canvas.is_narrow()
        {
            room.cut_bottom(GAP);
            more::draw(&mut canvas, room, view, tab);
            return canvas.finish();
        }
        legend_row = draw_footer(&mut canvas, &mut room, view);
        playback::draw(&mut canvas, &mut room, view);
        if let Some(tab) = view.window.more {
            more::draw(&mut canvas, room.cut_column(MORE_WIDTH), view, tab);
        }
        let has_room = room.width() - DETAILS_WIDTH - GAP >= MIN_STAGE_SIZE.x;
        if settings.shows(settings.details) && has_room {
            details::draw(&mut canvas, room.cut_column(DETAILS_WIDTH), view);
        }
    }
    caption::draw(&mut canvas, &mut room, views);
    if !is_strip {
        draw_charts(&mut canvas, &mut room, main_view, views.len());
    }

    // A small field shows only where the action is.
    let zooms = settings.zoom || is_strip || view.is_small_screen() || main_view.is_compared();
    let region = match zoom_bounds {
        Some(bounds) if zooms => bounds.kept_within(WHOLE_FIELD),
        _ => WHOLE_FIELD,
    };
    stage::draw(&mut canvas, room, views, main_view, region);
    if !settings.clean {
        legend::draw(&mut canvas, legend_row, NOTE, view);
    }
    canvas.finish()
}

/// One view for each field on the stage. Lanes need the whole stage, but a pane is not split.
pub(super) fn with_lanes<'a>(views: &[View<'a>]) -> Vec<View<'a>> {
    let view = *main_view(views);
    if view.settings.lanes.is_empty() || view.is_compared() {
        return views.to_vec();
    }
    view.settings.lanes.iter().map(|&mode| View { lane: Some(mode), ..view }).collect()
}

/// Outside the cells, one view stands for them all: the one that a lesson is about, or
/// else the first of this window's that watches its own square.
fn main_view<'a, 'b>(views: &'b [View<'a>]) -> &'b View<'a> {
    if views[0].is_lesson()
        && let Some(subject) = views.iter().rfind(|view| view.is_subject())
    {
        return subject;
    }
    let rank = |view: &&View| (view.shared_figures.is_some(), !view.watches_self());
    views.iter().min_by_key(rank).unwrap_or(&views[0])
}

fn draw_header(canvas: &mut Canvas, room: &mut Area, view: &View) {
    let is_narrow = canvas.is_narrow();
    let mut row = room.cut_top(if is_narrow { NARROW_HEADER_HEIGHT } else { HEADER_HEIGHT });
    if view.is_in_window() {
        toolbar::draw_buttons(canvas, &mut row, view);
    }
    if view.has_controls() {
        if is_narrow {
            row = room.cut_top(CONTROL_HEIGHT);
            room.cut_top(GAP);
        }
        toolbar::draw_views(canvas, row, view);
    }
    title::draw_lesson_number(canvas, &mut row, view);

    let is_row_full = view.has_controls() || is_narrow;
    if is_row_full && !view.settings.title_in_use().is_empty() {
        row = room.cut_top(if is_narrow { CONTROL_HEIGHT } else { TITLE_HEIGHT });
    }
    title::draw(canvas, row, view);
}

/// Returns the room that it has left for a legend, which may be none.
fn draw_footer(canvas: &mut Canvas, room: &mut Area, view: &View) -> Area {
    let mut row = Area::default();
    if view.is_tour() {
        lesson_footer::draw(canvas, room, view);
    } else if view.is_ending() {
        room.cut_bottom(LEGEND_FOOTER_HEIGHT);
    } else if view.has_controls() {
        footer::draw(canvas, room, view);
    } else {
        row = room.cut_bottom(LEGEND_FOOTER_HEIGHT);
        arrow_keys::draw_at_left(canvas, &mut row, view);
    }
    row
}

/// The plots get their room last, since a scenario has them without asking.
fn draw_charts(canvas: &mut Canvas, room: &mut Area, view: &View, field_count: usize) {
    let settings = view.settings;
    let is_narrow = canvas.is_narrow();
    let min_height = if is_narrow {
        MIN_NARROW_CELL_HEIGHT * field_count as f32
    } else if view.has_controls() {
        MIN_HEIGHT_WITH_HINT
    } else {
        MIN_STAGE_SIZE.y
    };
    let lag_bar_height = if is_narrow { NARROW_LAG_BAR_HEIGHT } else { LAG_BAR_HEIGHT };
    let mut draw_chart = |is_on: bool, height: f32, draw: fn(&mut Canvas, Area, &View)| {
        let has_room = view.grows() || room.height() - height - GAP >= min_height;
        if is_on && has_room {
            draw(canvas, room.cut_bottom(height), view);
            room.cut_bottom(GAP);
        }
    };
    draw_chart(is_narrow && settings.shows(settings.details), NARROW_DETAILS_HEIGHT, details::draw);
    draw_chart(settings.lag_bar, lag_bar_height, lag_bar::draw);
    let timeline_height =
        if view.shows_own_prediction() { INPUT_TIMELINE_HEIGHT } else { TIMELINE_HEIGHT };
    draw_chart(settings.timeline, timeline_height, timeline::draw);
    draw_chart(settings.diagram, FORMULA_HEIGHT, diagram::draw_formula);
    draw_chart(settings.shows(settings.plots) && !view.is_compared(), PLOTS_HEIGHT, speed::draw);
}
