//! The settings in force, with buttons for the mouse.

use glam::Vec2;

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::controls::{Control, key};
use super::hud::draw_card;
use super::{Area, View, palette, words};
use crate::client::{Buffering, Mode};
use crate::lab::settings::{Change, Group, Setting, Settings, Step, ValueKind};
use crate::measure::to_decimals;

const ROW: f32 = 24.0;
const BUTTON: f32 = 18.0;
const VALUE_WIDTH: f32 = 82.0;

/// The value in force, with its unit.
pub fn value_of(setting: Setting, settings: &Settings) -> String {
    let value = settings.text_in_force(setting);
    match (setting.spec().kind, value.parse::<f64>(), &*value) {
        (ValueKind::Number { format: unit, .. }, Ok(number), _) => {
            unit.replace("{}", &to_decimals(number, 2).to_string())
        }
        (kind @ ValueKind::Motions, _, value) if !kind.choices().contains(&value) => {
            words::FILE.text(settings.lang).to_owned()
        }
        (.., "custom") => words::CUSTOM.text(settings.lang).to_owned(),
        (.., "true") => words::ON.text(settings.lang).to_owned(),
        (.., "false") => words::OFF.text(settings.lang).to_owned(),
        _ => value,
    }
}

/// With its name, unless the value speaks for itself.
pub fn describe(setting: Setting, settings: &Settings) -> String {
    match setting {
        Setting::Mode | Setting::SyncHz | Setting::Link | Setting::Movement => {
            value_of(setting, settings)
        }
        _ => format!(
            "{} {}",
            words::of_setting(setting).text(settings.lang),
            value_of(setting, settings)
        ),
    }
}

/// Whether a setting does anything to what is on show, and is the same in every pane.
pub fn applies(setting: Setting, view: &View) -> bool {
    let settings = view.settings;
    let any_mode = |holds: fn(Mode) -> bool| {
        settings.preset().shows_client && settings.visible_modes().into_iter().any(holds)
    };
    let is_pinned = |change: &Change| {
        change.setting() == setting
            || change.setting() == Setting::Link && setting.spec().group == Group::Link
    };
    let has_effect = match setting {
        Setting::Mode => settings.preset().shows_client && settings.lanes.is_empty(),
        Setting::BufferMs => any_mode(|mode| mode.buffering() == Buffering::Fixed),
        Setting::Reconcile => any_mode(|mode| mode == Mode::Predict),
        // Only the server knows its motions.
        Setting::Motion => view.window.owns_world,
        _ => true,
    };
    has_effect && !view.scenario.panes.iter().flatten().any(is_pinned)
}

/// What is in force but has no row.
pub fn extras(view: &View) -> Vec<String> {
    let named = [Setting::Burst, Setting::Duplicate].into_iter();
    let named = named.filter(|&setting| {
        applies(setting, view)
            && view.settings.text_in_force(setting) != Settings::default().text_in_force(setting)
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
        Setting::all()
            .filter(|&setting| setting.spec().panel_row.is_some() && applies(setting, view)),
    );
    settings.sort_by_key(|setting| setting.spec().panel_row);
    let height = (body.size().y / settings.len() as f32).min(ROW);
    for setting in settings {
        let (mut row, value) = (body.cut_top(height), value_of(setting, view.settings));
        if view.is_in_window() {
            let is_locked = setting.spec().group == Group::World && !view.window.owns_world;
            let ink = if is_locked { palette::MUTED } else { palette::INK };
            canvas.control(row, Control::Step(setting, Step::Up));
            canvas.text(
                row.cut_left(12.0).left_middle(),
                Align::Left,
                Style(SMALL, ink),
                &String::from_iter(setting.spec().key),
            );
            let (up, middle, down) =
                (row.cut_right(BUTTON), row.cut_right(VALUE_WIDTH), row.cut_right(BUTTON));
            canvas.text(middle.centre(), Align::Centre, Style(BODY, ink), &value);
            for (button, turn, direction) in [(down, Step::Down, -Vec2::X), (up, Step::Up, Vec2::X)]
                .into_iter()
                .filter(|_| !is_locked)
            {
                canvas.button(button.inset(0.0, 2.0), Control::Step(setting, turn));
                canvas.pointer(button.centre(), direction, 4.5, ink);
            }
        } else {
            canvas.write_right(&mut row, Style(BODY, palette::INK), &value, 0.0);
        }
        canvas.write_left(&mut row, muted, canvas.word(words::of_setting(setting)), 0.0);
    }
}
