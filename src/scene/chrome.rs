//! What surrounds the field: the header, the arrows, and the word on a missing server.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY, Canvas, LARGE, SMALL, Style};
use super::layout::Layout;
use super::{Area, Colour, Medium, View, palette, panel, words};
use crate::client::{Modes, Status, Timing};
use crate::protocol::Refusal;
use crate::scenario::{Lang, Setting};
use crate::world::Arrows;

/// An ordinary join is over before this, and needs no explanation.
const PATIENCE: Duration = Duration::from_millis(700);

pub fn draw_header(canvas: &mut Canvas, layout: &Layout, view: &View) {
    let mut row = layout.header;
    let is_clean = view.settings.clean;
    if !is_clean {
        canvas.write_left(&mut row, Style(LARGE, palette::INK), "lerplab", 14.0);
    }
    if let Some(notice) = &view.window.notice {
        return canvas.write_left(&mut row, Style(BODY, palette::NOTICE), notice, 0.0);
    }
    if is_clean && view.medium != Medium::Clip {
        return;
    }
    if view.settings.lanes == Modes::NONE && view.settings.preset().shows_client {
        canvas.write_left(&mut row, Style(LARGE, palette::CLIENT), view.settings.mode.name(), 14.0);
    }
    if !is_clean {
        draw_states(canvas, &mut row, view);
    }
    if layout.panel.is_none() {
        canvas.write_left(&mut row, Style(BODY, palette::MUTED), &caption(view), 0.0);
    }
}

/// The settings on one line, for when the panel is hidden.
fn caption(view: &View) -> String {
    let (settings, lang) = (view.settings, view.settings.lang);
    let has_buffer =
        settings.lanes.iter().chain([settings.mode]).any(|mode| mode.timing() == Timing::SetBuffer);
    let named = |name| {
        let value = panel::value_of(Setting::named(name).ok()?, settings);
        Some(format!("{} {value}", words::of_setting(name).text(lang)))
    };
    let mut parts = vec![format!("{} Hz", settings.sync_hz)];
    parts.extend(["latency", "jitter", "loss"].into_iter().filter_map(named));
    parts.extend(panel::extras(view));
    parts.extend(named("buffer_ms").filter(|_| has_buffer));
    parts.join(" · ")
}

fn draw_states(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let lang = canvas.lang;
    let mut state = |canvas: &mut Canvas, text: &str, light: Option<Colour>| {
        let colour = light.filter(|&light| light == palette::NOTICE).unwrap_or(palette::MUTED);
        canvas.write_right(row, Style(SMALL, colour), text, 0.0);
        light
            .into_iter()
            .for_each(|light| canvas.mark(row.cut_right(16.0).centre(), Vec2::splat(6.0), light));
        row.cut_right(14.0);
    };
    if view.medium != Medium::Clip {
        state(canvas, words::HELP_HINT.text(lang), None);
        let (phrase, light) = match view.window.has_keyboard {
            Some(true) => (words::HAS_KEYBOARD, palette::INK),
            Some(false) => (words::LACKS_KEYBOARD, palette::NOTICE),
            None => (words::TRY_KEYBOARD, palette::FAINT),
        };
        state(canvas, phrase.text(lang), Some(light));
    }
    if let Medium::Replay { speed, is_paused, has_ended } = view.medium {
        let phrase = if has_ended {
            words::ENDED
        } else if is_paused {
            words::PAUSED
        } else {
            words::PLAYING
        };
        let (now, length) = (view.client.now().as_secs_f64(), view.scenario.length().as_secs_f64());
        state(canvas, &format!("{} {now:.2} / {length:.2} s  {speed}×", phrase.text(lang)), None);
    }
    let status = view.client.status();
    if view.medium == Medium::Live || matches!(status, Status::Silent(_)) {
        let light = if status == Status::Connected { palette::INK } else { palette::NOTICE };
        state(canvas, &status_text(status, lang), Some(light));
    }
    let malformed = view.client.malformed() + view.window.rejected;
    if malformed > 0 {
        state(canvas, &words::MALFORMED.with(lang, malformed), None);
    }
}

fn status_text(status: Status, lang: Lang) -> String {
    match status {
        Status::Waiting => words::WAITING.text(lang).to_owned(),
        Status::Joining => words::JOINING.text(lang).to_owned(),
        Status::Refused(_) => words::REFUSED.text(lang).to_owned(),
        Status::Connected => words::CONNECTED.text(lang).to_owned(),
        Status::Silent(silence) => {
            words::SILENT.with(lang, format!("{:.1}", silence.as_secs_f64()))
        }
    }
}

pub fn explains_absence(view: &View) -> bool {
    let is_overdue = view.medium == Medium::Live && view.client.now() > PATIENCE;
    view.client.session().is_none() && is_overdue
}

pub fn draw_absence(canvas: &mut Canvas, area: Area, status: Status) {
    let lang = canvas.lang;
    let cause = match status {
        Status::Refused(Refusal::Full { clients }) => words::FULL.with(lang, clients),
        Status::Refused(Refusal::Version { server }) => words::OTHER_VERSION.with(lang, server),
        _ => status_text(status, lang),
    };
    canvas.border(area, palette::RULE);
    let line = vec2(0.0, 15.0);
    canvas.text(area.centre() - line, Align::Centre, Style(LARGE, palette::NOTICE), &cause);
    canvas.text(
        area.centre() + line,
        Align::Centre,
        Style(BODY, palette::MUTED),
        words::JOINS_BY_ITSELF.text(lang),
    );
}

pub fn draw_arrows(canvas: &mut Canvas, area: Area, view: &View) {
    const PITCH: f32 = 31.0;
    let pressed = view.client.session().map_or(Arrows::NONE, |session| session.own.arrows);
    let keys = [
        (Arrows::UP, 0.0, -0.5),
        (Arrows::LEFT, -1.0, 0.5),
        (Arrows::DOWN, 0.0, 0.5),
        (Arrows::RIGHT, 1.0, 0.5),
    ];
    for (arrow, column, row) in keys {
        let centre = area.centre() + vec2(column, row) * PITCH;
        let (cap, ink) = if pressed.has(arrow) {
            (palette::INK, palette::BACKGROUND)
        } else {
            (palette::RULE, palette::MUTED)
        };
        canvas.mark(centre, Vec2::splat(PITCH - 3.0), cap);
        canvas.pointer(centre, arrow.direction(), 6.5, ink);
    }
}
