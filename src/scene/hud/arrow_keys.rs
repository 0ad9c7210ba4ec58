//! The four arrow keys, lit while they are down. In a window, the mouse can hold them.

use glam::{Vec2, vec2};

use crate::scene::draw::{Canvas, Control, button};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::MARGIN;
use crate::scene::palette;
use crate::scene::view::View;
use crate::world::Arrows;

/// From the centre of one key to that of the next.
const KEY_PITCH: f32 = 25.0;
const KEY_SIZE: Vec2 = Vec2::splat(22.0);
const KEY_RADIUS: f32 = 4.0;
const ARROWHEAD_RADIUS: f32 = 5.0;

/// Each key, and how many pitches it lies from the centre of them all.
type Keys = [(Arrows, Vec2); 4];

const AS_ON_A_KEYBOARD: Keys = [
    (Arrows::UP, vec2(0.0, -0.5)),
    (Arrows::LEFT, vec2(-1.0, 0.5)),
    (Arrows::DOWN, vec2(0.0, 0.5)),
    (Arrows::RIGHT, vec2(1.0, 0.5)),
];

const IN_ONE_ROW: Keys = [
    (Arrows::LEFT, vec2(-1.5, 0.0)),
    (Arrows::UP, vec2(-0.5, 0.0)),
    (Arrows::DOWN, vec2(0.5, 0.0)),
    (Arrows::RIGHT, vec2(1.5, 0.0)),
];

/// Takes its room from the left of the footer.
pub fn draw_in_footer(canvas: &mut Canvas, footer: &mut Area, view: &View) {
    let centre = footer.cut_left(3.0 * KEY_PITCH).centre();
    footer.cut_left(MARGIN);
    draw(canvas, centre, AS_ON_A_KEYBOARD, view);
}

/// For a strip, which has no footer. Takes its room from the right of the header.
pub fn draw_in_header(canvas: &mut Canvas, header: &mut Area, view: &View) {
    let centre = header.cut_right(4.0 * KEY_PITCH).centre();
    header.cut_right(MARGIN);
    draw(canvas, centre, IN_ONE_ROW, view);
}

fn draw(canvas: &mut Canvas, centre: Vec2, keys: Keys, view: &View) {
    let pressed = view.client.session().map_or(Arrows::NONE, |session| session.own.arrows);
    for (arrow, offset) in keys {
        let is_down = pressed.has(arrow);
        let key = Area::around(centre + offset * KEY_PITCH, KEY_SIZE);
        let idle_colour =
            if view.is_in_window() { button::fill(canvas.pointing(key)) } else { palette::RULE };
        let key_colour = if is_down { palette::INK } else { idle_colour };
        let arrow_colour = if is_down { palette::BACKGROUND } else { palette::MUTED };
        canvas.rounded_rect(key, KEY_RADIUS, key_colour);
        canvas.add_control(key, Control::Arrow(arrow));
        canvas.arrowhead(key.centre(), arrow.direction(), ARROWHEAD_RADIUS, arrow_colour);
    }
}
