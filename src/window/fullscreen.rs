//! Going to full screen and back.

use glam::{UVec2, Vec2};
use macroquad::miniquad::window;

use crate::scene::WINDOW_SIZE;

/// For a window that was opened at full screen.
const DEFAULT_POSITION_PX: UVec2 = UVec2::splat(50);

pub struct Fullscreen {
    is_on: bool,
    /// The window's size and position before it last filled the screen.
    size_px: Vec2,
    position_px: UVec2,
}

impl Fullscreen {
    pub fn new(is_on: bool) -> Self {
        let size_px = WINDOW_SIZE.as_vec2() * window::dpi_scale();
        Self { is_on, size_px, position_px: DEFAULT_POSITION_PX }
    }

    pub fn toggle(&mut self) {
        self.is_on = !self.is_on;
        window::set_fullscreen(self.is_on);

        if self.is_on {
            self.size_px = window::screen_size().into();
            self.position_px = window_position_px();
        } else if cfg!(windows) {
            // There miniquad leaves the window as large as the screen. Other systems restore it.
            window::set_window_size(self.size_px.x as u32, self.size_px.y as u32);
            window::set_window_position(self.position_px.x, self.position_px.y);
        }
    }
}

#[cfg(any(windows, target_os = "linux"))]
fn window_position_px() -> UVec2 {
    window::get_window_position().into()
}

#[cfg(not(any(windows, target_os = "linux")))]
fn window_position_px() -> UVec2 {
    DEFAULT_POSITION_PX
}
