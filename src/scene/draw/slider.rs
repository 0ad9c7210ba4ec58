//! A slider.

use glam::vec2;

use super::canvas::{Canvas, Pointing};
use super::controls::{Control, SliderRange};
use crate::scene::geometry::Area;
use crate::scene::palette;

const TRACK_THICKNESS: f32 = 4.0;
const KNOB_RADIUS: f32 = 7.0;
/// Around the knob, while the pointer is on the slider.
pub const HALO_RADIUS: f32 = 11.0;

/// `fraction` places the knob: 0 at the left end, and 1 or more at the right.
pub fn draw(canvas: &mut Canvas, area: Area, range: SliderRange, fraction: f64) {
    let track =
        Area::around(area.centre(), vec2(area.width() - 2.0 * HALO_RADIUS, TRACK_THICKNESS));
    let knob = track.left_middle().lerp(track.right_middle(), fraction.min(1.0) as f32);

    if canvas.pointing(area) != Pointing::Away {
        canvas.disc(knob, HALO_RADIUS, palette::PRESSED);
    }
    canvas.rect(track, palette::RULE);
    canvas.rect(Area { min: track.min, max: vec2(knob.x, track.max.y) }, palette::MUTED);
    canvas.disc(knob, KNOB_RADIUS, palette::INK);
    canvas.add_control(area, Control::Slider { range, track_px: canvas.to_pixels(track) });
}
