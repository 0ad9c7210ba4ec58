//! A window's size and position on the desktop.

use macroquad::miniquad::window::{dpi_scale, screen_size, set_window_position, set_window_size};

use crate::scene::WINDOW_SIZE;

pub const LEFT_SLOT: usize = 0;
pub const RIGHT_SLOT: usize = 1;

/// The slots lie in two columns. Each row is a little lower than the last, and overlaps it.
const COLUMNS: u32 = 2;
const ROWS: u32 = 8;
const LEFT_PX: u32 = 10;
const TOP_PX: u32 = 50;
const COLUMN_STEP_PX: u32 = 960;
const ROW_STEP_PX: u32 = 50;

/// Returns false where a window cannot be moved, as on macOS.
pub fn move_to_slot(slot: usize) -> bool {
    let can_move = cfg!(any(target_os = "linux", windows));
    if can_move {
        let column = slot as u32 % COLUMNS;
        let row = slot as u32 / COLUMNS % ROWS;
        set_window_position(LEFT_PX + column * COLUMN_STEP_PX, TOP_PX + row * ROW_STEP_PX);
    }
    can_move
}

/// Windows and X11 take a window's size in pixels, so on a dense display it opens too small.
pub fn scale_to_display() {
    let wanted_px = WINDOW_SIZE.as_vec2() * dpi_scale();
    let (width_px, _height_px) = screen_size();
    let is_too_small = width_px < wanted_px.x * 0.95;
    if is_too_small && dpi_scale() > 1.0 {
        set_window_size(wanted_px.x as u32, wanted_px.y as u32);
    }
}
