//! What to open a window with.

use std::time::Duration;

use macroquad::miniquad;

use super::painter::DRAW_CALL_CAPACITY;
use crate::scene::WINDOW_SIZE;

#[derive(Default)]
pub struct WindowOptions {
    pub title: String,
    /// Where to put it on the screen: 0 is the left, 1 the right, and each further pair is a
    /// little lower. `None` leaves that to the system.
    pub slot: Option<usize>,
    pub is_fullscreen: bool,
    /// `None` follows the display.
    pub fps: Option<u16>,
    /// The window closes itself after this long.
    pub duration: Option<Duration>,
}

impl WindowOptions {
    pub fn macroquad_conf(&self) -> macroquad::conf::Conf {
        let miniquad_conf = miniquad::conf::Conf {
            window_title: self.title.clone(),
            window_width: WINDOW_SIZE.x,
            window_height: WINDOW_SIZE.y,
            high_dpi: true,
            fullscreen: self.is_fullscreen,
            ..Default::default()
        };
        macroquad::conf::Conf {
            miniquad_conf,
            draw_call_vertex_capacity: DRAW_CALL_CAPACITY,
            draw_call_index_capacity: DRAW_CALL_CAPACITY,
            ..Default::default()
        }
    }
}
