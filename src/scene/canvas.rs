//! Drawing in points, which scale with the window, onto a list of shapes in pixels.

use glam::{Vec2, vec2};

use super::words::Phrase;
use super::{Area, Colour, Scene, Shape, Text, font, palette};
use crate::scenario::Lang;

/// Every surface is at least this many points in both directions.
const LEAST_SIZE: Vec2 = Vec2::new(960.0, 540.0);

pub fn pixels_per_point(surface: Vec2) -> f32 {
    (surface / LEAST_SIZE).min_element().max(0.01)
}

/// A size in points and a colour.
#[derive(Clone, Copy)]
pub struct Style(pub f32, pub Colour);

pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const LARGE: f32 = 18.0;

/// Which part of a text lies at the given point. Vertically it is always the middle.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Canvas {
    pub size: Vec2,
    pub scale: f32,
    pub lang: Lang,
    scene: Scene,
}

impl Canvas {
    pub fn new(surface: Vec2, lang: Lang) -> Self {
        let scale = pixels_per_point(surface);
        let scene =
            Scene { background: palette::BACKGROUND, shapes: Vec::new(), texts: Vec::new() };
        Self { size: (surface / scale).max(LEAST_SIZE), scale, lang, scene }
    }

    pub fn finish(self) -> Scene {
        self.scene
    }

    pub fn word(&self, phrase: Phrase) -> &'static str {
        phrase.text(self.lang)
    }

    /// A block with sharp edges, at least a pixel each way.
    pub fn block(&mut self, area: Area, colour: Colour) {
        let min = (area.min * self.scale).round();
        let max = (area.max * self.scale).round().max(min + 1.0);
        self.scene.shapes.push(Shape::Block(Area { min, max }, colour));
    }

    /// A sharp block whose size in pixels does not depend on where it falls.
    pub fn mark(&mut self, centre: Vec2, size: Vec2, colour: Colour) {
        let size = (size * self.scale).round().max(Vec2::ONE);
        let min = (centre * self.scale - size / 2.0).round();
        self.scene.shapes.push(Shape::Block(Area { min, max: min + size }, colour));
    }

    /// A block that may lie between pixels.
    pub fn smooth_block(&mut self, area: Area, colour: Colour) {
        self.scene.shapes.push(Shape::Block(
            Area { min: area.min * self.scale, max: area.max * self.scale },
            colour,
        ));
    }

    /// A hollow block that may lie between pixels.
    pub fn frame(&mut self, area: Area, thickness: f32, colour: Colour) {
        area.edges(thickness).into_iter().for_each(|edge| self.smooth_block(edge, colour));
    }

    /// A sharp outline, one point thick.
    pub fn border(&mut self, area: Area, colour: Colour) {
        area.edges(1.0).into_iter().for_each(|edge| self.block(edge, colour));
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, thickness: f32, colour: Colour) {
        if let Some(along) = (to - from).try_normalize() {
            let side = along.perp() * thickness / 2.0;
            self.polygon(&[from - side, to - side, to + side, from + side], colour);
        }
    }

    /// A triangle that points in `direction`.
    pub fn pointer(&mut self, centre: Vec2, direction: Vec2, radius: f32, colour: Colour) {
        let (ahead, side) = (direction * radius * 0.7, direction.perp() * radius);
        self.polygon(&[centre + ahead, centre - ahead + side, centre - ahead - side], colour);
    }

    /// Returns the text's width.
    pub fn text(&mut self, at: Vec2, align: Align, Style(size, colour): Style, text: &str) -> f32 {
        const MIDDLE_ABOVE_BASELINE: f32 = 0.37;
        let width = self.text_width(size, text);
        let left = at.x - width * [0.0, 0.5, 1.0][align as usize];
        let size = self.pixel_size(size);
        let origin = (vec2(left, at.y) * self.scale
            + vec2(0.0, f32::from(size) * MIDDLE_ABOVE_BASELINE))
        .round();
        self.scene.texts.push(Text { text: text.to_owned(), origin, size, colour });
        width
    }

    /// Writes at the left of `row`, shortened if it must be, and takes that room from the row.
    pub fn write_left(&mut self, row: &mut Area, style: Style, text: &str, gap: f32) {
        let text = self.shortened(style.0, text, row.size().x);
        row.min.x += self.text(row.left_middle(), Align::Left, style, &text) + gap;
    }

    pub fn write_right(&mut self, row: &mut Area, style: Style, text: &str, gap: f32) {
        let text = self.shortened(style.0, text, row.size().x);
        row.max.x -= self.text(row.right_middle(), Align::Right, style, &text) + gap;
    }

    pub fn text_width(&self, size: f32, text: &str) -> f32 {
        font::width(text, self.pixel_size(size)) / self.scale
    }

    /// Drops the middle, since both ends of a path or a list matter most.
    fn shortened(&self, size: f32, text: &str, room: f32) -> String {
        if self.text_width(size, text) <= room {
            return text.to_owned();
        }
        let half = (room - self.text_width(size, "…")) / 2.0;
        let fits = |part: &&str| self.text_width(size, part) <= half;
        let cuts = || text.char_indices().map(|(at, _)| at);
        let start = cuts().map(|at| &text[..at]).take_while(fits).last();
        let end = cuts().rev().map(|at| &text[at..]).take_while(fits).last();
        start.map_or(String::new(), |start| format!("{start}…{}", end.unwrap_or("")))
    }

    fn polygon(&mut self, corners: &[Vec2], colour: Colour) {
        self.scene.shapes.push(Shape::Polygon(
            corners.iter().map(|&corner| corner * self.scale).collect(),
            colour,
        ));
    }

    /// Even, and rounded mostly down, so that text outgrows its room by 6 % at worst.
    fn pixel_size(&self, size: f32) -> u16 {
        2 * ((size * self.scale / 2.0 + 0.3) as u16).max(1)
    }
}
