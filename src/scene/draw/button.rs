//! Buttons, and the controls that are made of them: choices, steppers and switches.

use glam::{Vec2, vec2};

use super::canvas::{Canvas, Pointing};
use super::controls::Control;
use super::style::{BODY, Style};
use crate::lab::settings::{Setting, Step};
use crate::scene::command::Command;
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, GAP};
use crate::scene::palette::{self, Colour};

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
    canvas.text_width(BODY, text) + 2.0 * PADDING
}

/// Takes room for a control from the right of `row`, and a gap after it.
pub fn slot_at_right(row: &mut Area, width: f32) -> Area {
    Area::around(row.cut_column(width).centre(), vec2(width, CONTROL_HEIGHT))
}

pub fn slot_at_left(row: &mut Area, width: f32) -> Area {
    let slot = Area::around(row.cut_left(width).centre(), vec2(width, CONTROL_HEIGHT));
    row.cut_left(GAP);
    slot
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    /// It has a ring, which does not depend on colour, and keeps coloured words on the background.
    Chosen,
    /// The one button that the user is likely to want next.
    Main,
    /// It shows only under the pointer.
    Quiet,
}

pub fn draw(canvas: &mut Canvas, area: Area, look: Look, text: &str, command: Command) {
    let mut style = BODY;
    match (look, canvas.pointing(area)) {
        (Look::Quiet, Pointing::Away) => {}
        (Look::Chosen, Pointing::Away | Pointing::Hovered) => {
            canvas.rimmed_rect(area, RADIUS, palette::INK, palette::BACKGROUND);
        }
        (Look::Main, Pointing::Away) => {
            canvas.rounded_rect(area, RADIUS, palette::INK);
            style.colour = palette::BACKGROUND;
        }
        (_, pointing) => canvas.rounded_rect(area, RADIUS, fill(pointing)),
    }
    canvas.text(area.centre(), style.centred(), text);
    canvas.add_control(area, Control::Button(command));
}

/// A plain button. It takes its room from the right of `row`.
pub fn draw_at_right(canvas: &mut Canvas, row: &mut Area, text: &str, command: Command) {
    draw(canvas, slot_at_right(row, width_for(canvas, text)), Look::Plain, text, command);
}

/// One of several buttons that stand side by side.
pub struct Choice {
    pub text: String,
    pub is_chosen: bool,
    pub command: Command,
}

/// The padding to each side of each word with which these choices are `width` wide.
pub fn padding_to_fill(canvas: &Canvas, choices: &[Choice], width: f32) -> f32 {
    (width - width_of_words(canvas, choices)) / (2 * choices.len()) as f32
}

fn width_of_words(canvas: &Canvas, choices: &[Choice]) -> f32 {
    choices.iter().map(|choice| canvas.text_width(BODY, &choice.text)).sum()
}

pub fn draw_choices(
    canvas: &mut Canvas,
    row: &mut Area,
    choices: &[Choice],
    padding: f32,
    style: Style,
) {
    let width = width_of_words(canvas, choices) + padding * (2 * choices.len()) as f32;
    let mut rest = slot_at_left(row, width);
    canvas.rounded_rect(rest, RADIUS, palette::CONTROL);
    for choice in choices {
        let area = rest.cut_left(canvas.text_width(style, &choice.text) + 2.0 * padding);
        let (look, colour) = if choice.is_chosen {
            (Look::Chosen, palette::INK)
        } else {
            (Look::Quiet, palette::MUTED)
        };
        canvas.vertical_rule(area, area.max.x, palette::BACKGROUND);
        draw(canvas, area, look, "", choice.command.clone());
        canvas.text(area.centre(), style.in_colour(colour).centred(), &choice.text);
    }
}

/// A value between two buttons. It takes its room from the right of `row`.
pub fn draw_stepper(canvas: &mut Canvas, row: &mut Area, setting: Setting, value: &str) {
    let up_button = row.cut_right(STEP_BUTTON_SIZE.x);
    let value_area = row.cut_right(STEPPER_VALUE_WIDTH);
    let down_button = row.cut_right(STEP_BUTTON_SIZE.x);

    draw(canvas, value_area.inset(2.0, 3.0), Look::Quiet, value, Command::Step(setting, Step::Up));
    for (slot, step, direction) in [(down_button, Step::Down, -1.0), (up_button, Step::Up, 1.0)] {
        let area = Area::around(slot.centre(), STEP_BUTTON_SIZE);
        draw(canvas, area, Look::Plain, "", Command::Step(setting, step));
        canvas.arrowhead(area.centre(), Vec2::X * direction, ARROWHEAD_RADIUS, palette::INK);
    }
}

/// Makes a whole row a button, which shows only under the pointer.
pub fn draw_row(canvas: &mut Canvas, row: Area, command: Command) {
    draw(canvas, row.inset(-GAP / 2.0, 0.0), Look::Quiet, "", command);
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
