//! Drawing in points, which scale with the window, onto a list of shapes in pixels.

use glam::{Vec2, vec2};

use super::controls::Control;
use super::words::Phrase;
use super::wrap::wrap;
use super::{Area, Colour, Scene, Shape, Text, font, palette};
use crate::lab::settings::{Lang, Theme};

/// Every surface is at least this many points in both directions, unless it is a thin strip.
const MIN_SIZE: Vec2 = Vec2::new(960.0, 540.0);
/// Its width over its height.
const MIN_STRIP: f32 = 3.0;
const MIN_STRIP_SIZE: Vec2 = Vec2::new(960.0, 120.0);

/// A size in points and a colour.
#[derive(Clone, Copy)]
pub struct Style(pub f32, pub Colour);

pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const CAPTION: f32 = 16.0;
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
    pub theme: Theme,
    /// In pixels.
    pub pointer: Option<Vec2>,
    /// While it is set, shapes are cut to it.
    pub clip: Option<Area>,
    scene: Scene,
}

impl Canvas {
    pub fn new(surface: Vec2, lang: Lang) -> Self {
        let least = if surface.x >= surface.y * MIN_STRIP { MIN_STRIP_SIZE } else { MIN_SIZE };
        let scale = (surface / least).min_element().max(0.01);
        Self {
            size: (surface / scale).max(least),
            scale,
            lang,
            theme: Theme::Dark,
            pointer: None,
            clip: None,
            scene: Scene::default(),
        }
    }

    pub fn finish(self) -> Scene {
        Scene { background: palette::in_theme(palette::BACKGROUND, self.theme), ..self.scene }
    }

    pub fn is_hovered(&self, area: Area) -> bool {
        self.pointer.is_some_and(|pixel| area.contains(pixel / self.scale))
    }

    pub fn control(&mut self, area: Area, control: Control) {
        self.scene.controls.push((self.in_pixels(area), control));
    }

    /// A block that hides the text under it too.
    pub fn cover(&mut self, area: Area, colour: Colour) {
        let covered = self.in_pixels(area);
        self.scene.texts.retain(|text| !text.extent().overlaps(covered));
        self.block(area, colour);
    }

    pub fn wrapped<'a>(&self, size: f32, text: &'a str, width: f32) -> Vec<&'a str> {
        wrap(text, |line| self.text_width(size, line) <= width)
    }

    pub fn word(&self, phrase: Phrase) -> &'static str {
        phrase.text(self.lang)
    }

    /// A block with sharp edges, at least a pixel each way.
    pub fn block(&mut self, area: Area, colour: Colour) {
        let min = (area.min * self.scale).round();
        let max = (area.max * self.scale).round().max(min + 1.0);
        self.push_block(Area { min, max }, colour);
    }

    /// A sharp block whose size in pixels does not depend on where it falls.
    pub fn mark(&mut self, centre: Vec2, size: Vec2, colour: Colour) {
        let size = (size * self.scale).round().max(Vec2::ONE);
        let min = (centre * self.scale - size / 2.0).round();
        self.push_block(Area { min, max: min + size }, colour);
    }

    /// A block that may lie between pixels.
    pub fn smooth_block(&mut self, area: Area, colour: Colour) {
        self.push_block(self.in_pixels(area), colour);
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
        self.scene.texts.push(Text {
            text: text.to_owned(),
            origin,
            size,
            colour: palette::in_theme(colour, self.theme),
        });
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

    /// Three or four corners, convex. One that reaches outside the clip is pressed into it.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let clip = self.clip.unwrap_or(Area { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY });
        if corners.iter().any(|&corner| clip.contains(corner)) {
            let corners = corners
                .iter()
                .map(|corner| corner.clamp(clip.min, clip.max) * self.scale)
                .collect();
            self.scene.shapes.push(Shape::Polygon(corners, palette::in_theme(colour, self.theme)));
        }
    }

    fn push_block(&mut self, pixels: Area, colour: Colour) {
        let clip = self.clip.map_or(pixels, |clip| self.in_pixels(clip));
        let area = Area { min: pixels.min.max(clip.min), max: pixels.max.min(clip.max) };
        if area.size().min_element() > 0.0 {
            self.scene.shapes.push(Shape::Block(area, palette::in_theme(colour, self.theme)));
        }
    }

    fn in_pixels(&self, area: Area) -> Area {
        Area { min: area.min * self.scale, max: area.max * self.scale }
    }

    /// Even, and rounded mostly down, so that text outgrows its room by 6 % at worst.
    fn pixel_size(&self, size: f32) -> u16 {
        2 * ((size * self.scale / 2.0 + 0.3) as u16).max(1)
    }
}
