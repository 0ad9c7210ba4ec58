//! A scene as triangles.

use anyhow::Context;
use glam::{Vec2, Vec4};
use macroquad::color::Color;
use macroquad::material::{
    Material, MaterialParams, gl_use_default_material, gl_use_material, load_material,
};
use macroquad::miniquad::window::dpi_scale;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::window::clear_background;

use super::atlas::{Atlas, Sprite};
use crate::scene::{Area, Colour, Scene, Shape};

/// Indices in one draw call, and room for the shape that crosses that line.
pub const BATCH: usize = 24_000;
pub const BATCH_SLACK: usize = 100;

/// macroquad's own shader reads a texture for every pixel, which is slow without a graphics card.
const VERTEX_SHADER: &str = "#version 100
    attribute vec3 position;
    attribute vec4 color0;
    uniform mat4 Projection;
    varying lowp vec4 colour;
    void main() { gl_Position = Projection * vec4(position, 1); colour = color0 / 255.0; }";
const FRAGMENT_SHADER: &str = "#version 100
    varying lowp vec4 colour;
    void main() { gl_FragColor = colour; }";

pub struct Painter {
    atlas: Atlas,
    mesh: Mesh,
    untextured: Material,
    /// macroquad counts in the system's points, and a scene in pixels.
    points_per_pixel: f32,
}

impl Painter {
    pub fn new() -> anyhow::Result<Self> {
        let atlas = Atlas::new();
        let mesh = Mesh {
            vertices: Vec::new(),
            indices: Vec::new(),
            texture: Some(atlas.texture.clone()),
        };
        let alpha = BlendFactor::Value(BlendValue::SourceAlpha);
        let blend = BlendState::new(
            Equation::Add,
            alpha,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline_params = PipelineParams { color_blend: Some(blend), ..Default::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let untextured =
            load_material(shader, MaterialParams { pipeline_params, ..Default::default() })
                .context("the graphics driver refused a shader")?;
        Ok(Self { atlas, mesh, untextured, points_per_pixel: 1.0 })
    }

    pub fn paint(&mut self, scene: &Scene) {
        let [red, green, blue] = scene.background.0;
        clear_background(Color::from_rgba(red, green, blue, u8::MAX));
        self.points_per_pixel = dpi_scale().recip();

        gl_use_material(&self.untextured);
        for shape in &scene.shapes {
            match shape {
                Shape::Block(area, colour) if area.is_on_pixels() => {
                    self.quad(*area, *area, *colour)
                }
                Shape::Block(area, colour) => self.feathered(&area.corners(), *colour),
                Shape::Polygon(corners, colour) => self.feathered(corners, *colour),
            }
        }
        self.flush();

        gl_use_default_material();
        self.atlas.make_room();
        for text in &scene.texts {
            for (piece, pen) in text.pieces() {
                if let Some(Sprite { place, uv }) = self.atlas.sprite(piece, text.size) {
                    self.quad(Area { min: pen + place.min, max: pen + place.max }, uv, text.colour);
                }
            }
        }
        self.flush();
    }

    fn quad(&mut self, area: Area, uv: Area, colour: Colour) {
        let first = self.begin_shape();
        area.corners()
            .into_iter()
            .zip(uv.corners())
            .for_each(|(corner, uv)| self.vertex(corner, uv, colour, u8::MAX));
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }

    /// A convex shape whose edge fades over one pixel, which is far cheaper than multisampling.
    fn feathered(&mut self, corners: &[Vec2], colour: Colour) {
        let first = self.begin_shape();
        let count = corners.len();
        let winding = (corners[1] - corners[0]).perp_dot(corners[2] - corners[1]).signum();
        let outward = |edge: usize| {
            (corners[edge % count] - corners[(edge + 1) % count]).perp().normalize_or_zero()
                * winding
        };
        for (index, &corner) in corners.iter().enumerate() {
            let (before, after) = (outward(index + count - 1), outward(index));
            let mitre = (before + after) * 0.5 / (1.0 + before.dot(after)).max(0.25);
            self.vertex(corner - mitre, Vec2::ZERO, colour, u8::MAX);
            self.vertex(corner + mitre, Vec2::ZERO, colour, 0);
        }
        let inner = |index: usize| first + 2 * (index % count) as u16;
        for index in 0..count {
            let (this, next) = (inner(index), inner(index + 1));
            self.mesh.indices.extend([this, this + 1, next + 1, this, next + 1, next]);
            if index >= 2 {
                self.mesh.indices.extend([first, inner(index - 1), this]);
            }
        }
    }

    /// Returns the index that the shape's first vertex will have.
    fn begin_shape(&mut self) -> u16 {
        if self.mesh.indices.len() > BATCH {
            self.flush();
        }
        self.mesh.vertices.len() as u16
    }

    fn vertex(&mut self, pixel: Vec2, uv: Vec2, Colour([red, green, blue]): Colour, alpha: u8) {
        let position = (pixel * self.points_per_pixel).extend(0.0);
        self.mesh.vertices.push(Vertex {
            position,
            uv,
            color: [red, green, blue, alpha],
            normal: Vec4::ZERO,
        });
    }

    fn flush(&mut self) {
        draw_mesh(&self.mesh);
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }
}
