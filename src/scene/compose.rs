//! A client's whole picture: lays it out, and has each part drawn.

use glam::Vec2;

use super::charts::{input_timeline, lag_bar, speed, timeline};
use super::controls::{footer, lesson_footer, more, playback, toolbar};
use super::draw::tooltip::Tooltip;
use super::draw::{Canvas, Scale, Scene};
use super::field::diagram;
use super::geometry::layout::{Layout, PADDING, StageKind};
use super::geometry::{Area, WHOLE_FIELD, region_of};
use super::hud::legend::Legend;
use super::hud::{arrow_keys, caption, details, title};
use super::key::KeySet;
use super::stage;
use super::view::{ShownIn, View};
use crate::lab::Bounds;

/// Draws one frame. `panes` has one view for each pane, or a single view if there are no panes.
/// `zoom_bounds` is the part of the field where everything happens, if that is known.
pub fn compose(size_px: Vec2, panes: &[View], zoom_bounds: Option<Bounds>) -> Scene {
    let (kind, stage_views) = choose_stage(panes);
    compose_around(size_px, &stage_views, kind, |canvas, layout| {
        // A small field shows only where the action is.
        let zooms = panes[0].settings.zoom || kind == StageKind::Cells || layout.is_strip;
        let region = match zoom_bounds {
            Some(bounds) if zooms => region_of(bounds),
            _ => WHOLE_FIELD,
        };
        stage::draw(canvas, layout.stage, &stage_views, region, kind)
    })
}

/// Draws all that stands around the stage. `draw_stage` returns the tooltip under the pointer.
pub(super) fn compose_around(
    size_px: Vec2,
    stage_views: &[View],
    kind: StageKind,
    draw_stage: impl FnOnce(&mut Canvas, &Layout) -> Option<Tooltip>,
) -> Scene {
    // Outside the stage, one pane stands for them all: the first, or the one that a lesson is about.
    let is_lesson = stage_views[0].lesson().figure.is_some();
    let main_view = &stage_views[if is_lesson { stage_views.len() - 1 } else { 0 }];
    let view = &View { lane: None, ..*main_view };
    let settings = view.settings;

    let mut canvas = if view.is_in_window() {
        Canvas::for_window(size_px, settings, view.window)
    } else {
        Canvas::new(Scale::of_clip(size_px), settings.lang, settings.theme)
    };
    let count_caption_lines = |width| caption::lines_to_reserve(&canvas, width, stage_views);
    let layout = Layout::new(canvas.size, canvas.is_narrow(), main_view, kind, count_caption_lines);

    draw_header(&mut canvas, &layout, view);
    let mut tooltip = None;
    if !layout.is_stage_covered {
        caption::draw(&mut canvas, layout.caption, stage_views);
        tooltip = draw_stage(&mut canvas, &layout);
        draw_charts(&mut canvas, &layout, main_view);
    }

    if let Some(area) = layout.details {
        tooltip = details::draw(&mut canvas, area, view).or(tooltip);
    }
    if let (Some(area), Some(tab)) = (layout.more, view.window.more) {
        more::draw(&mut canvas, area, view, tab);
    }
    if let Some(area) = layout.playback {
        playback::draw(&mut canvas, area, view);
    }
    if let Some(area) = layout.footer {
        draw_footer(&mut canvas, area, view);
    }
    if let Some(tooltip) = tooltip {
        tooltip.draw(&mut canvas);
    }
    canvas.finish()
}

/// The stage holds the panes if there are several, or else the lanes if there are any.
pub(super) fn choose_stage<'a>(panes: &[View<'a>]) -> (StageKind, Vec<View<'a>>) {
    let &[view] = panes else { return (StageKind::Cells, panes.to_vec()) };
    if view.settings.lanes.is_empty() {
        return (StageKind::OneField, vec![view]);
    }
    let lanes = view.settings.lanes.iter().map(|&mode| View { lane: Some(mode), ..view });
    (StageKind::Cells, lanes.collect())
}

fn draw_header(canvas: &mut Canvas, layout: &Layout, view: &View) {
    let mut row = layout.header;
    if layout.is_strip {
        arrow_keys::draw_at_right(canvas, &mut row, view, KeySet::Arrows);
        row.cut_right(PADDING);
    }
    if view.is_in_window() {
        toolbar::draw_buttons(canvas, &mut row, view);
    }
    if view.has_controls() {
        toolbar::draw_views(canvas, layout.views.unwrap_or(row), view);
    } else if layout.title.is_some() {
        title::draw_lesson_number(canvas, &mut row, view);
    } else {
        title::draw_lesson_number(canvas, &mut row, view);
        title::draw(canvas, row, view);
    }
    if let Some(own_row) = layout.title {
        title::draw(canvas, own_row, view);
    }
}

fn draw_footer(canvas: &mut Canvas, mut area: Area, view: &View) {
    if view.is_tour() {
        lesson_footer::draw(canvas, area, view);
        return;
    }
    if view.is_ending() {
        return;
    }
    // Two players have their keys beside their own fields.
    if view.shown_in != ShownIn::TwoPlayers {
        arrow_keys::draw_in_footer(canvas, &mut area, view);
    }
    if view.has_controls() {
        footer::draw(canvas, area, view);
    } else if !view.settings.clean
        && let Some(legend) = Legend::that_fits(canvas, view, area.width())
    {
        legend.draw(canvas, area);
    }
}

fn draw_charts(canvas: &mut Canvas, layout: &Layout, view: &View) {
    if let Some(area) = layout.formula {
        diagram::draw_formula(canvas, area, view);
    }
    if let Some(area) = layout.timeline {
        if view.shows_prediction() {
            input_timeline::draw(canvas, area, view);
        } else {
            timeline::draw(canvas, area, view);
        }
    }
    if let Some(area) = layout.lag_bar {
        lag_bar::draw(canvas, area, view);
    }
    if let Some(area) = layout.plots {
        speed::draw(canvas, area, view);
    }
}
