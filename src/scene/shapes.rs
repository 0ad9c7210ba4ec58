//! The few things that a frame is made of. Coordinates are pixels, and y grows downward.

use glam::{Vec2, vec2};

use super::controls::Control;

/// Red, green and blue. Everything is opaque, which keeps a GIF's palette small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour, moved `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8
        };
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(left, top), max: vec2(left + width, top + height) }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn left_middle(self) -> Vec2 {
        vec2(self.min.x, self.centre().y)
    }

    pub fn right_middle(self) -> Vec2 {
        vec2(self.max.x, self.centre().y)
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self { min: self.min + vec2(x, y), max: self.max - vec2(x, y) }
    }

    pub fn is_on_pixels(self) -> bool {
        self.min.round() == self.min && self.max.round() == self.max
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This area, moved as little as it takes to lie within `bounds`.
    pub fn kept_within(self, bounds: Self) -> Self {
        let min = self.min.min(bounds.max - self.size()).max(bounds.min);
        Self { min, max: min + self.size() }
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    pub fn edges(self, thickness: f32) -> [Self; 4] {
        [Self::cut_top, Self::cut_bottom, Self::cut_left, Self::cut_right]
            .map(|cut| cut(&mut { self }, thickness))
    }

    /// Removes a strip from the top, and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        self.min.y += height;
        Self::new(self.min.x, self.min.y - height, self.size().x, height)
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.max.y -= height;
        Self::new(self.min.x, self.max.y, self.size().x, height)
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        self.min.x += width;
        Self::new(self.min.x - width, self.min.y, width, self.size().y)
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        self.max.x -= width;
        Self::new(self.max.x, self.min.y, width, self.size().y)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// The left end of the baseline, on a whole pixel.
    pub origin: Vec2,
    /// The height of the em, in pixels. Always even, so that every letter starts on a pixel.
    pub size: u16,
    pub colour: Colour,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Edges between pixels are smoothed, so that movement is finer than a pixel.
    Block(Area, Colour),
    /// Three or four corners, convex.
    Polygon(Vec<Vec2>, Colour),
}

/// Later shapes cover earlier ones, and text covers them all.
#[derive(Default)]
pub struct Scene {
    pub background: Colour,
    pub shapes: Vec<Shape>,
    pub texts: Vec<Text>,
    /// Later ones cover earlier ones too.
    pub(super) controls: Vec<(Area, Control)>,
}
