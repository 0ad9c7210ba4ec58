//! The time bar and the buttons of a world in memory, which can be paused, slowed and stepped.

use super::time_bar;
use crate::measure::round_to_decimals;
use crate::scene::command::Command;
use crate::scene::draw::{Align, Canvas, Style, button};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, GAP};
use crate::scene::palette;
use crate::scene::text::words::{Phrase, controls as words};
use crate::scene::view::{ShownIn, View};

/// Room for the longest of the speeds.
const SPEED_WIDTH: f32 = 40.0;

/// Takes a row from the bottom of `room`. The buttons stand at its ends, and the time bar between.
pub fn draw(canvas: &mut Canvas, room: &mut Area, view: &View) {
    let ShownIn::Lab { speed, is_paused, is_driven, is_tour } = view.shown_in else { return };
    if view.is_ending() || view.settings.clean {
        return;
    }
    let mut row = room.cut_bottom(CONTROL_HEIGHT);
    room.cut_bottom(GAP);
    draw_pause_button(canvas, &mut row, is_paused);

    if canvas.is_narrow() {
        draw_speed(canvas, &mut row, speed);
    } else {
        draw_button(canvas, &mut row, words::FASTER, Command::Faster);
        draw_speed(canvas, &mut row, speed);
        draw_button(canvas, &mut row, words::SLOWER, Command::Slower);
    }
    if !is_tour && !is_driven && !canvas.is_narrow() {
        draw_button(canvas, &mut row, words::FRAME_FORWARD, Command::FrameForward);
        draw_button(canvas, &mut row, words::FRAME_BACK, Command::FrameBack);
        let now = format!("{:5.2} s", view.client.now().as_secs_f64());
        canvas.write_right(&mut row, Style::body(palette::MUTED), &now, GAP);
    }
    if is_tour || !is_driven {
        draw_restart_button(canvas, &mut row, view);
        time_bar::draw(canvas, row, view);
    }
}

fn draw_button(canvas: &mut Canvas, row: &mut Area, phrase: Phrase, command: Command) {
    button::draw_at_right(canvas, row, canvas.translate(phrase), command);
}

fn draw_speed(canvas: &mut Canvas, row: &mut Area, speed: f64) {
    let area = button::slot_at_right(row, SPEED_WIDTH);
    let colour = if speed == 1.0 { palette::INK } else { palette::NOTICE };
    let text = format!("{}×", round_to_decimals(speed, 3));
    canvas.text(area.centre(), Align::Centre, button::TEXT.in_colour(colour), &text);
}

/// It lights up once a lesson has been altered, since it brings the lesson's story back.
fn draw_restart_button(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let text = canvas.translate(words::RESTART);
    let area = button::slot_at_left(row, button::width_for(canvas, text));
    button::draw_blank(canvas, area, Command::Reset);
    let colour = if view.window.is_lesson_altered { palette::NOTICE } else { palette::INK };
    canvas.text(area.centre(), Align::Centre, button::TEXT.in_colour(colour), text);
}

/// It keeps its width as its word changes, so that the other buttons stand still.
fn draw_pause_button(canvas: &mut Canvas, row: &mut Area, is_paused: bool) {
    let width = button::width_for(canvas, canvas.translate(words::PAUSE));
    let area = button::slot_at_left(row, width);
    button::draw_blank(canvas, area, Command::TogglePause);
    let text = canvas.translate(if is_paused { words::PLAY } else { words::PAUSE });
    canvas.text(area.centre(), Align::Centre, button::TEXT, text);
}
