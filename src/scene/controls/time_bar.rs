//! The time bar of a script. It can be dragged, and shows a lesson's slowed moments in amber.
//!
//! It is a band with a playhead, so that nobody takes it for the lesson's slider.

use std::time::Duration;

use glam::{Vec2, vec2};

use crate::scene::draw::{Canvas, Control, SliderRange};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::GAP;
use crate::scene::palette;
use crate::scene::view::View;

/// To reach a moment is to simulate up to it, which in a longer run would freeze the window.
const MAX_DRAGGABLE_LENGTH: Duration = Duration::from_secs(600);
const BAND_HEIGHT: f32 = 8.0;
const PLAYHEAD_SIZE: Vec2 = vec2(4.0, 20.0);

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let scenario = view.scenario;
    let range =
        if view.is_tour() { scenario.played_time() } else { Duration::ZERO..scenario.length() };
    let band = Area::around(area.centre(), vec2(area.width() - GAP, BAND_HEIGHT));
    let x_at = |time: Duration| {
        let fraction = time.saturating_sub(range.start).div_duration_f32(range.end - range.start);
        band.min.x + band.width() * fraction.min(1.0)
    };
    let part =
        |start, end| Area { min: band.min.with_x(x_at(start)), max: band.max.with_x(x_at(end)) };

    // Real keys have no end. The playhead waits at the start, for whoever wants the script back.
    let now = if view.is_played() { range.start } else { view.plot_time };
    canvas.rect(band, palette::RULE);
    canvas.rect(part(range.start, now), palette::FAINT);
    for moment in &view.lesson().moments {
        canvas.rect(part(moment.time.start, moment.time.end), palette::NOTICE);
    }

    canvas.mark(vec2(x_at(now), band.centre().y), PLAYHEAD_SIZE, palette::INK);

    if range.end <= MAX_DRAGGABLE_LENGTH {
        let track_px = canvas.to_pixels(band);
        canvas.add_control(area, Control::Slider { range: SliderRange::Time(range), track_px });
    }
}
