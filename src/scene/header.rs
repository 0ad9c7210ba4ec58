//! The line above the picture: what it shows, which window it is, and the state of things.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY, Canvas, LARGE, SMALL, Style};
use super::controls::key;
use super::{Area, Colour, ShownIn, View, palette, panel, words};
use crate::client::ConnectionStatus;
use crate::lab::settings::{Lang, Setting, Settings};
use crate::net::protocol::{Refusal, VERSION};

/// An ordinary join is over before this, and needs no explanation.
const PATIENCE: Duration = Duration::from_millis(700);

pub fn draw(canvas: &mut Canvas, mut row: Area, view: &View, has_sidebar: bool, is_one_view: bool) {
    let (settings, lang) = (view.settings, view.settings.lang);
    if view.is_in_window() && !settings.clean {
        canvas.key_button(&mut row, key::HELP, words::KEY_LIST.text(lang));
        if view.shown_in == ShownIn::Live {
            canvas.key_button(&mut row, key::ENTER, words::TOUR.text(lang));
        }
    }
    if let Some([number, count]) = view.window.lesson {
        canvas.write_left(
            &mut row,
            Style(BODY, palette::MUTED),
            &format!("{number}/{count}"),
            10.0,
        );
    }
    match settings.title_in_use() {
        "" if settings.clean => {}
        "" => canvas.write_left(&mut row, Style(LARGE, palette::INK), "lerplab", 14.0),
        title => canvas.write_left(&mut row, Style(LARGE, palette::INK), title, 14.0),
    }
    if let Some(notice) = &view.window.notice {
        return canvas.write_left(&mut row, Style(BODY, palette::NOTICE), notice, 0.0);
    }
    if is_one_view && settings.preset().shows_client {
        canvas.write_left(&mut row, Style(LARGE, palette::CLIENT), settings.mode.name(), 14.0);
    }
    if !settings.clean {
        draw_states(canvas, &mut row, view);
    }
    // Whatever does not fit is left out whole, from the end.
    let mut parts =
        if has_sidebar && !settings.details { Vec::new() } else { settings_in_force(view) };
    parts.splice(..0, identity(view).filter(|_| !settings.clean));
    while canvas.text_width(BODY, &parts.join(" · ")) > row.size().x && parts.pop().is_some() {}
    canvas.write_left(&mut row, Style(BODY, palette::MUTED), &parts.join(" · "), 0.0);
}

fn identity(view: &View) -> Option<String> {
    let id = view.client.session().filter(|_| view.shown_in == ShownIn::Live)?.id;
    Some(
        if view.window.owns_world { words::HOST } else { words::GUEST }
            .with(view.settings.lang, id),
    )
}

/// For when the panel is hidden: the sync rate, and all that is not at its default.
fn settings_in_force(view: &View) -> Vec<String> {
    let defaults = Settings { sync_hz: view.settings.sync_hz, ..Settings::default() };
    let in_force = Setting::all().filter(|&setting| match setting.name() {
        "sync_hz" | "buffer_ms" => true,
        "mode" | "link" => false,
        _ => {
            setting.spec().panel_row.is_some()
                && view.settings.text_in_force(setting) != defaults.text_in_force(setting)
        }
    });
    let in_force = in_force.filter(|&setting| panel::applies(setting, view));
    in_force
        .map(|setting| panel::describe(setting, view.settings))
        .chain(panel::extras(view))
        .collect()
}

fn draw_states(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let lang = canvas.lang;
    let mut state = |canvas: &mut Canvas, text: &str, light: Option<Colour>| {
        row.cut_right(6.0);
        let colour = light.filter(|&light| light == palette::NOTICE).unwrap_or(palette::MUTED);
        canvas.write_right(row, Style(SMALL, colour), text, 0.0);
        light.inspect(|&light| canvas.mark(row.cut_right(16.0).centre(), Vec2::splat(6.0), light));
        row.cut_right(8.0);
    };
    if view.is_in_window() && view.window.has_keyboard == Some(false) {
        state(canvas, words::LACKS_KEYBOARD.text(lang), Some(palette::NOTICE));
    }
    match view.shown_in {
        ShownIn::Lab { speed, is_paused, is_driven, .. }
            if !is_driven && view.window.lesson.is_none() =>
        {
            let (now, length) =
                (view.client.now().as_secs_f64(), view.scenario.length().as_secs_f64());
            let phrase = if is_paused { words::PAUSED } else { words::PLAYING };
            state(
                canvas,
                &format!("{} {now:.2} / {length:.2} s  {speed}×", phrase.text(lang)),
                None,
            );
        }
        ShownIn::Lab { speed, .. } | ShownIn::Clip { speed } if speed != 1.0 => {
            state(canvas, &format!("{speed}×"), Some(palette::NOTICE))
        }
        _ => {}
    }
    let status = view.client.status();
    if view.shown_in == ShownIn::Live && status != ConnectionStatus::Connected
        || matches!(status, ConnectionStatus::Silent(_))
    {
        state(canvas, &status_text(status, lang), Some(palette::NOTICE));
    }
    let malformed = view.client.malformed() + view.window.rejected;
    if malformed > 0 {
        state(canvas, &words::MALFORMED.with(lang, malformed), None);
    }
}

fn status_text(status: ConnectionStatus, lang: Lang) -> String {
    match status {
        ConnectionStatus::Waiting => words::WAITING.text(lang).to_owned(),
        ConnectionStatus::Joining | ConnectionStatus::Connected => {
            words::JOINING.text(lang).to_owned()
        }
        ConnectionStatus::Refused(_) => words::REFUSED.text(lang).to_owned(),
        ConnectionStatus::Silent(silence) => {
            words::SILENT.with(lang, format!("{:.1}", silence.as_secs_f64()))
        }
    }
}

/// Says why there is no field, unless there is one or soon will be.
pub fn draw_absence(canvas: &mut Canvas, area: Area, view: &View) -> bool {
    let (lang, status) = (canvas.lang, view.client.status());
    if view.client.session().is_some()
        || view.shown_in != ShownIn::Live
        || view.client.now() <= PATIENCE
    {
        return false;
    }
    let (cause, advice) = match status {
        ConnectionStatus::Refused(Refusal::Full { clients }) => {
            (words::FULL.with(lang, clients), words::JOINS_BY_ITSELF)
        }
        ConnectionStatus::Refused(Refusal::Version { server }) => (
            words::OTHER_VERSION.with(lang, server).replacen("{}", &VERSION.to_string(), 1),
            words::SAME_RELEASE,
        ),
        _ => (status_text(status, lang), words::JOINS_BY_ITSELF),
    };
    canvas.border(area, palette::RULE);
    let line = vec2(0.0, 15.0);
    canvas.text(area.centre() - line, Align::Centre, Style(LARGE, palette::NOTICE), &cause);
    canvas.text(
        area.centre() + line,
        Align::Centre,
        Style(BODY, palette::MUTED),
        advice.text(lang),
    );
    true
}
