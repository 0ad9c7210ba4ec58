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
use super::{cells, ending, field, lesson_cells, palette};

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

    if view.is_ending() {
        ending::draw(canvas, area, view);
        return None;
    }
    if let Some(figure) = view.lesson().figure
        && !view.settings.clean
    {
        let rest = draw_legend_and_hint(canvas, area, view);
        return lesson_cells::draw(canvas, rest, views, region, figure);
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

/// For a stage that draws its own figures. Returns the room that is left.
pub fn draw_legend_and_hint(canvas: &mut Canvas, room: Area, view: &View) -> Area {
    let mut overlay = Overlay::empty(room);
    overlay.draw_bottom(canvas, view);
    overlay.rest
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
    room: Area,
    occupied: Vec<Area>,
    /// What lies between those at the top and those at the bottom.
    rest: Area,
    tooltip: Option<Tooltip>,
}

impl Overlay {
    fn empty(room: Area) -> Self {
        Self { room, occupied: Vec::new(), rest: room, tooltip: None }
    }

    fn draw(canvas: &mut Canvas, room: Area, view: &View) -> Self {
        let mut overlay = Self::empty(room);
        let figure_rows = if room.width() < MIN_WIDTH_FOR_ONE_ROW { 2.0 } else { 1.0 };
        let has_room = room.height() >= FIGURE_ROW_HEIGHT * (figure_rows + 1.0);
        if view.settings.shows(view.settings.hud) && has_room {
            overlay.draw_figures(canvas, view);
        }
        overlay.draw_bottom(canvas, view);
        overlay
    }

    fn draw_bottom(&mut self, canvas: &mut Canvas, view: &View) {
        // Any other picture has its legend in the footer.
        let is_footer_full = view.has_controls() || view.is_tour();
        if is_footer_full && self.room.height() >= MIN_HEIGHT_FOR_LEGEND {
            self.draw_legend(canvas, view);
        }
        self.draw_hint(canvas, view);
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
        // The field should not change its size as hints come and go.
        let usual_height = CAPTION_LINE_HEIGHT * if canvas.is_narrow() { 2.0 } else { 1.0 };
        if let Some(hint) = Hint::of(canvas, view, self.rest.width()) {
            let room = self.take_bottom(hint.size.max(vec2(0.0, usual_height)));
            hint.draw(canvas, Area::around(room.centre(), hint.size));
        } else if view.is_free_play() && !view.settings.clean {
            self.take_bottom(vec2(0.0, usual_height));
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
