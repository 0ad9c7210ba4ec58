//! A client's whole picture: lays it out, and has each part drawn.

use glam::Vec2;

use super::cells;
use super::charts::{lag_bar, speed, timeline};
use super::draw::widgets::Tooltip;
use super::draw::{Canvas, Scene};
use super::field::{self, diagram};
use super::geometry::layout::{Layout, StageKind};
use super::geometry::{Area, Projection, WHOLE_FIELD};
use super::hud::{arrow_keys, caption, connection, footer, header, help, sidebar};
use super::view::View;
use crate::lab::Bounds;

/// Draws one frame. `panes` has one view for each pane, or a single view if there are no panes.
/// `zoom_bounds` is the part of the field where everything happens, if that is known.
pub fn compose(size_px: Vec2, panes: &[View], zoom_bounds: Option<Bounds>) -> Scene {
    // Outside the stage, the first pane stands for them all.
    let view = &panes[0];
    let settings = view.settings;
    let (kind, stage_views) = choose_stage(panes);

    let mut canvas = Canvas::new(size_px, settings.lang, settings.theme);
    canvas.pointer_px = view.window.pointer_px;
    let caption_lines = caption::lines_to_reserve(&canvas, &stage_views);
    let mut layout = Layout::new(canvas.size, settings, caption_lines, kind);

    if layout.is_strip() {
        arrow_keys::draw_in_header(&mut canvas, &mut layout.header, view);
    }
    header::draw(&mut canvas, &layout, view, kind);
    if view.window.shows_help {
        help::draw(&mut canvas, layout.below_header, view.shown_in);
        return canvas.finish();
    }
    caption::draw(&mut canvas, layout.caption, settings, &stage_views);

    // A small field shows only where the action is.
    let zooms = settings.zoom || kind == StageKind::Cells || layout.is_strip();
    let region = match zoom_bounds {
        Some(Bounds { min, max }) if zooms => Area { min, max }.kept_within(WHOLE_FIELD),
        _ => WHOLE_FIELD,
    };
    let mut tooltip = draw_stage(&mut canvas, layout.stage, &stage_views, region, kind);
    draw_charts(&mut canvas, &layout, &stage_views[0]);

    if let Some(area) = layout.footer {
        footer::draw(&mut canvas, area, view, kind);
    }
    if let Some(area) = layout.sidebar {
        tooltip = sidebar::draw(&mut canvas, area, view, kind).or(tooltip);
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

/// Returns the tooltip of the figure under the pointer.
fn draw_stage(
    canvas: &mut Canvas,
    area: Area,
    views: &[View],
    region: Area,
    kind: StageKind,
) -> Option<Tooltip> {
    let view = &views[0];
    if connection::needs_explanation(view) {
        connection::draw_explanation(canvas, area, view.client.status());
        return None;
    }
    match kind {
        StageKind::OneField => {
            field::draw(canvas, Projection::new(area, region), view, kind);
            None
        }
        StageKind::Cells => cells::draw(canvas, area, views, region),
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
