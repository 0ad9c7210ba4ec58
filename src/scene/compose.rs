//! A client's whole picture: lays it out, and has each part drawn.

use glam::Vec2;

use super::charts::{lag_bar, speed, timeline};
use super::controls::{footer, more, playback, toolbar};
use super::draw::{Canvas, Scale, Scene};
use super::field::diagram;
use super::geometry::layout::{Layout, StageKind};
use super::geometry::{Area, WHOLE_FIELD};
use super::hud::legend::Legend;
use super::hud::{arrow_keys, caption, details, title};
use super::stage;
use super::view::View;
use crate::lab::Bounds;

/// Draws one frame. `panes` has one view for each pane, or a single view if there are no panes.
/// `zoom_bounds` is the part of the field where everything happens, if that is known.
pub fn compose(size_px: Vec2, panes: &[View], zoom_bounds: Option<Bounds>) -> Scene {
    // Outside the stage, the first pane stands for them all.
    let view = &panes[0];
    let settings = view.settings;
    let (kind, stage_views) = choose_stage(panes);

    let mut canvas = if view.is_in_window() {
        Canvas::for_window(size_px, settings, view.window)
    } else {
        Canvas::new(Scale::of_clip(size_px), settings.lang, settings.theme)
    };
    let count_caption_lines = |width| caption::lines_to_reserve(&canvas, width, &stage_views);
    let layout = Layout::new(canvas.size, view, kind, count_caption_lines);

    draw_header(&mut canvas, &layout, view);
    caption::draw(&mut canvas, layout.caption, settings, &stage_views);

    // A small field shows only where the action is.
    let zooms = settings.zoom || kind == StageKind::Cells || layout.is_strip;
    let region = match zoom_bounds {
        Some(Bounds { min, max }) if zooms => Area { min, max }.kept_within(WHOLE_FIELD),
        _ => WHOLE_FIELD,
    };
    let mut tooltip = stage::draw(&mut canvas, layout.stage, &stage_views, region, kind);
    draw_charts(&mut canvas, &layout, &stage_views[0]);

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
fn choose_stage<'a>(panes: &[View<'a>]) -> (StageKind, Vec<View<'a>>) {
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
        arrow_keys::draw_in_header(canvas, &mut row, view);
    }
    if view.is_in_window() {
        toolbar::draw_buttons(canvas, &mut row, view);
    }
    if view.has_controls() {
        toolbar::draw_views(canvas, row, view);
    } else {
        title::draw(canvas, row, view);
    }
    if let Some(own_row) = layout.title {
        title::draw(canvas, own_row, view);
    }
}

fn draw_footer(canvas: &mut Canvas, mut area: Area, view: &View) {
    arrow_keys::draw_in_footer(canvas, &mut area, view);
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
        timeline::draw(canvas, area, view);
    }
    if let Some(area) = layout.lag_bar {
        lag_bar::draw(canvas, area, view);
    }
    if let Some(area) = layout.plots {
        speed::draw(canvas, area, view);
    }
}
