//! The buttons of a world in memory, which can be paused, slowed and stepped.

use crate::scene::command::Command;
use crate::scene::draw::{Align, Canvas, Style, button, rich_text};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::text::words::{Phrase, controls as words, hints};
use crate::scene::view::{ShownIn, View};

/// Room for the longest of the speeds.
const SPEED_WIDTH: f32 = 40.0;

/// The buttons stand at the right, and are laid from there.
pub fn draw(canvas: &mut Canvas, mut row: Area, view: &View) {
    let ShownIn::Lab { speed, is_paused, is_driven, is_tour } = view.shown_in else { return };
    let draw_button = |canvas: &mut Canvas, row: &mut Area, phrase: Phrase, command| {
        button::draw_at_right(canvas, row, canvas.translate(phrase), command);
    };

    if is_tour {
        draw_button(canvas, &mut row, words::NEXT, Command::NextLesson);
        draw_button(canvas, &mut row, words::BACK, Command::PreviousLesson);
    }
    draw_pause_button(canvas, &mut row, is_paused);
    draw_button(canvas, &mut row, words::FASTER, Command::Faster);
    let speed_area = button::slot_at_right(&mut row, SPEED_WIDTH);
    let speed_colour = if speed == 1.0 { palette::INK } else { palette::NOTICE };
    let speed_style = button::TEXT.in_colour(speed_colour);
    canvas.text(speed_area.centre(), Align::Centre, speed_style, &format!("{speed}×"));
    draw_button(canvas, &mut row, words::SLOWER, Command::Slower);

    if is_tour {
        let phrase = if is_driven { hints::PLAY_AGAIN } else { hints::TAKE_OVER };
        let text = canvas.translate(phrase);
        rich_text::write_with_keys(canvas, row.left_middle(), Style::body(palette::NOTICE), text);
    } else if !is_driven {
        draw_button(canvas, &mut row, words::FRAME_FORWARD, Command::FrameForward);
        draw_button(canvas, &mut row, words::FRAME_BACK, Command::FrameBack);
        draw_button(canvas, &mut row, words::RESTART, Command::Reset);

        let now = view.client.now().as_secs_f64();
        let length = view.scenario.length().as_secs_f64();
        canvas.write(row, Style::body(palette::MUTED), &format!("{now:.2} / {length:.2} s"));
    }
}

/// It keeps its width as its word changes, so that the other buttons stand still.
fn draw_pause_button(canvas: &mut Canvas, row: &mut Area, is_paused: bool) {
    let width = button::width_for(canvas, canvas.translate(words::PAUSE));
    let area = button::slot_at_right(row, width);
    button::draw_blank(canvas, area, Command::TogglePause);
    let text = canvas.translate(if is_paused { words::PLAY } else { words::PAUSE });
    canvas.text(area.centre(), Align::Centre, button::TEXT, text);
}
