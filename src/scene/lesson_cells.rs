//! A lesson's stage: its field, or its lanes or panes, each under the lesson's one figure.

use glam::{Vec2, vec2};

use super::draw::tooltip::Tooltip;
use super::draw::{Align, Canvas, Style};
use super::geometry::layout::{GAP, LINE_HEIGHT, MARGIN, PADDING, StageKind};
use super::geometry::{Area, Projection};
use super::hud::main_figures;
use super::text::words;
use super::view::View;
use super::{cells, field, palette};
use crate::measure::Figure;

const FIGURE_ROW_HEIGHT: f32 = 42.0;
const NAME: Style = Style::body(palette::BLUE);
/// A narrower cell has no room for its name and its figure.
const MIN_CELL_WIDTH: f32 = 320.0;

/// Each field shows `region` of the world. Returns the tooltip of the figure under the pointer.
pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    views: &[View],
    region: Area,
    figure: Figure,
) -> Option<Tooltip> {
    let kind = if views.len() == 1 { StageKind::OneField } else { StageKind::Cells };
    let names: Vec<String> = views.iter().map(cells::name).collect();
    let name_width = names.iter().map(|name| canvas.text_width(NAME, name)).fold(0.0, f32::max);

    let mut tooltip = None;
    for (index, mut cell) in arrange(area, views.len(), region).into_iter().enumerate() {
        let view = &views[index];
        canvas.border(cell);
        let mut row = cell.cut_top(FIGURE_ROW_HEIGHT).inset(PADDING, 0.0);
        if kind == StageKind::Cells {
            let name_area = row.cut_left((name_width + MARGIN).min(row.width() / 2.0));
            canvas.write(name_area, NAME, &names[index]);
        }
        tooltip = main_figures::draw_in_row(canvas, row, view, figure).or(tooltip);
        let field_text = field::draw(canvas, Projection::new(cell, region), view, kind);
        let note = if view.settings.trails && kind == StageKind::OneField {
            draw_trail_note(canvas, cell)
        } else {
            None
        };
        field_text.draw(canvas, note.as_slice());
    }
    tooltip
}

/// At the bottom left of the field. Returns its area, if there is room for it.
fn draw_trail_note(canvas: &mut Canvas, field: Area) -> Option<Area> {
    let style = Style::small(palette::MUTED);
    let text = canvas.translate(words::TRAIL_IS);
    let mut row = field.inset(PADDING, GAP / 2.0).cut_bottom(LINE_HEIGHT);
    let width = canvas.text_width(style, text);
    if width > row.width() {
        return None;
    }
    let area = row.cut_left(width);
    canvas.text(area.left_middle(), Align::Left, style, text);
    Some(area)
}

/// One above another, or side by side if that shows `region` larger.
fn arrange(area: Area, count: usize, region: Area) -> Vec<Area> {
    let scale_in = |cell: &Area| {
        let field_size = cell.size() - vec2(0.0, FIGURE_ROW_HEIGHT);
        (field_size / region.size()).min_element()
    };
    let stacked = area.divided(count, Vec2::Y, GAP);
    let side_by_side = area.divided(count, Vec2::X, GAP);
    let is_larger = scale_in(&side_by_side[0]) > scale_in(&stacked[0]);
    if is_larger && side_by_side[0].width() >= MIN_CELL_WIDTH { side_by_side } else { stacked }
}
