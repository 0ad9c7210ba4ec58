//! Buttons, and the controls that are made of them: segments, steppers and switches.

use glam::{Vec2, vec2};

use super::canvas::{Canvas, Pointing};
use super::controls::Control;
use super::style::{Align, Style};
use crate::lab::settings::{Setting, Step};
use crate::scene::command::Command;
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, GAP};
use crate::scene::palette::{self, Colour};

pub const TEXT: Style = Style::body(palette::INK);
pub const RADIUS: f32 = 5.0;
/// To the left and the right of a button's text.
pub const PADDING: f32 = 10.0;

const STEP_BUTTON_SIZE: Vec2 = vec2(22.0, 22.0);
const STEPPER_VALUE_WIDTH: f32 = 92.0;
const ARROWHEAD_RADIUS: f32 = 4.5;
const SWITCH_SIZE: Vec2 = vec2(32.0, 18.0);
const SWITCH_KNOB_RADIUS: f32 = 6.0;

pub fn fill(pointing: Pointing) -> Colour {
    match pointing {
        Pointing::Away => palette::CONTROL,
        Pointing::Hovered => palette::HOVERED,
        Pointing::Pressed => palette::PRESSED,
    }
}

pub fn width_for(canvas: &Canvas, text: &str) -> f32 {
    canvas.text_width(TEXT, text) + 2.0 * PADDING
}

/// Takes room for a control from the right of `row`, and a gap after it.
pub fn slot_at_right(row: &mut Area, width: f32) -> Area {
    let slot = Area::around(row.cut_right(width).centre(), vec2(width, CONTROL_HEIGHT));
    row.cut_right(GAP);
    slot
}

pub fn slot_at_left(row: &mut Area, width: f32) -> Area {
    let slot = Area::around(row.cut_left(width).centre(), vec2(width, CONTROL_HEIGHT));
    row.cut_left(GAP);
    slot
}

/// A button with nothing on it yet.
pub fn draw_blank(canvas: &mut Canvas, area: Area, command: Command) {
    canvas.rounded_rect(area, RADIUS, fill(canvas.pointing(area)));
    canvas.add_control(area, Control::Button(command));
}

/// A button with a word on it. It takes its room from the right of `row`.
pub fn draw_at_right(canvas: &mut Canvas, row: &mut Area, text: &str, command: Command) {
    let area = slot_at_right(row, width_for(canvas, text));
    draw_blank(canvas, area, command);
    canvas.text(area.centre(), Align::Centre, TEXT, text);
}

/// Like `draw_at_right`, for the one button that the user is likely to want next.
pub fn draw_main_at_right(canvas: &mut Canvas, row: &mut Area, text: &str, command: Command) {
    let area = slot_at_right(row, width_for(canvas, text) + PADDING);
    let fill = if canvas.pointing(area) == Pointing::Away { palette::INK } else { palette::MUTED };
    canvas.rounded_rect(area, RADIUS, fill);
    canvas.add_control(area, Control::Button(command));
    canvas.text(area.centre(), Align::Centre, TEXT.in_colour(palette::BACKGROUND), text);
}

/// The ring around whatever is chosen. It does not depend on colour, and keeps coloured words
/// on the background, where they can be read.
pub fn draw_chosen(canvas: &mut Canvas, area: Area) {
    let is_pressed = canvas.pointing(area) == Pointing::Pressed;
    let inside = if is_pressed { palette::PRESSED } else { palette::BACKGROUND };
    canvas.rimmed_rect(area, RADIUS, palette::INK, inside);
}

/// One of several choices that stand side by side.
pub struct Segment {
    pub width: f32,
    pub is_chosen: bool,
    pub command: Command,
}

/// Takes its room from the left of `row`. Returns each segment's area, for the caller to label.
pub fn draw_segments(canvas: &mut Canvas, row: &mut Area, segments: Vec<Segment>) -> Vec<Area> {
    let mut rest = slot_at_left(row, segments.iter().map(|segment| segment.width).sum());
    canvas.rounded_rect(rest, RADIUS, palette::CONTROL);

    let mut areas: Vec<Area> = Vec::new();
    for segment in segments {
        let area = rest.cut_left(segment.width);
        if !areas.is_empty() {
            canvas.vertical_rule(area, area.min.x, palette::BACKGROUND);
        }
        let pointing = canvas.pointing(area);
        if segment.is_chosen {
            draw_chosen(canvas, area);
        } else if pointing != Pointing::Away {
            canvas.rounded_rect(area, RADIUS, fill(pointing));
        }
        canvas.add_control(area, Control::Button(segment.command));
        areas.push(area);
    }
    areas
}

/// A segment that is labelled with a word.
pub struct Choice {
    pub text: String,
    pub is_chosen: bool,
    pub command: Command,
}

/// Like `draw_segments`, with `padding` to each side of each word.
pub fn draw_choices(canvas: &mut Canvas, row: &mut Area, choices: &[Choice], padding: f32) {
    let to_segment = |choice: &Choice| Segment {
        width: canvas.text_width(TEXT, &choice.text) + 2.0 * padding,
        is_chosen: choice.is_chosen,
        command: choice.command.clone(),
    };
    let segments = choices.iter().map(to_segment).collect();
    for (area, choice) in draw_segments(canvas, row, segments).into_iter().zip(choices) {
        let is_lit = choice.is_chosen || canvas.pointing(area) != Pointing::Away;
        let colour = if is_lit { palette::INK } else { palette::MUTED };
        canvas.text(area.centre(), Align::Centre, TEXT.in_colour(colour), &choice.text);
    }
}

/// A value between two buttons. It takes its room from the right of `row`.
pub fn draw_stepper(canvas: &mut Canvas, row: &mut Area, setting: Setting, value: &str) {
    let up_button = row.cut_right(STEP_BUTTON_SIZE.x);
    let value_area = row.cut_right(STEPPER_VALUE_WIDTH);
    let down_button = row.cut_right(STEP_BUTTON_SIZE.x);

    canvas.text(value_area.centre(), Align::Centre, TEXT, value);
    canvas.add_control(value_area, Control::Button(Command::Step(setting, Step::Up)));
    for (slot, step, direction) in [(down_button, Step::Down, -1.0), (up_button, Step::Up, 1.0)] {
        let area = Area::around(slot.centre(), STEP_BUTTON_SIZE);
        draw_blank(canvas, area, Command::Step(setting, step));
        canvas.arrowhead(area.centre(), Vec2::X * direction, ARROWHEAD_RADIUS, palette::INK);
    }
}

/// Makes a whole row a button, which shows only under the pointer.
pub fn draw_row(canvas: &mut Canvas, row: Area, command: Command) {
    let area = row.inset(-GAP / 2.0, 0.0);
    let pointing = canvas.pointing(area);
    if pointing != Pointing::Away {
        canvas.rounded_rect(area, RADIUS, fill(pointing));
    }
    canvas.add_control(area, Control::Button(command));
}

/// On or off, at the right of `row`. A click anywhere on the row flips it.
pub fn draw_switch(canvas: &mut Canvas, row: &mut Area, setting: Setting, is_on: bool) {
    draw_row(canvas, *row, Command::Step(setting, Step::Up));

    let track = Area::around(row.cut_right(SWITCH_SIZE.x).centre(), SWITCH_SIZE);
    let travel = (SWITCH_SIZE.x - SWITCH_SIZE.y) / 2.0;
    let knob = track.centre() + Vec2::X * if is_on { travel } else { -travel };
    let track_colour = if is_on { palette::INK } else { palette::FAINT };
    canvas.rounded_rect(track, SWITCH_SIZE.y / 2.0, track_colour);
    canvas.disc(knob, SWITCH_KNOB_RADIUS, palette::BACKGROUND);
}
