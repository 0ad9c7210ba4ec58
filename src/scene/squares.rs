//! The three squares. Red is a frame, blue a solid and green a core, so each shows when they
//! overlap and none depends on its hue.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::projection::FRAME;
use super::{Area, Colour, palette};

/// A square in the picture, in points.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub centre: Vec2,
    pub width: f32,
    /// Where a car's nose points.
    pub facing: Option<Vec2>,
}

impl Sprite {
    /// Room for its frame, however it is turned.
    pub fn bounds(self) -> Area {
        Area::around(
            self.centre,
            Vec2::splat(self.width * FRAME * if self.facing.is_some() { 1.4 } else { 1.0 }),
        )
    }

    pub fn draw_solid(self, canvas: &mut Canvas, widths: f32, colour: Colour) {
        self.draw_part(canvas, Area::around(Vec2::ZERO, Vec2::splat(widths)), colour);
        self.draw_nose(canvas, widths, colour);
    }

    /// `thickness` is in points.
    pub fn draw_frame(self, canvas: &mut Canvas, widths: f32, thickness: f32, colour: Colour) {
        let edges = Area::around(Vec2::ZERO, Vec2::splat(widths)).edges(thickness / self.width);
        edges.into_iter().for_each(|edge| self.draw_part(canvas, edge, colour));
        self.draw_nose(canvas, widths, colour);
    }

    /// `part` is in widths, from the centre.
    fn draw_part(self, canvas: &mut Canvas, part: Area, colour: Colour) {
        match self.facing {
            None => canvas.smooth_block(
                Area { min: self.point(part.min), max: self.point(part.max) },
                colour,
            ),
            Some(_) => canvas.polygon(&part.corners().map(|corner| self.point(corner)), colour),
        }
    }

    fn draw_nose(self, canvas: &mut Canvas, widths: f32, colour: Colour) {
        if self.facing.is_some() {
            let corners = [vec2(0.48, -0.25), vec2(0.75, 0.0), vec2(0.48, 0.25)];
            canvas.polygon(&corners.map(|corner| self.point(corner * widths)), colour);
        }
    }

    fn point(self, offset: Vec2) -> Vec2 {
        self.centre + self.facing.unwrap_or(Vec2::X).rotate(offset) * self.width
    }
}

/// As far as they are on show.
#[derive(Clone, Copy, Default)]
pub struct Trio {
    pub green: Option<Sprite>,
    pub red: Option<Sprite>,
    pub blue: Option<Sprite>,
}

impl Trio {
    pub fn draw(self, canvas: &mut Canvas) {
        self.green.inspect(|green| green.draw_solid(canvas, 1.0, palette::LOCAL_SHADE));
        self.blue.inspect(|blue| blue.draw_solid(canvas, 1.0, palette::CLIENT));
        self.green.inspect(|green| green.draw_solid(canvas, 0.55, palette::LOCAL));
        self.red.inspect(|red| red.draw_frame(canvas, FRAME, red.width * 0.13, palette::SERVER));
    }
}
