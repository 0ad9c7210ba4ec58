//! Making a `Canvas`: how many pixels make a point.

use glam::{IVec2, Vec2};

use super::canvas::Canvas;
use crate::lab::settings::{Lang, Settings, Theme};
use crate::scene::window_state::WindowState;

/// A clip is the same picture at any size. It has at least this many points each way.
const CLIP_SIZE: Vec2 = Vec2::new(960.0, 540.0);
/// A clip this many times as wide as it is high is a strip, which may have fewer.
const MIN_STRIP_ASPECT: f32 = 3.0;
const STRIP_SIZE: Vec2 = Vec2::new(960.0, 120.0);
/// A window opens at this size, in the system's points, so that two fit side by side on a screen
/// 1920 wide. A larger one draws everything larger, as on a projector.
pub const WINDOW_SIZE: IVec2 = IVec2::new(940, 630);
/// A smaller window first gives up room, and only below this size does its text shrink.
pub const MIN_WINDOW_SIZE: Vec2 = Vec2::new(740.0, 462.0);
const MAX_UPRIGHT_WIDTH: f32 = 600.0;
/// What a small phone's browser leaves for a lesson.
const MIN_UPRIGHT_SIZE: Vec2 = Vec2::new(350.0, 510.0);

/// Whether a page of this size, in the system's points, is laid out for a phone held upright.
pub fn is_upright(size: Vec2) -> bool {
    size.x < size.y && size.x <= MAX_UPRIGHT_WIDTH
}

impl Canvas {
    pub fn for_clip(size_px: Vec2, lang: Lang, theme: Theme) -> Self {
        let is_strip = size_px.x >= size_px.y * MIN_STRIP_ASPECT;
        let min_size = if is_strip { STRIP_SIZE } else { CLIP_SIZE };
        Self::new(size_px, f32::INFINITY, min_size, lang, theme)
    }

    pub fn for_window(size_px: Vec2, settings: &Settings, window: &WindowState) -> Self {
        let min_size = if window.is_upright { MIN_UPRIGHT_SIZE } else { MIN_WINDOW_SIZE };
        let enlarged = (size_px / WINDOW_SIZE.as_vec2())
            .min_element()
            .max(window.display_scale.unwrap_or(1.0));
        let mut canvas = Self::new(size_px, enlarged, min_size, settings.lang, settings.theme);
        canvas.pointer = window.pointer;
        canvas
    }
}
