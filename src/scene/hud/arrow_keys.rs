//! The four arrow keys, lit while they are down. In a window, the mouse or a finger can hold
//! them.

use glam::{Vec2, vec2};

use crate::scene::draw::{BODY, Canvas, Control, button};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::MARGIN;
use crate::scene::key::KeySet;
use crate::scene::palette;
use crate::scene::view::View;
use crate::world::Arrows;

/// From the centre of one key to that of the next.
const KEY_PITCH: f32 = 25.0;
/// On a phone, a key is as wide as a finger.
const NARROW_KEY_PITCH: f32 = 36.0;
const KEY_GAP: f32 = 3.0;
const ARROWHEAD_RADIUS: f32 = 5.0;

const KEYS: [(Arrows, &str); 4] =
    [(Arrows::UP, "W"), (Arrows::LEFT, "A"), (Arrows::DOWN, "S"), (Arrows::RIGHT, "D")];

/// For each of `KEYS`, how many pitches it lies from the centre of them all.
type Places = [Vec2; 4];
const AS_ON_A_KEYBOARD: Places = [vec2(0.0, -0.5), vec2(-1.0, 0.5), vec2(0.0, 0.5), vec2(1.0, 0.5)];
const IN_ONE_ROW: Places = [vec2(-0.5, 0.0), vec2(-1.5, 0.0), vec2(0.5, 0.0), vec2(1.5, 0.0)];

/// Takes its room from the left of a footer. A small screen has its keys in its own heading.
pub fn draw_at_left(canvas: &mut Canvas, footer: &mut Area, view: &View) {
    if view.is_small_screen() {
        return;
    }
    let (places, columns) =
        if canvas.is_narrow() { (IN_ONE_ROW, 4.0) } else { (AS_ON_A_KEYBOARD, 3.0) };
    let centre = footer.cut_left(columns * pitch(canvas)).centre();
    footer.cut_left(MARGIN);
    draw(canvas, centre, places, view);
}

/// In one row. Takes its room from the right of `row`, if there is enough.
pub fn draw_at_right(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let width = 4.0 * pitch(canvas);
    if width > row.width() {
        return;
    }
    let centre = row.cut_column(width).centre();
    let mut places = IN_ONE_ROW;
    if has_letters(canvas, view) {
        // So that they spell WASD.
        places.swap(0, 1);
    }
    draw(canvas, centre, places, view);
}

/// `None` if they only show what another window, or a script, has pressed.
fn key_set_of(view: &View) -> Option<KeySet> {
    view.pairing.map_or(Some(KeySet::Arrows), |pairing| pairing.key_set)
}

/// A phone has no letters to press.
fn has_letters(canvas: &Canvas, view: &View) -> bool {
    key_set_of(view) == Some(KeySet::Wasd) && view.is_played() && !canvas.is_narrow()
}

fn pitch(canvas: &Canvas) -> f32 {
    if canvas.is_narrow() { NARROW_KEY_PITCH } else { KEY_PITCH }
}

fn draw(canvas: &mut Canvas, centre: Vec2, places: Places, view: &View) {
    let pitch = pitch(canvas);
    let key_set = key_set_of(view);
    for ((arrow, letter), place) in KEYS.into_iter().zip(places) {
        let key = Area::square(centre + place * pitch, pitch - KEY_GAP);
        let is_down = view.screen.is_some_and(|screen| screen.arrows.has(arrow));
        let (fill, ink) = if is_down {
            (palette::INK, palette::BACKGROUND)
        } else if view.is_in_window() && key_set.is_some() {
            (button::fill(canvas.pointing(key)), palette::MUTED)
        } else {
            (palette::RULE, palette::MUTED)
        };
        canvas.rounded_rect(key, button::RADIUS, fill);
        if let Some(key_set) = key_set {
            canvas.add_control(key, Control::Arrow(key_set, arrow));
        }
        if has_letters(canvas, view) {
            canvas.text(key.centre(), BODY.in_colour(ink).centred(), letter);
        } else {
            canvas.arrowhead(key.centre(), arrow.direction(), ARROWHEAD_RADIUS, ink);
        }
    }
}
