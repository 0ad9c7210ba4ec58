//! `Canvas`: takes drawing in points, which scale with the window, and makes a `Scene` in pixels.

use glam::{Vec2, vec2};

use super::controls::Control;
use super::shapes::{Scene, Shape};
use super::style::{Align, Style};
use crate::lab::settings::{Lang, Theme};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words::Phrase;
use crate::scene::text::{Text, font, wrap};

/// A canvas has at least this many points each way, however few pixels it has.
const MIN_SIZE: Vec2 = Vec2::new(960.0, 540.0);
/// A surface this many times as wide as it is high is a strip, which may have fewer.
const MIN_STRIP_ASPECT: f32 = 3.0;
const MIN_STRIP_SIZE: Vec2 = Vec2::new(960.0, 120.0);
/// Keeps an empty surface from causing a division by zero.
const MIN_PIXELS_PER_POINT: f32 = 0.01;
/// How far the middle of a line of text is above its baseline, in ems.
const MIDDLE_ABOVE_BASELINE: f32 = 0.37;

pub struct Canvas {
    pub size: Vec2,
    pub pixels_per_point: f32,
    pub lang: Lang,
    pub pointer_px: Option<Vec2>,
    /// While it is set, shapes are cut to it. Text is not.
    pub clip: Option<Area>,
    theme: Theme,
    scene: Scene,
}

impl Canvas {
    pub fn new(size_px: Vec2, lang: Lang, theme: Theme) -> Self {
        let is_strip = size_px.x >= size_px.y * MIN_STRIP_ASPECT;
        let min_size = if is_strip { MIN_STRIP_SIZE } else { MIN_SIZE };
        let pixels_per_point = (size_px / min_size).min_element().max(MIN_PIXELS_PER_POINT);
        let background = palette::in_theme(palette::BACKGROUND, theme);
        Self {
            size: (size_px / pixels_per_point).max(min_size),
            pixels_per_point,
            lang,
            pointer_px: None,
            clip: None,
            theme,
            scene: Scene { background, ..Scene::default() },
        }
    }

    pub fn finish(self) -> Scene {
        self.scene
    }

    pub fn whole_area(&self) -> Area {
        Area { min: Vec2::ZERO, max: self.size }
    }

    pub fn is_hovered(&self, area: Area) -> bool {
        self.pointer_px.is_some_and(|pixel| area.contains(pixel / self.pixels_per_point))
    }

    /// Makes an area clickable.
    pub fn add_control(&mut self, area: Area, control: Control) {
        self.scene.controls.push((self.to_pixels(area), control));
    }

    fn to_pixels(&self, area: Area) -> Area {
        Area { min: area.min * self.pixels_per_point, max: area.max * self.pixels_per_point }
    }
}

/// Shapes. *Sharp* ones are rounded to whole pixels. *Smooth* ones are not, and are for what moves.
impl Canvas {
    /// A sharp rectangle, at least a pixel each way.
    pub fn rect(&mut self, area: Area, colour: Colour) {
        let exact = self.to_pixels(area);
        let min = exact.min.round();
        let max = exact.max.round().max(min + 1.0);
        self.push_rect(Area { min, max }, colour);
    }

    pub fn smooth_rect(&mut self, area: Area, colour: Colour) {
        self.push_rect(self.to_pixels(area), colour);
    }

    /// A sharp rectangle that hides the text under it too.
    pub fn cover(&mut self, area: Area, colour: Colour) {
        let covered = self.to_pixels(area);
        self.scene.texts.retain(|text| !text.extent().overlaps(covered));
        self.rect(area, colour);
    }

    /// A sharp rectangle whose size in pixels does not depend on where it falls.
    pub fn mark(&mut self, centre: Vec2, size: Vec2, colour: Colour) {
        let size_px = (size * self.pixels_per_point).round().max(Vec2::ONE);
        let min = (centre * self.pixels_per_point - size_px / 2.0).round();
        self.push_rect(Area { min, max: min + size_px }, colour);
    }

    /// A smooth square.
    pub fn dot(&mut self, centre: Vec2, width: f32, colour: Colour) {
        self.smooth_rect(Area::around(centre, Vec2::splat(width)), colour);
    }

    /// A line across `area` at height `y`, one pixel thick.
    pub fn horizontal_rule(&mut self, area: Area, y: f32, colour: Colour) {
        self.rect(Area::new(area.min.x, y, area.width(), 0.0), colour);
    }

    /// A line down `area` at `x`, one pixel thick.
    pub fn vertical_rule(&mut self, area: Area, x: f32, colour: Colour) {
        self.rect(Area::new(x, area.min.y, 0.0, area.height()), colour);
    }

    /// A sharp outline, one point thick.
    pub fn border(&mut self, area: Area) {
        for edge in area.edges(1.0) {
            self.rect(edge, palette::RULE);
        }
    }

    pub fn smooth_outline(&mut self, area: Area, thickness: f32, colour: Colour) {
        for edge in area.edges(thickness) {
            self.smooth_rect(edge, colour);
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, thickness: f32, colour: Colour) {
        let Some(direction) = (to - from).try_normalize() else { return };
        let side = direction.perp() * thickness / 2.0;
        self.polygon(&[from - side, to - side, to + side, from + side], colour);
    }

    /// An ×.
    pub fn cross(&mut self, centre: Vec2, radius: f32, thickness: f32, colour: Colour) {
        for arm in [vec2(radius, radius), vec2(radius, -radius)] {
            self.line(centre - arm, centre + arm, thickness, colour);
        }
    }

    /// A triangle that points in `direction`.
    pub fn arrowhead(&mut self, centre: Vec2, direction: Vec2, radius: f32, colour: Colour) {
        const LENGTH_PER_WIDTH: f32 = 0.7;
        let ahead = direction * radius * LENGTH_PER_WIDTH;
        let side = direction.perp() * radius;
        self.polygon(&[centre + ahead, centre - ahead + side, centre - ahead - side], colour);
    }

    /// Three or four corners, convex. A corner outside the clip is moved onto its edge.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let clip = self.clip.unwrap_or(Area { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY });
        if !corners.iter().any(|&corner| clip.contains(corner)) {
            return;
        }
        let to_pixel = |&corner: &Vec2| clip.nearest_to(corner) * self.pixels_per_point;
        let corners_px = corners.iter().map(to_pixel).collect();
        self.scene.shapes.push(Shape::Polygon(corners_px, palette::in_theme(colour, self.theme)));
    }

    fn push_rect(&mut self, mut area_px: Area, colour: Colour) {
        if let Some(clip) = self.clip {
            let clip_px = self.to_pixels(clip);
            area_px.min = area_px.min.max(clip_px.min);
            area_px.max = area_px.max.min(clip_px.max);
        }
        if area_px.size().min_element() > 0.0 {
            self.scene.shapes.push(Shape::Rect(area_px, palette::in_theme(colour, self.theme)));
        }
    }
}

/// Text.
impl Canvas {
    pub fn translate(&self, phrase: Phrase) -> &'static str {
        phrase.text(self.lang)
    }

    /// Writes at a point, whatever room there is.
    pub fn text(&mut self, anchor: Vec2, align: Align, style: Style, text: &str) {
        let width = self.text_width(style, text);
        let left = match align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - width / 2.0,
            Align::Right => anchor.x - width,
        };
        let size_px = self.font_size_px(style);
        let mut origin = vec2(left, anchor.y) * self.pixels_per_point;
        origin.y += f32::from(size_px) * MIDDLE_ABOVE_BASELINE;
        self.scene.texts.push(Text {
            text: text.to_owned(),
            origin: origin.round(),
            size: size_px,
            colour: palette::in_theme(style.colour, self.theme),
        });
    }

    /// Writes at the left of `row`, shortened if it must be.
    pub fn write(&mut self, mut row: Area, style: Style, text: &str) {
        self.write_left(&mut row, style, text, 0.0);
    }

    /// Like `write`, and takes the text's room and a `gap` from the row, for more to follow.
    pub fn write_left(&mut self, row: &mut Area, style: Style, text: &str, gap: f32) {
        let text = self.shorten(style, text, row.width());
        self.text(row.left_middle(), Align::Left, style, &text);
        row.min.x += self.text_width(style, &text) + gap;
    }

    /// Like `write_left`, from the other end of the row.
    pub fn write_right(&mut self, row: &mut Area, style: Style, text: &str, gap: f32) {
        let text = self.shorten(style, text, row.width());
        self.text(row.right_middle(), Align::Right, style, &text);
        row.max.x -= self.text_width(style, &text) + gap;
    }

    pub fn text_width(&self, style: Style, text: &str) -> f32 {
        font::width_px(text, self.font_size_px(style)) / self.pixels_per_point
    }

    /// Breaks text into lines that `write` need not shorten.
    pub fn wrap(&self, style: Style, text: &str, max_width: f32) -> Vec<String> {
        // Text is a whole number of pixels wide. This is the most that `text_width` finds to fit.
        let mut max_width_px = (max_width * self.pixels_per_point).round();
        if max_width_px / self.pixels_per_point > max_width {
            max_width_px -= 1.0;
        }
        let size_px = self.font_size_px(style);
        wrap(text, max_width_px, |word| font::width_px(word, size_px))
    }

    /// Drops the middle, since both ends of a path or a list matter most.
    fn shorten(&self, style: Style, text: &str, max_width: f32) -> String {
        if self.text_width(style, text) <= max_width {
            return text.to_owned();
        }
        let half_width = (max_width - self.text_width(style, "…")) / 2.0;
        let fits = |part: &&str| self.text_width(style, part) <= half_width;
        let starts = text.char_indices().map(|(index, _)| &text[..index]);
        let ends = text.char_indices().rev().map(|(index, _)| &text[index..]);

        let Some(start) = starts.take_while(fits).last() else { return String::new() };
        let end = ends.take_while(fits).last().unwrap_or("");
        format!("{start}…{end}")
    }

    /// Even, and rounded mostly down, so that text outgrows its room by 6 % at worst.
    fn font_size_px(&self, style: Style) -> u16 {
        const ROUNDING_BIAS: f32 = 0.3;
        let half_size_px = (style.size * self.pixels_per_point / 2.0 + ROUNDING_BIAS) as u16;
        2 * half_size_px.max(1)
    }
}
