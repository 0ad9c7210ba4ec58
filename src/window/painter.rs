//! Draws a scene with macroquad, as triangles: first all the shapes, and then all the text.

use anyhow::Context;
use glam::{Vec2, Vec4};
use macroquad::color::Color;
use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::miniquad::window::dpi_scale;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::window::clear_background;

use super::atlas::Atlas;
use crate::scene::{Area, Colour, Scene, Shape, Text};

/// A batch of triangles is drawn once it has more indices than this.
const BATCH_INDICES: usize = 24_000;
/// A full batch, and room for the shape that takes it past full.
pub const DRAW_CALL_CAPACITY: usize = BATCH_INDICES + 1000;

const OPAQUE: u8 = u8::MAX;
const TRANSPARENT: u8 = 0;
/// Keeps the soft edge at a very sharp corner from growing into a long spike.
const MIN_MITRE_DIVISOR: f32 = 0.25;

/// macroquad's own shaders read a texture for every pixel, which is slow without a graphics card.
/// They do so at `lowp`, which on some phones cannot tell the atlas's columns apart.
const VERTEX_SHADER: &str = "#version 100
    attribute vec3 position;
    attribute vec2 texcoord;
    attribute vec4 color0;
    uniform mat4 Projection;
    varying lowp vec4 colour;
    varying highp vec2 uv;
    void main() {
        gl_Position = Projection * vec4(position, 1);
        colour = color0 / 255.0;
        uv = texcoord;
    }";
const SHAPE_SHADER: &str = "#version 100
    varying lowp vec4 colour;
    void main() { gl_FragColor = colour; }";
const TEXT_SHADER: &str = "#version 100
    varying lowp vec4 colour;
    varying highp vec2 uv;
    uniform sampler2D Texture;
    void main() { gl_FragColor = colour * texture2D(Texture, uv); }";

pub struct Painter {
    atlas: Atlas,
    /// The triangles that are not yet drawn.
    batch: Mesh,
    shape_material: Material,
    text_material: Material,
    /// macroquad counts in the system's points, and a scene in pixels.
    points_per_pixel: f32,
}

impl Painter {
    pub fn new() -> anyhow::Result<Self> {
        let atlas = Atlas::new();
        let texture = Some(atlas.texture.clone());
        let batch = Mesh { vertices: Vec::new(), indices: Vec::new(), texture };
        Ok(Self {
            atlas,
            batch,
            shape_material: material(SHAPE_SHADER)?,
            text_material: material(TEXT_SHADER)?,
            points_per_pixel: 1.0,
        })
    }

    pub fn paint(&mut self, scene: &Scene) {
        let Colour([red, green, blue]) = scene.background();
        clear_background(Color::from_rgba(red, green, blue, OPAQUE));
        self.points_per_pixel = dpi_scale().recip();

        gl_use_material(&self.shape_material);
        for shape in &scene.shapes {
            self.add_shape(shape);
        }
        self.flush();

        gl_use_material(&self.text_material);
        self.atlas.clear_if_full();
        for text in &scene.texts {
            self.add_text(text);
        }
        self.flush();
    }

    fn add_shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Rect(area, colour) if area.is_on_pixels() => {
                let unused_uv = *area;
                self.add_quad(*area, unused_uv, *colour);
            }
            Shape::Rect(area, colour) => self.add_antialiased_polygon(&area.corners(), *colour),
            Shape::Polygon(corners, colour) => self.add_antialiased_polygon(corners, *colour),
        }
    }

    fn add_text(&mut self, text: &Text) {
        for (piece, origin) in text.pieces() {
            let Some(entry) = self.atlas.get_or_insert(piece, text.size) else { continue };
            self.add_quad(entry.bounds.moved(origin), entry.uv, text.colour);
        }
    }

    fn add_quad(&mut self, area: Area, uv: Area, colour: Colour) {
        let first = self.begin_shape();
        for (corner, uv_corner) in area.corners().into_iter().zip(uv.corners()) {
            self.add_vertex(corner, uv_corner, colour, OPAQUE);
        }
        self.add_triangle(first, first + 1, first + 2);
        self.add_triangle(first, first + 2, first + 3);
    }

    /// A convex polygon whose edge fades over one pixel, which is far cheaper than multisampling.
    ///
    /// Each corner has two vertices: an opaque one just inside it, and a transparent one just
    /// outside.
    fn add_antialiased_polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let first = self.begin_shape();
        let count = corners.len();

        // The winding says on which side of an edge the outside lies.
        let winding = (corners[1] - corners[0]).perp_dot(corners[2] - corners[1]).signum();
        let outward_normal =
            |from: Vec2, to: Vec2| (from - to).perp().normalize_or_zero() * winding;
        for (index, &corner) in corners.iter().enumerate() {
            let previous = corners[(index + count - 1) % count];
            let next = corners[(index + 1) % count];
            let offset = mitre(outward_normal(previous, corner), outward_normal(corner, next));
            self.add_vertex(corner - offset, Vec2::ZERO, colour, OPAQUE);
            self.add_vertex(corner + offset, Vec2::ZERO, colour, TRANSPARENT);
        }

        let inner = |index: usize| first + 2 * (index % count) as u16;
        let outer = |index: usize| inner(index) + 1;
        for index in 0..count {
            // The fading strip along this edge.
            self.add_triangle(inner(index), outer(index), outer(index + 1));
            self.add_triangle(inner(index), outer(index + 1), inner(index + 1));
            // The solid middle, as a fan from the first corner.
            if index >= 2 {
                self.add_triangle(inner(0), inner(index - 1), inner(index));
            }
        }
    }

    /// Returns the index that the shape's first vertex will have.
    fn begin_shape(&mut self) -> u16 {
        if self.batch.indices.len() > BATCH_INDICES {
            self.flush();
        }
        self.batch.vertices.len() as u16
    }

    fn add_vertex(&mut self, pixel: Vec2, uv: Vec2, colour: Colour, alpha: u8) {
        let Colour([red, green, blue]) = colour;
        self.batch.vertices.push(Vertex {
            position: (pixel * self.points_per_pixel).extend(0.0),
            uv,
            color: [red, green, blue, alpha],
            normal: Vec4::ZERO,
        });
    }

    fn add_triangle(&mut self, a: u16, b: u16, c: u16) {
        self.batch.indices.extend([a, b, c]);
    }

    fn flush(&mut self) {
        draw_mesh(&self.batch);
        self.batch.vertices.clear();
        self.batch.indices.clear();
    }
}

/// How far to move a corner so that both of its edges move out by half a pixel.
fn mitre(normal_before: Vec2, normal_after: Vec2) -> Vec2 {
    let divisor = (1.0 + normal_before.dot(normal_after)).max(MIN_MITRE_DIVISOR);
    (normal_before + normal_after) * 0.5 / divisor
}

fn material(fragment_shader: &str) -> anyhow::Result<Material> {
    let alpha_blending = BlendState::new(
        Equation::Add,
        BlendFactor::Value(BlendValue::SourceAlpha),
        BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    );
    let pipeline_params =
        PipelineParams { color_blend: Some(alpha_blending), ..Default::default() };
    let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: fragment_shader };
    load_material(shader, MaterialParams { pipeline_params, ..Default::default() })
        .context("the graphics driver refused a shader")
}
