//! Draws a scene into pixels in memory, with no window and no graphics card.

use anyhow::Context;
use glam::{IVec2, UVec2, Vec2};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};

use crate::scene::{Area, Colour, Glyph, GlyphCache, Scene, Shape, Text};

pub struct Raster {
    pub(super) pixmap: Pixmap,
    glyph_cache: GlyphCache,
}

impl Raster {
    pub fn new(size: UVec2) -> anyhow::Result<Self> {
        let pixmap = Pixmap::new(size.x, size.y).context("the picture has no size")?;
        Ok(Self { pixmap, glyph_cache: GlyphCache::default() })
    }

    /// Returns the pixels as RGBA, row by row.
    pub fn draw(&mut self, scene: &Scene) -> &[u8] {
        self.pixmap.fill(skia_colour(scene.background()));
        for shape in &scene.shapes {
            match shape {
                Shape::Rect(area, colour) => self.draw_block(*area, *colour),
                Shape::Polygon(corners, colour) => self.draw_polygon(corners, *colour),
            }
        }
        for text in &scene.texts {
            self.draw_text(text);
        }
        self.pixmap.data()
    }

    fn draw_block(&mut self, area: Area, colour: Colour) {
        let Some(rect) = Rect::from_ltrb(area.min.x, area.min.y, area.max.x, area.max.y) else {
            return;
        };
        let paint = Paint { anti_alias: !area.is_on_pixels(), ..antialiased_paint(colour) };
        self.pixmap.fill_rect(rect, &paint, Transform::identity(), None);
    }

    fn draw_polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let [first, others @ ..] = corners else { return };
        let mut builder = PathBuilder::new();
        builder.move_to(first.x, first.y);
        for corner in others {
            builder.line_to(corner.x, corner.y);
        }

        let Some(path) = builder.finish() else { return };
        let paint = antialiased_paint(colour);
        self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }

    fn draw_text(&mut self, text: &Text) {
        for (letter, origin) in text.letters() {
            let glyph = self.glyph_cache.glyph(letter, text.size);
            let top_left = (origin + glyph.offset).as_ivec2();
            draw_glyph(&mut self.pixmap, glyph, top_left, text.colour);
        }
    }
}

/// Blends `colour` into each pixel, by as much of it as the glyph covers.
fn draw_glyph(pixmap: &mut Pixmap, glyph: &Glyph, top_left: IVec2, colour: Colour) {
    let width = pixmap.width() as i32;
    let height = pixmap.height() as i32;
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();

    for (index, &coverage) in glyph.coverage.iter().enumerate() {
        if coverage == 0 {
            continue;
        }
        let x = top_left.x + (index % glyph.width) as i32;
        let y = top_left.y + (index / glyph.width) as i32;
        let is_in_picture = (0..width).contains(&x) && (0..height).contains(&y);
        if !is_in_picture {
            continue;
        }

        let pixel = &mut pixels[(y * width + x) as usize];
        let [red, green, blue, _alpha] = *pixel;
        let blended = Colour([red, green, blue]).lerp(colour, f32::from(coverage) / 255.0);
        pixel[..3].copy_from_slice(&blended.0);
    }
}

fn skia_colour(colour: Colour) -> Color {
    let Colour([red, green, blue]) = colour;
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn antialiased_paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint { anti_alias: true, ..Paint::default() };
    paint.set_color(skia_colour(colour));
    paint
}
