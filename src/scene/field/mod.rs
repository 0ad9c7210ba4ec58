//! The field and what stands on it. A lane or a pane is the same picture, smaller.

pub mod diagram;
pub mod labels;
mod names;
mod overlays;
pub mod squares;
mod trails;

use glam::{Vec2, vec2};

use crate::scene::draw::{Canvas, Control};
use crate::scene::geometry::Projection;
use crate::scene::geometry::layout::StageKind;
use crate::scene::palette;
use crate::scene::view::View;
use crate::world::FIELD;
use squares::Squares;

/// A grid of fixed dots helps the eye to judge speed.
const GRID_SPACING_UNITS: f32 = 90.0;
const GRID_DOT_SIZE: Vec2 = Vec2::splat(2.0);
const COLLIDER_THICKNESS: f32 = 1.5;

/// Draws from the back to the front.
pub fn draw(canvas: &mut Canvas, projection: Projection, view: &View, kind: StageKind) {
    let settings = view.settings;
    let squares = Squares::of(view, projection);
    let others = squares::unwatched(view, projection);

    canvas.border(projection.area);
    let control = Control::Field { projection, pixels_per_point: canvas.pixels_per_point };
    canvas.add_control(projection.area, control);

    canvas.clip = Some(projection.area);
    if !settings.clean {
        draw_grid(canvas, projection);
    }
    for (_, other) in &others {
        other.draw_solid(canvas, 1.0, palette::OTHER);
    }
    if settings.shows(settings.markers) {
        trails::draw_snapshot_markers(canvas, projection, view);
    }
    if settings.shows(settings.trails) {
        trails::draw(canvas, projection, view, squares, kind);
    }
    squares.draw(canvas);
    if view.client.session().is_some_and(|session| session.rules.collide) {
        // A prediction runs into the others, and would hide what it hit.
        for (_, other) in &others {
            other.draw_frame(canvas, 1.0, COLLIDER_THICKNESS, palette::MUTED);
        }
    }
    let mut notes = overlays::draw(canvas, projection, view);
    if settings.diagram {
        notes.extend(diagram::draw_points(canvas, projection, view));
    }
    canvas.clip = None;

    let names = names::Names::of(view, squares, &others);
    names.draw_with_notes(canvas, projection.area, notes, view, kind);
}

pub fn draw_grid(canvas: &mut Canvas, projection: Projection) {
    let centre = FIELD / 2.0;
    // One dot is at the centre, and none is within half a spacing of a wall.
    let dots_each_way = (centre / GRID_SPACING_UNITS - 0.5).as_ivec2();
    for column in -dots_each_way.x..=dots_each_way.x {
        for row in -dots_each_way.y..=dots_each_way.y {
            let position = centre + vec2(column as f32, row as f32) * GRID_SPACING_UNITS;
            canvas.mark(projection.to_picture(position), GRID_DOT_SIZE, palette::RULE);
        }
    }
}
