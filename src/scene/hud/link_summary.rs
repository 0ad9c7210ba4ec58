//! The ping and the loss, what is simulated, and a button to watch someone else.

use super::setting_text;
use crate::lab::settings::{Setting, Step};
use crate::measure::Figure;
use crate::net::link::Conditions;
use crate::scene::command::Command;
use crate::scene::draw::{BODY, Canvas, NOTE, Style, button};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::CONTROL_HEIGHT;
use crate::scene::text::words;
use crate::scene::view::View;

const ROW_HEIGHT: f32 = 18.0;
pub const WIDTH: f32 = 184.0;

/// Everything stands at the right of `column`, and takes its room from the top.
pub fn draw(canvas: &mut Canvas, column: &mut Area, view: &View) {
    let lang = canvas.lang;
    let mut write_line = |style: Style, text: String| {
        canvas.write_right(&mut column.cut_top(ROW_HEIGHT), style, &text, 0.0);
    };
    if !Figure::RoundTrip.differs_by_pane(view) {
        write_line(BODY, ping_and_loss(view));
        write_line(NOTE, describe_link(view));
    }
    let malformed = view.client.malformed() + view.window.rejected_datagrams;
    if malformed > 0 {
        write_line(NOTE, words::MALFORMED.with(lang, malformed));
    }

    if view.has_controls() && view.has_company() {
        let mut name = watched_name(view);
        // The server's window and other players know this one by its id.
        if let Some(session) = view.client.session()
            && view.watches_self()
        {
            name += &format!(" ({})", words::of_entity(session.id, lang));
        }
        let text = words::WATCHING.with(lang, name);
        let command = Command::Step(Setting::Watch, Step::Up);
        button::draw_at_right(canvas, &mut column.cut_top(CONTROL_HEIGHT + 4.0), &text, command);
    }
}

/// What sets one of two screens apart: its mode, its rate and its link.
pub fn of_screen(view: &View) -> Vec<String> {
    let settings = view.settings;
    let mut parts = vec![settings.mode.to_string(), setting_text::value(Setting::SyncHz, settings)];
    if !settings.is_at_default(Setting::Send) {
        parts.push(setting_text::value(Setting::Send, settings));
    }
    if !settings.is_at_default(Setting::InputDelay) && settings.mode.predicts() {
        parts.push(setting_text::describe(Setting::InputDelay, settings));
    }
    parts.push(ping_and_loss(view));
    parts
}

/// How long ago one player's green stood where the other's screen draws it, while both watch it.
///
/// Green is ahead of the server by its gap to its own blue, less that blue's delay.
pub fn keys_to_screen(screens: &[View]) -> Option<String> {
    let mover = screens.iter().find(|view| view.watches_self())?;
    let own = mover.screen.filter(|screen| screen.parting.is_none())?;
    let watcher = screens.iter().find(|view| view.watched_other() == Some(own.id))?;
    // A prediction is not where the keys have got to, but a guess at it.
    if watcher.shows_prediction() {
        return None;
    }

    let ahead_ms = Figure::Gap.number(mover)? - Figure::Delay.number(mover)?;
    let total_ms = ahead_ms + Figure::Delay.number(watcher)?;
    let values = [mover.player_number?.into(), watcher.player_number?.into(), total_ms.round()];
    Some(words::KEYS_TO_SCREEN.with_all(mover.settings.lang, values))
}

fn ping_and_loss(view: &View) -> String {
    let values = [Figure::RoundTrip.value(view), Figure::Loss.value(view)];
    words::PING_AND_LOSS.with_all(view.settings.lang, values)
}

pub fn watched_name(view: &View) -> String {
    match view.watched_other() {
        Some(id) => words::of_entity(id, view.settings.lang),
        None => words::YOU.text(view.settings.lang).to_owned(),
    }
}

fn describe_link(view: &View) -> String {
    let settings = view.settings;
    if view.scenario.trace.is_some() {
        words::SIMULATED_LINK.with(settings.lang, words::TRACE.text(settings.lang))
    } else if settings.conditions() == Conditions::default() {
        words::NOTHING_SIMULATED.text(settings.lang).to_owned()
    } else {
        words::SIMULATED_LINK.with(settings.lang, setting_text::value(Setting::Link, settings))
    }
}
