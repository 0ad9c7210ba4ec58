//! `Canvas`: takes drawing in points, which scale with the window, and makes a `Scene` in pixels.
//! It is made in `scale.rs`, and its methods for text are in `writing.rs`.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};

use super::controls::Control;
use super::scale::MIN_WINDOW_SIZE;
use super::shapes::{Scene, Shape};
use super::tooltip;
use crate::lab::settings::{Lang, Theme};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words::Phrase;
use crate::scene::window_state::Pointer;

/// Keeps an empty surface from causing a division by zero.
const MIN_PIXELS_PER_POINT: f32 = 0.01;

/// What the mouse is doing to a part of the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointing {
    Away,
    Hovered,
    Pressed,
}

pub struct Canvas {
    pub size: Vec2,
    pub pixels_per_point: f32,
    pub lang: Lang,
    pub pointer: Pointer,
    /// While it is set, shapes are cut to it. Text is not.
    pub clip: Option<Area>,
    tooltip: Option<(Area, Phrase)>,
    pub(super) scene: Scene,
}

impl Canvas {
    /// It has `wanted_scale` pixels to a point, or fewer if it would be smaller than `min_size`.
    pub(super) fn new(
        size_px: Vec2,
        wanted_scale: f32,
        min_size: Vec2,
        lang: Lang,
        theme: Theme,
    ) -> Self {
        let largest_that_fits = (size_px / min_size).min_element();
        let pixels_per_point = wanted_scale.min(largest_that_fits).max(MIN_PIXELS_PER_POINT);
        Self {
            size: (size_px / pixels_per_point).max(min_size),
            pixels_per_point,
            lang,
            pointer: Pointer::default(),
            clip: None,
            tooltip: None,
            scene: Scene { theme, ..Scene::default() },
        }
    }

    pub fn finish(mut self) -> Scene {
        if let Some((subject, text)) = self.tooltip {
            tooltip::draw(&mut self, subject, text);
        }
        self.scene
    }

    /// Whether it is narrower than any window, as on a phone. Rows then stack their parts.
    pub fn is_narrow(&self) -> bool {
        self.size.x < MIN_WINDOW_SIZE.x
    }

    pub fn whole_area(&self) -> Area {
        Area { min: Vec2::ZERO, max: self.size }
    }

    /// Asks the page to grow until `area` has this height, and returns it as it will then be.
    pub fn grow(&mut self, mut area: Area, height: f32) -> Area {
        let min_height = self.size.y - area.height() + height;
        self.scene.min_height_px = (min_height * self.pixels_per_point).round();
        area.max.y = area.max.y.max(area.min.y + height);
        area
    }

    /// What was pressed stays pressed until the button is let go, wherever the pointer goes.
    pub fn pointing(&self, area: Area) -> Pointing {
        let is_here = |pixel: Vec2| area.contains(pixel / self.pixels_per_point);
        match self.pointer {
            Pointer { pressed_at_px: Some(pixel), .. } if is_here(pixel) => Pointing::Pressed,
            Pointer { pressed_at_px: None, position_px: Some(pixel) } if is_here(pixel) => {
                Pointing::Hovered
            }
            _ => Pointing::Away,
        }
    }

    /// Has `text` explain an area while the pointer is on it. Returns whether it is.
    pub fn offer_tooltip(&mut self, subject: Area, text: Phrase) -> bool {
        let is_hovered = self.pointing(subject) == Pointing::Hovered;
        if is_hovered {
            self.tooltip = Some((subject, text));
        }
        is_hovered
    }

    /// Puts the shapes that `draw` makes behind all those so far.
    pub fn draw_behind(&mut self, draw: impl FnOnce(&mut Self)) {
        let in_front = std::mem::take(&mut self.scene.shapes);
        draw(self);
        self.scene.shapes.extend(in_front);
    }

    /// Makes an area clickable.
    pub fn add_control(&mut self, area: Area, control: Control) {
        self.scene.controls.push((self.to_pixels(area), control));
    }

    pub fn to_pixels(&self, area: Area) -> Area {
        area.scaled(self.pixels_per_point)
    }
}

/// Shapes. *Sharp* ones are rounded to whole pixels. *Smooth* ones are not, and are for what moves.
impl Canvas {
    /// A sharp rectangle, at least a pixel each way.
    pub fn rect(&mut self, area: Area, colour: Colour) {
        let Area { min, max } = self.to_pixels(area).rounded();
        self.push_rect(Area { min, max: max.max(min + 1.0) }, colour);
    }

    pub fn smooth_rect(&mut self, area: Area, colour: Colour) {
        self.push_rect(self.to_pixels(area), colour);
    }

    /// A sharp rectangle with round corners.
    pub fn rounded_rect(&mut self, area: Area, radius: f32, colour: Colour) {
        self.push_rounded(self.to_pixels(area).rounded(), radius, colour);
    }

    /// A rounded rectangle with a rim, which is the same whole number of pixels thick all round.
    pub fn rimmed_rect(&mut self, area: Area, radius: f32, rim: Colour, inside: Colour) {
        let outer_px = self.to_pixels(area).rounded();
        let thickness_px = self.pixels_per_point.round().max(1.0);
        self.push_rounded(outer_px, radius, rim);
        self.push_rounded(outer_px.inset(thickness_px, thickness_px), radius - 1.0, inside);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let bounds = Area::square(centre, 2.0 * radius);
        self.push_rounded(self.to_pixels(bounds), radius, colour);
    }

    /// A sharp rectangle whose size in pixels does not depend on where it falls.
    pub fn mark(&mut self, centre: Vec2, size: Vec2, colour: Colour) {
        let size_px = (size * self.pixels_per_point).round().max(Vec2::ONE);
        let min = (centre * self.pixels_per_point - size_px / 2.0).round();
        self.push_rect(Area { min, max: min + size_px }, colour);
    }

    /// A smooth square.
    pub fn dot(&mut self, centre: Vec2, width: f32, colour: Colour) {
        self.smooth_rect(Area::square(centre, width), colour);
    }

    /// A line across `area` at height `y`, one pixel thick.
    pub fn horizontal_rule(&mut self, area: Area, y: f32, colour: Colour) {
        self.rect(Area::new(area.min.x, y, area.width(), 0.0), colour);
    }

    /// A line down `area` at `x`, one pixel thick.
    pub fn vertical_rule(&mut self, area: Area, x: f32, colour: Colour) {
        self.rect(Area::new(x, area.min.y, 0.0, area.height()), colour);
    }

    /// Around a box.
    pub fn border(&mut self, area: Area) {
        self.outline(area, 1.0, palette::RULE);
    }

    pub fn outline(&mut self, area: Area, thickness: f32, colour: Colour) {
        for edge in area.edges(thickness) {
            self.rect(edge, colour);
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

    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        thickness: f32,
        colour: Colour,
    ) {
        for pair in Vec::from_iter(points).windows(2) {
            self.line(pair[0], pair[1], thickness, colour);
        }
    }

    /// A line with an arrowhead at its end.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, thickness: f32, colour: Colour) {
        let Some(direction) = (to - from).try_normalize() else { return };
        let head_radius = 3.0 * thickness;
        let head = to - direction * head_radius * 0.7;
        self.line(from, head, thickness, colour);
        self.arrowhead(head, direction, head_radius, colour);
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

    /// It must be convex.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let mut corners = match self.clip {
            Some(clip) => clip.cut_polygon(corners),
            None => corners.to_vec(),
        };
        if corners.len() < 3 {
            return;
        }
        for corner in &mut corners {
            *corner *= self.pixels_per_point;
        }
        self.scene.shapes.push(Shape::Polygon(corners, self.themed(colour)));
    }

    pub(super) fn themed(&self, colour: Colour) -> Colour {
        palette::in_theme(colour, self.scene.theme)
    }

    fn push_rounded(&mut self, area_px: Area, radius: f32, colour: Colour) {
        // Two arcs that met would share a corner, and leave an edge of no length.
        let max_radius_px = area_px.size().min_element() / 2.0 - 0.25;
        let radius_px = (radius * self.pixels_per_point).min(max_radius_px);
        if radius_px <= 0.0 {
            return;
        }
        // This many keep an arc within a third of a pixel of true.
        let edges_per_arc = radius_px.sqrt().round().max(1.0);

        let mut corners_px = Vec::new();
        let mut outward = -Vec2::X;
        for arc_centre in area_px.inset(radius_px, radius_px).corners() {
            for step in 0..=edges_per_arc as u8 {
                let turn = Vec2::from_angle(FRAC_PI_2 * f32::from(step) / edges_per_arc);
                corners_px.push(arc_centre + turn.rotate(outward) * radius_px);
            }
            outward = outward.perp();
        }
        self.scene.shapes.push(Shape::Polygon(corners_px, self.themed(colour)));
    }

    fn push_rect(&mut self, mut area_px: Area, colour: Colour) {
        if let Some(clip) = self.clip {
            let clip_px = self.to_pixels(clip);
            area_px.min = area_px.min.max(clip_px.min);
            area_px.max = area_px.max.min(clip_px.max);
        }
        if area_px.size().min_element() > 0.0 {
            self.scene.shapes.push(Shape::Rect(area_px, self.themed(colour)));
        }
    }
}
