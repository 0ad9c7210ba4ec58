//! The field and what stands on it. A lane or a pane is the same picture, smaller.

pub mod diagram;
mod field_text;
mod gap;
mod group_labels;
pub mod labels;
mod moment;
pub mod overlays;
pub mod squares;
mod trails;

use glam::{Vec2, vec2};

use crate::client::RenderState;
use crate::measure::Figure;
use crate::scene::draw::{Canvas, Control};
use crate::scene::geometry::Projection;
use crate::scene::palette;
use crate::scene::view::View;
use crate::world::{EntityId, FIELD, Movement};
use squares::{Square, Squares};

use field_text::FieldText;

/// A grid of fixed dots helps the eye to judge speed.
const GRID_SPACING_UNITS: f32 = 90.0;
const GRID_DOT_SIZE: Vec2 = Vec2::splat(2.0);
const OUTLINE_THICKNESS: f32 = 1.5;

/// Draws from the back to the front. Its labels keep clear of the text that is already there.
pub fn draw(canvas: &mut Canvas, projection: Projection, view: &View) {
    let settings = view.settings;
    let squares = Squares::of(view, projection);
    let others = squares::unwatched(view, projection);

    canvas.border(projection.area);
    if can_shoot_by_clicking(view) {
        let control = Control::Field { projection, pixels_per_point: canvas.pixels_per_point };
        canvas.add_control(projection.area, control);
    }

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
        trails::draw(canvas, projection, view, squares);
    }
    squares.draw(canvas);
    if let Some(session) = view.client.session() {
        for (id, other) in &others {
            // These outlines lie over the watched squares, which would otherwise hide one's own
            // square, or what a prediction has run into.
            if *id == session.id {
                other.draw_frame(canvas, 1.0, OUTLINE_THICKNESS, palette::INK);
            } else if session.rules.collide {
                other.draw_frame(canvas, 1.0, OUTLINE_THICKNESS, palette::MUTED);
            }
        }
    }
    let mut notes = Vec::from_iter(moment::draw(canvas, projection, view, squares));
    notes.extend(overlays::draw(canvas, projection, view));
    if settings.diagram {
        notes.extend(diagram::draw_points(canvas, projection, view));
    }
    canvas.clip = None;

    FieldText::new(view, projection.area, squares, &others, notes)
        .draw(canvas, &canvas.text_within(projection.area));
}

/// Otherwise a click is only meant to give the window the keyboard, or a touch to scroll a page.
fn can_shoot_by_clicking(view: &View) -> bool {
    let is_lesson_without_shots = view.lesson().figure.is_some_and(|figure| figure != Figure::Hits);
    // Two players share the mouse, so it is nobody's aim.
    view.has_company() && !is_lesson_without_shots && !view.shares_keyboard()
}

/// The field as the server has it, with each player as a red frame.
pub fn draw_truth(
    canvas: &mut Canvas,
    projection: Projection,
    states: &[(EntityId, RenderState)],
    movement: Movement,
) {
    canvas.border(projection.area);
    canvas.clip = Some(projection.area);
    draw_grid(canvas, projection);

    let mut names = Vec::new();
    for &(id, state) in states {
        let square = Square::new(projection, id, movement, state);
        if id.is_player() {
            Squares { red: Some(square), ..Squares::default() }.draw(canvas);
            names.push(square.label(id.to_string(), palette::INK));
        } else {
            square.draw_solid(canvas, 1.0, palette::OTHER);
            names.push(square.label(id.to_string(), palette::MUTED));
        }
    }
    canvas.clip = None;
    let mut occupied = canvas.text_within(projection.area);
    labels::draw_where_free(canvas, projection.area, &names, &mut occupied);
}

fn draw_grid(canvas: &mut Canvas, projection: Projection) {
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
