//! The settings in force, with buttons for the mouse.

use glam::Vec2;

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::controls::{Control, key};
use super::hud::draw_card;
use super::{Area, View, palette, words};
use crate::client::{Modes, Timing};
use crate::measure::to_decimals;
use crate::scenario::{Change, Group, Kind, SETTINGS, Setting, Settings, Turn};

const ROW: f32 = 24.0;
const BUTTON: f32 = 18.0;
const VALUE_WIDTH: f32 = 82.0;

/// The value in force, with its unit.
pub fn value_of(setting: &Setting, settings: &Settings) -> String {
    let value = setting.in_force(settings);
    match (setting.offer.kind, value.parse::<f64>(), &*value) {
        (Kind::Number(.., unit), Ok(number), _) => {
            unit.replace("{}", &to_decimals(number, 2).to_string())
        }
        (Kind::Files(names), _, value) if !names.contains(&value) => {
            words::FILE.text(settings.lang).to_owned()
        }
        (.., "custom") => words::CUSTOM.text(settings.lang).to_owned(),
        (.., "true") => words::ON.text(settings.lang).to_owned(),
        (.., "false") => words::OFF.text(settings.lang).to_owned(),
        _ => value,
    }
}

/// With its name, unless the value speaks for itself.
pub fn describe(setting: &Setting, settings: &Settings) -> String {
    match setting.name {
        "mode" | "sync_hz" | "link" | "movement" => value_of(setting, settings),
        name => format!(
            "{} {}",
            words::of_setting(name).text(settings.lang),
            value_of(setting, settings)
        ),
    }
}

/// Whether a setting does anything to what is on show, and is the same in every pane.
pub fn applies(setting: &Setting, view: &View) -> bool {
    let settings = view.settings;
    let any_mode = |timing| {
        settings.preset().shows_client
            && settings.modes_on_show().iter().any(|mode| mode.timing() == timing)
    };
    let is_pinned = |change: &Change| {
        change.setting.name == setting.name
            || change.setting.name == "link" && setting.offer.group == Group::Link
    };
    let has_effect = match setting.name {
        "mode" => settings.preset().shows_client && settings.lanes == Modes::NONE,
        "buffer_ms" => any_mode(Timing::SetBuffer),
        "reconcile" => any_mode(Timing::Predicted),
        // Only the server knows its motions.
        "motion" => view.window.owns_world,
        _ => true,
    };
    has_effect && !view.scenario.panes.iter().flatten().any(is_pinned)
}

/// What is in force but has no row.
pub fn extras(view: &View) -> Vec<String> {
    let named = ["burst", "duplicate"].into_iter().flat_map(Setting::named);
    let named = named.filter(|setting| {
        applies(setting, view)
            && setting.in_force(view.settings) != setting.in_force(&Settings::default())
    });
    let trace =
        view.scenario.trace.iter().map(|trace| {
            format!("{} {}", words::TRACE.text(view.settings.lang), trace.file_name())
        });
    named.map(|setting| describe(setting, view.settings)).chain(trace).collect()
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let muted = Style(SMALL, palette::MUTED);
    let (mut heading, mut body) = draw_card(canvas, area, words::SETTINGS);
    if view.is_in_window() {
        heading.max.x += 6.0;
        canvas.key_button(&mut heading, key::FIRE, canvas.word(words::FIRE));
    }
    if view.settings.preset().sync_hz == view.settings.sync_hz && view.scenario.panes.is_empty() {
        canvas.write_right(
            &mut heading,
            muted,
            &words::PRESET.with(canvas.lang, view.settings.preset),
            0.0,
        );
    }
    let extras = extras(view);
    if !extras.is_empty() {
        canvas.write_left(&mut body.cut_bottom(16.0), muted, &extras.join(", "), 0.0);
    }

    let mut settings = Vec::from_iter(
        SETTINGS.iter().filter(|setting| setting.offer.row.is_some() && applies(setting, view)),
    );
    settings.sort_by_key(|setting| setting.offer.row);
    let height = (body.size().y / settings.len() as f32).min(ROW);
    for setting in settings {
        let (mut row, value) = (body.cut_top(height), value_of(setting, view.settings));
        if view.is_in_window() {
            let is_locked = setting.offer.group == Group::World && !view.window.owns_world;
            let ink = if is_locked { palette::MUTED } else { palette::INK };
            canvas.control(row, Control::Turn(setting, Turn::Up));
            canvas.text(
                row.cut_left(12.0).left_middle(),
                Align::Left,
                Style(SMALL, ink),
                &String::from_iter(setting.offer.key),
            );
            let (up, middle, down) =
                (row.cut_right(BUTTON), row.cut_right(VALUE_WIDTH), row.cut_right(BUTTON));
            canvas.text(middle.centre(), Align::Centre, Style(BODY, ink), &value);
            for (button, turn, direction) in [(down, Turn::Down, -Vec2::X), (up, Turn::Up, Vec2::X)]
                .into_iter()
                .filter(|_| !is_locked)
            {
                canvas.button(button.inset(0.0, 2.0), Control::Turn(setting, turn));
                canvas.pointer(button.centre(), direction, 4.5, ink);
            }
        } else {
            canvas.write_right(&mut row, Style(BODY, palette::INK), &value, 0.0);
        }
        canvas.write_left(&mut row, muted, canvas.word(words::of_setting(setting.name)), 0.0);
    }
}
