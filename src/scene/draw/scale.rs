//! How many pixels make a point.

use glam::{IVec2, Vec2};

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
/// A page is laid out for a phone held upright if it is higher than wide, and at most this wide.
const MAX_UPRIGHT_WIDTH: f32 = 600.0;
const MIN_UPRIGHT_SIZE: Vec2 = Vec2::new(350.0, 590.0);
/// Keeps an empty surface from causing a division by zero.
const MIN_PIXELS_PER_POINT: f32 = 0.01;

#[derive(Clone, Copy)]
pub struct Scale {
    pub pixels_per_point: f32,
    /// The picture's size in points.
    pub size: Vec2,
}

impl Scale {
    pub fn of_clip(size_px: Vec2) -> Self {
        let is_strip = size_px.x >= size_px.y * MIN_STRIP_ASPECT;
        let min_size = if is_strip { STRIP_SIZE } else { CLIP_SIZE };
        Self::new(size_px, (size_px / min_size).min_element(), min_size)
    }

    /// `display_scale` is the system's own count of pixels to a point.
    pub fn of_window(size_px: Vec2, display_scale: f32) -> Self {
        let enlarged = (size_px / WINDOW_SIZE.as_vec2()).min_element();
        let largest_that_fits = (size_px / MIN_WINDOW_SIZE).min_element();
        let pixels_per_point = enlarged.max(display_scale).min(largest_that_fits);
        Self::new(size_px, pixels_per_point, MIN_WINDOW_SIZE)
    }

    pub fn of_page(size_px: Vec2, display_scale: f32) -> Self {
        let is_upright = size_px.x < size_px.y && size_px.x <= MAX_UPRIGHT_WIDTH * display_scale;
        if !is_upright {
            return Self::of_window(size_px, display_scale);
        }
        let largest_that_fits = (size_px / MIN_UPRIGHT_SIZE).min_element();
        Self::new(size_px, display_scale.min(largest_that_fits), MIN_UPRIGHT_SIZE)
    }

    fn new(size_px: Vec2, pixels_per_point: f32, min_size: Vec2) -> Self {
        let pixels_per_point = pixels_per_point.max(MIN_PIXELS_PER_POINT);
        Self { pixels_per_point, size: (size_px / pixels_per_point).max(min_size) }
    }
}
