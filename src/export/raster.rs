//! Drawing a scene without a graphics card.

use anyhow::Context;
use glam::{UVec2, Vec2};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};

use crate::scene::{Area, Colour, Scene, Shape, Text, Typeface};

pub struct Raster {
    pub pixmap: Pixmap,
    typeface: Typeface,
}

fn skia_colour(Colour([red, green, blue]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(colour: Colour, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color(skia_colour(colour));
    paint
}

impl Raster {
    pub fn new(size: UVec2) -> anyhow::Result<Self> {
        let pixmap = Pixmap::new(size.x, size.y).context("the picture has no size")?;
        Ok(Self { pixmap, typeface: Typeface::default() })
    }

    /// Returns the pixels as RGBA, row by row.
    pub fn draw(&mut self, scene: &Scene) -> &[u8] {
        self.pixmap.fill(skia_colour(scene.background));
        for shape in &scene.shapes {
            match shape {
                Shape::Block(area, colour) => self.draw_block(*area, *colour),
                Shape::Polygon(corners, colour) => self.draw_polygon(corners, *colour),
            }
        }
        scene.texts.iter().for_each(|text| self.draw_text(text));
        self.pixmap.data()
    }

    fn draw_block(&mut self, area: Area, colour: Colour) {
        if let Some(rect) = Rect::from_ltrb(area.min.x, area.min.y, area.max.x, area.max.y) {
            self.pixmap.fill_rect(
                rect,
                &paint(colour, !area.is_on_pixels()),
                Transform::identity(),
                None,
            );
        }
    }

    fn draw_polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let mut path = PathBuilder::new();
        for corner in corners {
            if path.is_empty() {
                path.move_to(corner.x, corner.y)
            } else {
                path.line_to(corner.x, corner.y)
            }
        }
        if let Some(path) = path.finish() {
            self.pixmap.fill_path(
                &path,
                &paint(colour, true),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    fn draw_text(&mut self, text: &Text) {
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        let pixels = self.pixmap.data_mut();
        for (letter, pen) in text.letters() {
            let glyph = self.typeface.glyph(letter, text.size);
            let corner = (pen + glyph.offset).as_ivec2();
            for (index, &coverage) in
                glyph.coverage.iter().enumerate().filter(|(_, coverage)| **coverage > 0)
            {
                let (x, y) = (
                    corner.x + (index % glyph.width) as i32,
                    corner.y + (index / glyph.width) as i32,
                );
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    let pixel = &mut pixels[(y * width + x) as usize * 4..][..3];
                    let under = Colour([pixel[0], pixel[1], pixel[2]]);
                    pixel
                        .copy_from_slice(&under.toward(text.colour, f32::from(coverage) / 255.0).0);
                }
            }
        }
    }
}
