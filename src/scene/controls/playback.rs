//! The time bar and the buttons of a world in memory, which can be paused, slowed and stepped.

use super::time_bar;
use crate::measure::round_to_decimals;
use crate::scene::command::Command;
use crate::scene::draw::button::{self, Look};
use crate::scene::draw::{Canvas, QUIET, Style};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, GAP};
use crate::scene::palette;
use crate::scene::text::words::controls as words;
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
    let lang = canvas.lang;

    // It keeps its width as its word changes, so that the other buttons stand still.
    let area = button::slot_at_left(&mut row, button::width_for(canvas, words::PAUSE.text(lang)));
    let phrase = if is_paused { words::PLAY } else { words::PAUSE };
    button::draw(canvas, area, Look::Plain, phrase.text(lang), Command::TogglePause);

    let is_wide = !canvas.is_narrow();
    if is_wide {
        button::draw_at_right(canvas, &mut row, words::FASTER.text(lang), Command::Faster);
        button::draw_at_right(canvas, &mut row, words::SLOWER.text(lang), Command::Slower);
    }
    let style = Style::body(if speed == 1.0 { palette::INK } else { palette::NOTICE });
    let centre = button::slot_at_right(&mut row, SPEED_WIDTH).centre();
    canvas.text(centre, style.centred(), &format!("{}×", round_to_decimals(speed, 3)));

    if !is_tour && !is_driven && is_wide {
        button::draw_at_right(
            canvas,
            &mut row,
            words::FRAME_FORWARD.text(lang),
            Command::FrameForward,
        );
        button::draw_at_right(canvas, &mut row, words::FRAME_BACK.text(lang), Command::FrameBack);
        let now = format!("{:5.2} s", view.client.now().as_secs_f64());
        canvas.write_right(&mut row, QUIET, &now, GAP);
    }
    if is_tour || !is_driven {
        // It lights up once a lesson has been altered, since it brings the lesson's story back.
        let look = if view.window.is_lesson_altered { Look::Main } else { Look::Plain };
        let restart = words::RESTART.text(lang);
        let area = button::slot_at_left(&mut row, button::width_for(canvas, restart));
        button::draw(canvas, area, look, restart, Command::Reset);
        time_bar::draw(canvas, row, view);
    }
}
