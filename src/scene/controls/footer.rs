//! The bottom of a window: the modes that tell the story, and sliders for the simulated link.

use crate::client::Mode;
use crate::lab::settings::{Change, Setting};
use crate::scene::command::Command;
use crate::scene::draw::button::{self, Choice};
use crate::scene::draw::{BODY, Canvas, NOTE, SliderRange, slider};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, FOOTER_HEIGHT, GAP, MARGIN};
use crate::scene::hud::{arrow_keys, setting_text};
use crate::scene::text::words::{self, controls};
use crate::scene::view::View;

/// No smoothing, the article's, two cures for its wobble, and one for its lag.
const MAIN_MODES: [Mode; 5] =
    [Mode::Snap, Mode::Lerp, Mode::Buffered, Mode::Adaptive, Mode::Predict];

/// Past these a game is unplayable. The buttons under More go further.
const MAX_LATENCY_MS: f64 = 300.0;
const MAX_JITTER_MS: f64 = 100.0;

const MAX_SLIDERS_WIDTH: f32 = 448.0;
const SLIDER_VALUE_WIDTH: f32 = 56.0;

/// Takes its room from the bottom of `room`. On a phone, the modes stand above the sliders.
pub fn draw(canvas: &mut Canvas, room: &mut Area, view: &View) {
    if canvas.is_narrow() {
        draw_sliders(canvas, room.cut_bottom(FOOTER_HEIGHT - GAP), view);
        draw_modes(canvas, &mut room.cut_bottom(FOOTER_HEIGHT - GAP).inset(0.0, GAP / 2.0), view);
    } else {
        let mut row = room.cut_bottom(FOOTER_HEIGHT).inset(0.0, GAP);
        arrow_keys::draw_at_left(canvas, &mut row, view);
        draw_modes(canvas, &mut row, view);
        draw_sliders(canvas, row, view);
    }
}

fn draw_sliders(canvas: &mut Canvas, mut area: Area, view: &View) {
    let has_room = area.width() >= MAX_SLIDERS_WIDTH;
    let mut sliders = area.cut_right(area.width().min(MAX_SLIDERS_WIDTH));
    let row_height = sliders.height() / 2.0;
    let settings = view.settings;
    let latency_label =
        if has_room { controls::SIMULATED_LATENCY_IN_FULL } else { controls::SIMULATED_LATENCY };
    // Both tracks start after the longer label.
    let label_width = canvas.text_width(NOTE, canvas.translate(latency_label));

    for (change, max, label, value) in [
        (Change::Latency as fn(f64) -> Change, MAX_LATENCY_MS, latency_label, settings.latency),
        (Change::Jitter, MAX_JITTER_MS, controls::SIMULATED_JITTER, settings.jitter),
    ] {
        let setting = change(value).setting();
        let mut row = sliders.cut_top(row_height);
        if setting_text::applies(setting, view) {
            canvas.text(row.cut_left(label_width).left_middle(), NOTE, canvas.translate(label));
            let value_end = row.cut_right(SLIDER_VALUE_WIDTH).right_middle();
            let text = setting_text::value(setting, settings);
            canvas.text(value_end, BODY.flush_right(), &text);
            slider::draw(canvas, row, SliderRange::Numbers { change, max }, value / max);
        }
    }
}

/// Takes its room from the left of `area`.
fn draw_modes(canvas: &mut Canvas, area: &mut Area, view: &View) {
    if !setting_text::applies(Setting::Mode, view) {
        return;
    }
    let in_force = view.settings.mode;
    let mut modes = MAIN_MODES;
    if !modes.contains(&in_force) {
        // A mode from under More borrows the first place.
        modes[0] = in_force;
    }
    let choices = modes.map(|mode| Choice {
        text: mode.to_string(),
        is_chosen: mode == in_force,
        command: Command::Set(Change::Mode(mode)),
    });

    let mut label_row = *area;
    let mut row = label_row.cut_bottom(CONTROL_HEIGHT);
    button::draw_choices(canvas, &mut row, &choices, GAP, BODY);

    let technique = canvas.translate(words::of_mode(in_force, view.shows_prediction()));
    let label = controls::HOW_BLUE_IS_DRAWN.with(canvas.lang, technique);
    canvas.text(label_row.left_middle(), NOTE.with_colours(), &label);
    area.min.x = row.min.x + MARGIN - GAP;
}
