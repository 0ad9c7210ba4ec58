//! `Area`, an upright rectangle on the field or in the picture. Layout is done by cutting strips off one.

use glam::{Vec2, vec2};

/// y grows downward, so `min` is the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    /// From one corner to the opposite one, whichever they are.
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn square(centre: Vec2, width: f32) -> Self {
        Self::around(centre, Vec2::splat(width))
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn width(self) -> f32 {
        self.size().x
    }

    pub fn height(self) -> f32 {
        self.size().y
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

    /// Smaller by `x` at the left and the right, and by `y` at the top and the bottom.
    pub fn inset(self, x: f32, y: f32) -> Self {
        Self { min: self.min + vec2(x, y), max: self.max - vec2(x, y) }
    }

    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { min: self.min * factor, max: self.max * factor }
    }

    /// Whether every edge lies on a whole number.
    pub fn is_on_pixels(self) -> bool {
        self.rounded() == self
    }

    pub fn rounded(self) -> Self {
        Self { min: self.min.round(), max: self.max.round() }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The point of this area that is nearest to `point`.
    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        point.clamp(self.min, self.max)
    }

    /// The part of a convex polygon that lies within it, found by cutting along each edge in turn.
    pub fn cut_polygon(self, corners: &[Vec2]) -> Vec<Vec2> {
        let mut corners = corners.to_vec();
        for (on_edge, inward) in
            [(self.min, Vec2::X), (self.min, Vec2::Y), (self.max, -Vec2::X), (self.max, -Vec2::Y)]
        {
            let depth = |corner: Vec2| (corner - on_edge).dot(inward);
            if corners.iter().all(|&corner| depth(corner) >= 0.0) {
                continue;
            }
            let mut kept = Vec::new();
            for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if depth(corner) >= 0.0 {
                    kept.push(corner);
                }
                if depth(corner) * depth(next) < 0.0 {
                    kept.push(corner.lerp(next, depth(corner) / (depth(corner) - depth(next))));
                }
            }
            corners = kept;
        }
        corners
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This area, moved as little as it takes to lie within `bounds`.
    pub fn kept_within(self, bounds: Self) -> Self {
        let min = self.min.min(bounds.max - self.size()).max(bounds.min);
        Self { min, max: min + self.size() }
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// Strips along the inside of the top, bottom, left and right.
    pub fn edges(self, thickness: f32) -> [Self; 4] {
        let copy = || self;
        [
            copy().cut_top(thickness),
            copy().cut_bottom(thickness),
            copy().cut_left(thickness),
            copy().cut_right(thickness),
        ]
    }

    /// Removes a strip from the top, and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        self.min.y += height;
        Self::new(self.min.x, self.min.y - height, self.width(), height)
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.max.y -= height;
        Self::new(self.min.x, self.max.y, self.width(), height)
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        self.min.x += width;
        Self::new(self.min.x - width, self.min.y, width, self.height())
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        self.max.x -= width;
        Self::new(self.max.x, self.min.y, width, self.height())
    }
}
