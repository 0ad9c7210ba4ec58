//! A window's size and position on the desktop.

use glam::{UVec2, uvec2};
use macroquad::miniquad::window::{dpi_scale, screen_size, set_window_position, set_window_size};

use crate::scene::WINDOW_SIZE;

pub const LEFT_SLOT: usize = 0;
pub const RIGHT_SLOT: usize = 1;

/// Side by side, the slots lie in two columns, and each row is a little lower than the last.
const COLUMNS: u32 = 2;
const ROWS: u32 = 8;
const CORNER_PX: UVec2 = uvec2(10, 50);
const SIDE_BY_SIDE_STEP_PX: UVec2 = uvec2(960, 50);
/// Enough to show the edge of the window beneath.
const CASCADE_STEP_POINTS: f32 = 32.0;
const CASCADE_LENGTH: u32 = 3;

const CAN_MOVE: bool = cfg!(any(target_os = "linux", windows));

pub fn move_to_slot(slot: usize) {
    if CAN_MOVE {
        let position_px = position_of(slot as u32, dpi_scale());
        set_window_position(position_px.x, position_px.y);
    }
}

/// Whether windows in different slots may still cover each other.
pub fn may_overlap() -> bool {
    !CAN_MOVE || is_dense(dpi_scale())
}

fn is_dense(scale: f32) -> bool {
    scale > 1.0
}

/// miniquad does not tell the screen's size. Two windows fit on a common one only if not scaled.
fn position_of(slot: u32, scale: f32) -> UVec2 {
    if is_dense(scale) {
        let step_px = (CASCADE_STEP_POINTS * scale) as u32;
        // At 150 %, only a window at the very top stays clear of the taskbar.
        return uvec2(CORNER_PX.x + step_px * (slot % CASCADE_LENGTH), 0);
    }
    let column_and_row = uvec2(slot % COLUMNS, slot / COLUMNS % ROWS);
    CORNER_PX + column_and_row * SIDE_BY_SIDE_STEP_PX
}

/// Windows and X11 take a window's size in pixels, so on a dense display it opens too small.
pub fn scale_to_display() {
    let wanted_px = WINDOW_SIZE.as_vec2() * dpi_scale();
    let (width_px, _height_px) = screen_size();
    let is_too_small = width_px < wanted_px.x * 0.95;
    if is_too_small && is_dense(dpi_scale()) {
        set_window_size(wanted_px.x as u32, wanted_px.y as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_second_window_stays_on_a_full_hd_screen_at_any_common_scale() {
        for scale in [1.0, 1.25, 1.5] {
            let size_px = (WINDOW_SIZE.as_vec2() * scale).as_uvec2();
            let first = position_of(0, scale);
            let second = position_of(1, scale);
            let title_bar_and_taskbar_px = uvec2(0, ((31.0 + 48.0) * scale) as u32);
            let corner = second + size_px + title_bar_and_taskbar_px;
            assert!(corner.cmple(uvec2(1920, 1080)).all(), "{scale}");
            assert_eq!(!is_dense(scale), second.x >= first.x + size_px.x);
        }
    }
}
