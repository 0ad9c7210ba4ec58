//! The four arrow keys, lit while they are down. In a window, the mouse or a finger can hold
//! them.

use glam::{Vec2, vec2};

use crate::scene::draw::{Align, Canvas, Control, button};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, MARGIN, NARROW_KEYS_HEIGHT};
use crate::scene::key::KeySet;
use crate::scene::palette;
use crate::scene::view::View;
use crate::world::Arrows;

/// From the centre of one key to that of the next.
const KEY_PITCH: f32 = 25.0;
/// On a phone, a key is as wide as a finger.
const NARROW_KEY_PITCH: f32 = 36.0;
const KEY_GAP: f32 = 3.0;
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

const AS_SPELT_IN_WASD: Keys = [
    (Arrows::UP, vec2(-1.5, 0.0)),
    (Arrows::LEFT, vec2(-0.5, 0.0)),
    (Arrows::DOWN, vec2(0.5, 0.0)),
    (Arrows::RIGHT, vec2(1.5, 0.0)),
];

/// Takes its room from the left of the footer, or on a phone from its bottom.
pub fn draw_in_footer(canvas: &mut Canvas, footer: &mut Area, view: &View) {
    if canvas.is_narrow() {
        let centre = footer.cut_bottom(NARROW_KEYS_HEIGHT).centre();
        draw(canvas, centre, IN_ONE_ROW, view, KeySet::Arrows);
    } else {
        draw_at_left(canvas, footer, view);
    }
}

/// Takes its room from the left of `area`.
pub fn draw_at_left(canvas: &mut Canvas, area: &mut Area, view: &View) {
    let (keys, columns) =
        if canvas.is_narrow() { (IN_ONE_ROW, 4.0) } else { (AS_ON_A_KEYBOARD, 3.0) };
    let centre = area.cut_left(columns * pitch(canvas)).centre();
    area.cut_left(MARGIN);
    draw(canvas, centre, keys, view, KeySet::Arrows);
}

/// In one row. Takes its room from the right of `row`.
pub fn draw_at_right(canvas: &mut Canvas, row: &mut Area, view: &View, key_set: KeySet) {
    let centre = row.cut_right(row_width(canvas)).centre();
    row.cut_right(GAP / 2.0);
    let keys = if has_letters(canvas, key_set) { AS_SPELT_IN_WASD } else { IN_ONE_ROW };
    draw(canvas, centre, keys, view, key_set);
}

/// A phone has no letters to press.
fn has_letters(canvas: &Canvas, key_set: KeySet) -> bool {
    key_set == KeySet::Wasd && !canvas.is_narrow()
}

/// Of the four keys in one row.
pub fn row_width(canvas: &Canvas) -> f32 {
    4.0 * pitch(canvas)
}

fn pitch(canvas: &Canvas) -> f32 {
    if canvas.is_narrow() { NARROW_KEY_PITCH } else { KEY_PITCH }
}

fn draw(canvas: &mut Canvas, centre: Vec2, keys: Keys, view: &View, key_set: KeySet) {
    let pressed = view.client.session().map_or(Arrows::NONE, |session| session.own.arrows);
    let pitch = pitch(canvas);
    for (arrow, offset) in keys {
        let is_down = pressed.has(arrow);
        let key = Area::around(centre + offset * pitch, Vec2::splat(pitch - KEY_GAP));
        let idle_colour =
            if view.is_in_window() { button::fill(canvas.pointing(key)) } else { palette::RULE };
        let key_colour = if is_down { palette::INK } else { idle_colour };
        let arrow_colour = if is_down { palette::BACKGROUND } else { palette::MUTED };
        canvas.rounded_rect(key, KEY_RADIUS, key_colour);
        canvas.add_control(key, Control::Arrow(key_set, arrow));
        if has_letters(canvas, key_set) {
            let style = button::TEXT.in_colour(arrow_colour);
            canvas.text(key.centre(), Align::Centre, style, wasd_letter(arrow));
        } else {
            canvas.arrowhead(key.centre(), arrow.direction(), ARROWHEAD_RADIUS, arrow_colour);
        }
    }
}

fn wasd_letter(arrow: Arrows) -> &'static str {
    match arrow {
        Arrows::UP => "W",
        Arrows::LEFT => "A",
        Arrows::DOWN => "S",
        _ => "D",
    }
}
