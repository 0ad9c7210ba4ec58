//! The wall, and what it hides from one's own square.

use glam::Vec2;

use crate::scene::draw::Canvas;
use crate::scene::geometry::{Area, Projection};
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;
use crate::world::{EntityId, WALL};

/// A shadow is this many times as long as the way from the eye to the wall. It so leaves the field
/// even if the eye is right against the wall.
const SHADOW_LENGTH: f32 = 100.0;

pub fn draw(canvas: &mut Canvas, projection: Projection) {
    canvas.smooth_rect(area_in(projection), palette::FAINT);
}

/// Shades all that the wall hides from `eye`, which is just what its two diagonals hide.
pub fn draw_shadow(canvas: &mut Canvas, projection: Projection, eye: Vec2) {
    let eye = projection.to_picture(eye);
    let far = |corner: Vec2| corner + (corner - eye) * SHADOW_LENGTH;
    let [a, b, c, d] = area_in(projection).corners();
    for [one, opposite] in [[a, c], [b, d]] {
        canvas.polygon(&[one, opposite, far(opposite), far(one)], palette::RULE);
    }
}

/// Where one's own square is drawn, if there is a wall and another player to hide from.
pub fn eye_of(view: &View) -> Option<Vec2> {
    let screen = view.screen.filter(|screen| screen.rules.wall)?;
    screen.others().find(|id| id.is_player())?;
    Some(view.blue(screen.id)?.position)
}

/// Adds to an entity's name whether it is hidden, if it is another player.
pub fn with_sight(name: String, id: EntityId, view: &View) -> String {
    match is_hidden(id, view) {
        Some(true) => words::HIDDEN.with(view.settings.lang, name),
        Some(false) => words::IN_SIGHT.with(view.settings.lang, name),
        None => name,
    }
}

fn is_hidden(id: EntityId, view: &View) -> Option<bool> {
    let screen = view.screen?;
    if !id.is_player() || id == screen.id {
        return None;
    }
    let other = view.blue(id)?.position;
    Some(screen.rules.wall_between(eye_of(view)?, other).is_some())
}

fn area_in(projection: Projection) -> Area {
    Area { min: projection.to_picture(WALL.min), max: projection.to_picture(WALL.max) }
}
