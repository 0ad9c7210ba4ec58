//! The settings panel: a row for each setting in force, with buttons for the mouse.

use glam::Vec2;

use super::setting_text;
use crate::lab::settings::{Group, Setting, Step};
use crate::scene::draw::widgets::{Card, draw_button};
use crate::scene::draw::{Align, Canvas, Control, Style};
use crate::scene::geometry::Area;
use crate::scene::text::words;
use crate::scene::view::View;
use crate::scene::{key, palette};

const MAX_ROW_HEIGHT: f32 = 24.0;
const EXTRAS_HEIGHT: f32 = 16.0;
const SHORTCUT_WIDTH: f32 = 12.0;
const BUTTON_WIDTH: f32 = 18.0;
const VALUE_WIDTH: f32 = 82.0;
const ARROWHEAD_RADIUS: f32 = 4.5;
const LABEL: Style = Style::small(palette::MUTED);

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let mut card = Card::draw(canvas, area, words::SETTINGS);
    draw_heading(canvas, &mut card, view);

    let extras = setting_text::describe_extras(view);
    if !extras.is_empty() {
        canvas.write(card.body.cut_bottom(EXTRAS_HEIGHT), LABEL, &extras.join(", "));
    }

    let rows = settings_with_rows(view);
    let row_height = (card.body.height() / rows.len() as f32).min(MAX_ROW_HEIGHT);
    for setting in rows {
        draw_row(canvas, card.body.cut_top(row_height), setting, view);
    }
}

fn draw_heading(canvas: &mut Canvas, card: &mut Card, view: &View) {
    if view.is_in_window() {
        card.draw_key_button(canvas, key::FIRE, words::FIRE);
    }
    let settings = view.settings;
    let is_preset_intact = settings.preset().sync_hz == settings.sync_hz;
    if is_preset_intact && view.scenario.panes.is_empty() {
        let text = words::PRESET.with(canvas.lang, settings.preset);
        canvas.write_right(&mut card.heading, LABEL, &text, 0.0);
    }
}

/// From top to bottom.
fn settings_with_rows(view: &View) -> Vec<Setting> {
    let mut settings: Vec<Setting> = Setting::all()
        .filter(|setting| setting.spec().panel_row.is_some())
        .filter(|&setting| setting_text::applies(setting, view))
        .collect();
    settings.sort_by_key(|setting| setting.spec().panel_row);
    settings
}

fn draw_row(canvas: &mut Canvas, mut row: Area, setting: Setting, view: &View) {
    let value = setting_text::value(setting, view.settings);
    if view.is_in_window() {
        draw_value_with_controls(canvas, &mut row, setting, &value, view);
    } else {
        canvas.write_right(&mut row, Style::body(palette::INK), &value, 0.0);
    }
    canvas.write(row, LABEL, canvas.translate(words::of_setting(setting)));
}

/// The shortcut at the left of the row, and the value between two buttons at the right.
fn draw_value_with_controls(
    canvas: &mut Canvas,
    row: &mut Area,
    setting: Setting,
    value: &str,
    view: &View,
) {
    let is_locked = setting.spec().group == Group::World && !view.window.owns_world;
    let colour = if is_locked { palette::MUTED } else { palette::INK };
    canvas.add_control(*row, Control::Step(setting, Step::Up));

    let shortcut = setting.spec().key.map(String::from).unwrap_or_default();
    let shortcut_area = row.cut_left(SHORTCUT_WIDTH);
    canvas.text(shortcut_area.left_middle(), Align::Left, Style::small(colour), &shortcut);

    let up_button = row.cut_right(BUTTON_WIDTH);
    let value_area = row.cut_right(VALUE_WIDTH);
    let down_button = row.cut_right(BUTTON_WIDTH);
    canvas.text(value_area.centre(), Align::Centre, Style::body(colour), value);
    if !is_locked {
        draw_step_button(canvas, down_button, setting, Step::Down);
        draw_step_button(canvas, up_button, setting, Step::Up);
    }
}

fn draw_step_button(canvas: &mut Canvas, area: Area, setting: Setting, step: Step) {
    let direction = match step {
        Step::Down => -Vec2::X,
        Step::Up => Vec2::X,
    };
    draw_button(canvas, area.inset(0.0, 2.0), Control::Step(setting, step));
    canvas.arrowhead(area.centre(), direction, ARROWHEAD_RADIUS, palette::INK);
}
