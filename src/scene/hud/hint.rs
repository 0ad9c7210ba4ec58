//! The one message under the squares: what has just happened, what is wrong, or what to try next.

use glam::{Vec2, vec2};

use super::link_summary::watched_name;
use super::{connection, setting_text};
use crate::client::Parting;
use crate::lab::settings::Setting;
use crate::scene::command::Command;
use crate::scene::draw::{Canvas, WARNING, button, rich_text};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, LINE_HEIGHT};
use crate::scene::text::words::{Phrase, hints};
use crate::scene::view::{ShownIn, View};
use crate::scene::window_state::Tip;
use crate::world::Movement;

/// A very long path in a notice is cut short, and the terminal has all of it.
const MAX_LINES: usize = 3;

/// A button beside a message.
#[derive(Default)]
struct Hint {
    text: String,
    has_keys: bool,
    offer: Option<(Phrase, Command)>,
}

/// Takes its room from the bottom of `room`.
pub fn draw(canvas: &mut Canvas, room: &mut Area, view: &View) {
    // The field should not change its size as hints come and go.
    let usual_height = LINE_HEIGHT * if canvas.is_narrow() { 2.0 } else { 1.0 };
    let Hint { text, has_keys, offer } = match choose_message(canvas, view) {
        Some(chosen) => chosen,
        None if view.is_free_play() && !view.settings.clean => Hint::default(),
        None => return,
    };

    let offer = offer.map(|(label, command)| (canvas.translate(label), command));
    let button_width =
        offer.as_ref().map_or(0.0, |(label, _)| button::width_for(canvas, label) + GAP);
    let mut lines = canvas.wrap(WARNING, &text, room.width() - button_width);
    // The end of a path says more than its middle.
    while lines.len() > MAX_LINES {
        lines.remove(1);
        lines[0] = format!("{}…", lines[0].trim_end_matches('…'));
    }

    let width = lines.iter().map(|line| canvas.text_width(WARNING, line)).fold(0.0, f32::max);
    let size = vec2(width + button_width, LINE_HEIGHT * lines.len() as f32);
    let mut area = Area::around(room.cut_bottom(size.y.max(usual_height) + GAP).centre(), size);
    if let Some((label, command)) = offer {
        button::draw_at_right(canvas, &mut area, label, command);
    }
    if !has_keys {
        return canvas.write_lines(area, WARNING.centred(), &lines);
    }
    for line in &lines {
        let start =
            area.cut_top(LINE_HEIGHT).centre() - Vec2::X * canvas.text_width(WARNING, line) / 2.0;
        rich_text::write_with_keys(canvas, start, WARNING, line);
    }
}

/// The most pressing first.
fn choose_message(canvas: &Canvas, view: &View) -> Option<Hint> {
    if !view.is_in_window() {
        return None;
    }
    if let Some(text) = connection::trouble(view).or(view.window.notice.clone()) {
        let offer = view.window.has_unsaved_clip.then_some((hints::TRY_AGAIN, Command::SaveAgain));
        return Some(Hint { text, has_keys: false, offer });
    }
    if !view.is_free_play() || view.settings.clean {
        return None;
    }
    if view.shows_green()
        && let Some(parting) = view.screen?.parting
    {
        let cause = match parting {
            Parting::Shove => hints::PARTED_BY_SHOVE,
            Parting::Collision => hints::PARTED_BY_COLLISION,
            Parting::DroppedInputs => hints::PARTED_BY_OUTAGE,
        };
        let text = canvas.translate(cause).to_owned();
        return Some(Hint { text, has_keys: true, offer: Some((hints::RESET, Command::Reset)) });
    }
    let advice = choose_advice(canvas, view)?.with(canvas.lang, watched_name(view));
    Some(Hint { text: advice, has_keys: true, offer: None })
}

fn choose_advice(canvas: &Canvas, view: &View) -> Option<Phrase> {
    let window = view.window;
    let is_new = window.tip == Some(Tip::Move);
    if window.recording.is_some() {
        return Some(hints::RECORDING);
    }
    if is_new && window.may_cover_another {
        return Some(hints::DRAG_ASIDE);
    }
    if view.pairing.is_none()
        && let Some(id) = view.watched_other()
    {
        let is_in_another_window = id.is_player() && view.shown_in == ShownIn::Live;
        return Some(if is_in_another_window { hints::WATCHING_PLAYER } else { hints::WATCHING });
    }
    if window.has_keyboard == Some(false) && !canvas.is_narrow() {
        return Some(hints::CLICK_FOR_KEYS);
    }
    Some(match window.tip? {
        Tip::Move if view.settings.movement == Movement::Car => hints::DRIVE,
        Tip::Move if canvas.is_narrow() => hints::MOVE_BY_TOUCH,
        Tip::Move if view.shares_keyboard() => hints::MOVE_TWO_PLAYERS,
        Tip::Move => hints::MOVE,
        // The rest point at controls.
        _ if !view.has_controls() => return None,
        Tip::SlowSync if !view.shows_blue() || view.mode().predicts() => return None,
        Tip::Predict if !setting_text::applies(Setting::Mode, view) => return None,
        Tip::SlowSync => hints::SLOW_SYNC,
        Tip::SecondWindow => hints::SECOND_WINDOW,
        Tip::TwoScreens => hints::TWO_SCREENS,
        Tip::Record => hints::RECORD,
        Tip::Predict => hints::PREDICT,
        Tip::Tour => hints::TOUR,
    })
}
