//! The ping and the loss, what is simulated, and a button to watch someone else.

use glam::{Vec2, vec2};

use super::setting_text;
use crate::lab::settings::{Setting, Step};
use crate::measure::Figure;
use crate::net::link::Conditions;
use crate::scene::command::Command;
use crate::scene::draw::{Canvas, Style, button};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, GAP};
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;

const MEASURED: Style = Style::body(palette::INK);
const NOTE: Style = Style::small(palette::MUTED);
const ROW_HEIGHT: f32 = 18.0;
const WIDTH: f32 = 184.0;

pub struct LinkSummary {
    lines: Vec<(Style, String)>,
    watch_button: Option<String>,
}

impl LinkSummary {
    pub fn of(view: &View) -> Self {
        let lang = view.settings.lang;
        let mut lines = Vec::new();
        if !Figure::RoundTrip.differs_by_pane(view) {
            let values = [Figure::RoundTrip.value(view), Figure::Loss.value(view)];
            lines.push((MEASURED, words::PING_AND_LOSS.with_all(lang, values)));
            lines.push((NOTE, describe_link(view)));
        }
        let malformed = view.client.malformed() + view.window.rejected_datagrams;
        if malformed > 0 {
            lines.push((NOTE, words::MALFORMED.with(lang, malformed)));
        }

        let mut watch_button = None;
        if view.has_controls() && view.has_company() {
            let mut name = watched_name(view);
            // The server's window and other players know this one by its id.
            if let Some(session) = view.client.session()
                && view.watches_self()
            {
                name += &format!(" ({})", session.id);
            }
            watch_button = Some(words::WATCHING.with(lang, name));
        }
        Self { lines, watch_button }
    }

    pub fn size(&self) -> Vec2 {
        let button_height = if self.watch_button.is_some() { CONTROL_HEIGHT + GAP } else { 0.0 };
        vec2(WIDTH, ROW_HEIGHT * self.lines.len() as f32 + button_height)
    }

    /// Everything stands at the right of `area`.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Area) {
        for (style, text) in &self.lines {
            canvas.write_right(&mut area.cut_top(ROW_HEIGHT), *style, text, 0.0);
        }
        if let Some(text) = &self.watch_button {
            let command = Command::Step(Setting::Watch, Step::Up);
            button::draw_at_right(canvas, &mut area.cut_bottom(CONTROL_HEIGHT), text, command);
        }
    }
}

pub fn watched_name(view: &View) -> String {
    match view.watched_other() {
        Some(id) => id.to_string(),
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
