//! The marks for snapshots that came on time, came late or were lost, and their legend.

use glam::{Vec2, vec2};

use crate::measure::PacketStatus;
use crate::scene::draw::{Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::text::words;

const LEGEND_MARK_WIDTH: f32 = 16.0;
pub const LEGEND_GAP: f32 = 8.0;

pub fn draw(canvas: &mut Canvas, centre: Vec2, status: PacketStatus) {
    match status {
        PacketStatus::OnTime | PacketStatus::Awaited => {
            canvas.mark(centre, vec2(1.0, 8.0), palette::MUTED)
        }
        PacketStatus::Late => canvas.mark(centre, vec2(2.0, 13.0), palette::NOTICE),
        PacketStatus::Lost => canvas.cross(centre, 3.5, 1.6, palette::INK),
    }
}

/// Takes its room from the right of `row`.
pub fn draw_legend(canvas: &mut Canvas, row: &mut Area) {
    for (status, name) in [(PacketStatus::Lost, words::LOST), (PacketStatus::Late, words::LATE)] {
        canvas.write_right(row, Style::small(palette::MUTED), canvas.translate(name), 0.0);
        draw(canvas, row.cut_right(LEGEND_MARK_WIDTH).centre(), status);
        row.cut_right(LEGEND_GAP);
    }
}
