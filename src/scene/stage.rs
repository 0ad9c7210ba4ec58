//! The stage: the field or the cells, with the figures at the top and the hint at the bottom.
//!
//! Those lie on the field where it is large and the squares may be anywhere, so that it can fill
//! the window. Otherwise they take bands of their own.

use glam::{Vec2, vec2};

use super::draw::Canvas;
use super::draw::tooltip::Tooltip;
use super::geometry::layout::{CAPTION_LINE_HEIGHT, GAP, LINE_HEIGHT, MARGIN, PADDING, StageKind};
use super::geometry::{Area, Projection, WHOLE_FIELD};
use super::hud::hint::Hint;
use super::hud::legend::Legend;
use super::hud::link_summary::LinkSummary;
use super::hud::{connection, main_figures};
use super::view::View;
use super::{cells, field, palette};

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

/// `region` is the part of the world to show. Returns the tooltip of the figure under the pointer.
pub fn draw(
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

    let projection = Projection::new(area, region);
    let is_overlaid = kind == StageKind::OneField
        && region == WHOLE_FIELD
        && projection.area.width() >= MIN_WIDTH_FOR_ONE_ROW
        && area.height() - projection.area.height() < BANDS_HEIGHT;
    if is_overlaid {
        let field_text = field::draw(canvas, projection, view, kind);
        let overlay = Overlay::draw(canvas, projection.area.inset(MARGIN, PADDING), view);
        field_text.draw(canvas, &overlay.occupied);
        draw_recording_frame(canvas, projection.area, view);
        return overlay.tooltip;
    }

    let overlay = Overlay::draw(canvas, area, view);
    match kind {
        StageKind::OneField => {
            let projection = Projection::new(overlay.rest, region);
            field::draw(canvas, projection, view, kind).draw(canvas, &[]);
            draw_recording_frame(canvas, projection.area, view);
            overlay.tooltip
        }
        StageKind::Cells => {
            let tooltip = cells::draw(canvas, overlay.rest, views, region);
            draw_recording_frame(canvas, overlay.rest, view);
            tooltip.or(overlay.tooltip)
        }
    }
}

fn draw_recording_frame(canvas: &mut Canvas, area: Area, view: &View) {
    if view.window.recording.is_some() {
        for edge in area.edges(RECORDING_FRAME_THICKNESS) {
            canvas.rect(edge, palette::RED);
        }
    }
}

/// The figures, the link, the hint and the legend, once they are drawn.
struct Overlay {
    occupied: Vec<Area>,
    /// What lies between those at the top and those at the bottom.
    rest: Area,
    tooltip: Option<Tooltip>,
}

impl Overlay {
    fn draw(canvas: &mut Canvas, room: Area, view: &View) -> Self {
        let mut overlay = Self { occupied: Vec::new(), rest: room, tooltip: None };
        let figure_rows = if room.width() < MIN_WIDTH_FOR_ONE_ROW { 2.0 } else { 1.0 };
        let has_room = room.height() >= FIGURE_ROW_HEIGHT * (figure_rows + 1.0);
        if view.settings.shows(view.settings.hud) && has_room {
            overlay.draw_figures(canvas, view);
        }
        if view.has_controls() && room.height() >= MIN_HEIGHT_FOR_LEGEND {
            overlay.draw_legend(canvas, view);
        }
        overlay.draw_hint(canvas, view);
        overlay
    }

    fn draw_figures(&mut self, canvas: &mut Canvas, view: &View) {
        for (figure, area) in main_figures::arrange(canvas, self.rest, view) {
            self.tooltip = main_figures::draw(canvas, area, view, figure).or(self.tooltip);
            self.occupied.push(area);
        }

        // The link stands at the top right, or else under the figures.
        let link = LinkSummary::of(view);
        let size = link.size();
        let mut area = Area::new(self.rest.max.x - size.x, self.rest.min.y, size.x, size.y);
        while let Some(figure) = self.occupied.iter().find(|figure| figure.overlaps(area)) {
            area = Area::new(area.min.x, figure.max.y + GAP, size.x, size.y);
        }
        link.draw(canvas, area);
        self.occupied.push(area);

        let bottom = self.occupied.iter().map(|area| area.max.y).fold(self.rest.min.y, f32::max);
        self.rest.min.y = bottom + GAP;
    }

    fn draw_legend(&mut self, canvas: &mut Canvas, view: &View) {
        if let Some(legend) = Legend::that_fits(canvas, view, self.rest.width()) {
            let area = self.take_bottom(vec2(legend.width(canvas), LINE_HEIGHT));
            legend.draw(canvas, area);
        }
    }

    fn draw_hint(&mut self, canvas: &mut Canvas, view: &View) {
        if let Some(hint) = Hint::of(canvas, view, self.rest.width()) {
            let area = self.take_bottom(hint.size);
            hint.draw(canvas, area);
        } else if view.is_free_play() && !view.settings.clean {
            // The field should not change its size as hints come and go.
            self.take_bottom(vec2(0.0, CAPTION_LINE_HEIGHT));
        }
    }

    /// Takes room at the bottom, in the middle.
    fn take_bottom(&mut self, size: Vec2) -> Area {
        let area = Area::around(self.rest.cut_bottom(size.y).centre(), size);
        self.rest.cut_bottom(GAP / 2.0);
        self.occupied.push(area);
        area
    }
}
