//! The field and what stands on it. A lane or a pane is the same picture, smaller.

pub mod diagram;
mod gap;
mod moment;
mod names;
mod overlays;
pub mod squares;
mod trails;
mod wall;

use glam::{Vec2, vec2};

use crate::client::RenderState;
use crate::measure::Figure;
use crate::scene::draw::labels::Placer;
use crate::scene::draw::{Canvas, Control};
use crate::scene::geometry::Projection;
use crate::scene::palette;
use crate::scene::view::View;
use crate::server::JudgedShot;
use crate::smoothing::Seconds;
use crate::world::{EntityId, FIELD, Rules};
use overlays::{Overlay, SHOT_SHOWS_FOR};
use squares::{Square, Squares};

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
    if let Some(eye) = wall::eye_of(view) {
        // The legend and the buttons may lie on the field.
        canvas.draw_behind(|canvas| wall::draw_shadow(canvas, projection, eye));
    }
    for (_, other) in &others {
        other.draw_solid(canvas, 1.0, palette::OTHER);
    }
    if settings.wall {
        wall::draw(canvas, projection);
    }
    if settings.shows(settings.markers) {
        trails::draw_snapshot_markers(canvas, projection, view);
    }
    if settings.shows(settings.trails) {
        trails::draw(canvas, projection, view, squares);
    }
    squares.draw(canvas);
    let labels = Vec::from_iter(moment::draw(canvas, projection, view, squares));
    let mut overlay = Overlay { canvas, projection, labels };
    if let Some(screen) = view.screen {
        for (id, other) in &others {
            // These outlines lie over the watched squares, which would otherwise hide one's own
            // square, or what a prediction has run into.
            if *id == screen.id {
                other.draw_frame(overlay.canvas, 1.0, OUTLINE_THICKNESS, palette::INK);
            } else if screen.rules.collide {
                other.draw_frame(overlay.canvas, 1.0, OUTLINE_THICKNESS, palette::MUTED);
            }
        }
        overlay.draw_events(view, screen);
    }
    let mut notes = overlay.labels;
    if settings.diagram {
        notes.extend(diagram::draw_points(canvas, projection, view));
    }
    canvas.clip = None;

    // A square passes behind the figures and the hint, which could not be read on top of it.
    let all_squares = squares.all().chain(others.iter().map(|&(_, other)| other));
    for text in canvas.text_within(projection.area) {
        if all_squares.clone().any(|square| square.bounds().overlaps(text)) {
            canvas.rect(text, palette::BACKGROUND);
        }
    }
    names::draw(canvas, projection.area, view, squares, &others, notes);
}

/// Otherwise a click is only meant to give the window the keyboard, or a touch to scroll a page.
fn can_shoot_by_clicking(view: &View) -> bool {
    let is_lesson_without_shots = view.lesson().figure.is_some_and(|figure| figure != Figure::Hits);
    // Two players on one keyboard share the mouse, so it is nobody's aim.
    let is_own = !view.shares_keyboard() && view.pairing.is_none_or(|it| it.key_set.is_some());
    view.has_company() && !is_lesson_without_shots && is_own
}

/// The field as the server has it, with each player as a red frame.
/// `last_shot` comes with its age.
pub fn draw_truth(
    canvas: &mut Canvas,
    projection: Projection,
    states: &[(EntityId, RenderState)],
    rules: Rules,
    last_shot: Option<(&JudgedShot, Seconds)>,
) {
    canvas.border(projection.area);
    canvas.clip = Some(projection.area);
    draw_grid(canvas, projection);

    let mut names = Vec::new();
    for &(id, state) in states {
        let square = Square::new(projection, id, rules.movement, state);
        if id.is_player() {
            Squares { red: Some(square), ..Squares::default() }.draw(canvas);
            names.push(square.small_label(id, canvas.lang, palette::INK));
        } else {
            square.draw_solid(canvas, 1.0, palette::OTHER);
            names.push(square.small_label(id, canvas.lang, palette::MUTED));
        }
    }
    if rules.wall {
        wall::draw(canvas, projection);
    }
    let mut overlay = Overlay { canvas, projection, labels: Vec::new() };
    if let Some((shot, age)) = last_shot
        && age < SHOT_SHOWS_FOR
    {
        overlay.draw_shot(shot.aim.units(), Some(shot.verdict));
    }
    let notes = overlay.labels;
    canvas.clip = None;

    names::keep_few(&mut names, projection.area);
    let mut placer = Placer::new(canvas, projection.area, names.iter().chain(&notes));
    placer.draw_each(canvas, &notes);
    names::draw_small(canvas, &mut placer, &names);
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
