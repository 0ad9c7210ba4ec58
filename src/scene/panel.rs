//! The settings in force, with buttons for the mouse.

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY, Canvas, SMALL, Style, pixels_per_point};
use super::hud::{CARD_HEADING, CARD_PADDING, draw_card};
use super::layout::Layout;

use super::{Area, Medium, View, palette, words};
use crate::measure::to_decimals;
use crate::scenario::{Kind, SETTINGS, Setting, Settings, Turn};

const ROW: f32 = 22.0;
const BUTTON: f32 = 22.0;
const VALUE_WIDTH: f32 = 92.0;

struct Row {
    setting: &'static Setting,
    whole: Area,
    name: Area,
    value: Area,
    buttons: [(Turn, Area); 2],
}

fn rows(panel: Area) -> impl Iterator<Item = Row> {
    let mut body = panel.inset(12.0, 0.0);
    body.cut_top(CARD_HEADING + CARD_PADDING);
    let mut settings =
        Vec::from_iter(SETTINGS.iter().filter(|setting| setting.offer.row.is_some()));
    settings.sort_by_key(|setting| setting.offer.row);
    settings.into_iter().map(move |setting| {
        let whole = body.cut_top(ROW);
        let mut name = whole;
        let (up, value, down) =
            (name.cut_right(BUTTON), name.cut_right(VALUE_WIDTH), name.cut_right(BUTTON));
        Row { setting, whole, name, value, buttons: [(Turn::Down, down), (Turn::Up, up)] }
    })
}

/// The setting under a pixel, and the way that a click there turns it.
pub fn control_at(
    surface: Vec2,
    settings: &Settings,
    pixel: Vec2,
) -> Option<(&'static Setting, Turn)> {
    let scale = pixels_per_point(surface);
    let point = pixel / scale;
    let row = rows(Layout::new(surface / scale, settings).panel?)
        .find(|row| row.whole.contains(point))?;
    Some((row.setting, if row.buttons[0].1.contains(point) { Turn::Down } else { Turn::Up }))
}

/// The value in force, with its unit.
pub fn value_of(setting: &Setting, settings: &Settings) -> String {
    let value = setting.in_force(settings);
    match (setting.offer.kind, value.parse::<f64>()) {
        (Kind::Number(.., unit), Ok(number)) => {
            unit.replace("{}", &to_decimals(number, 2).to_string())
        }
        _ if value == "custom" => words::CUSTOM.text(settings.lang).to_owned(),
        _ => value,
    }
}

/// What is in force but has no row.
pub fn extras(view: &View) -> Vec<String> {
    let (link, lang) = (view.settings.conditions(), view.settings.lang);
    let extras = [
        (link.burst > 1.0).then(|| words::BURST.with(lang, link.burst)),
        (link.duplicate_pct > 0.0).then(|| words::DUPLICATES.with(lang, link.duplicate_pct)),
        view.scenario
            .trace
            .as_ref()
            .map(|trace| format!("{} {}", words::TRACE.text(lang), trace.file_name())),
    ];
    extras.into_iter().flatten().collect()
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let muted = Style(SMALL, palette::MUTED);
    let (mut heading, mut body) = draw_card(canvas, area, words::SETTINGS);
    canvas.write_right(
        &mut heading,
        muted,
        &words::PRESET.with(canvas.lang, view.settings.preset),
        0.0,
    );
    canvas.write_left(&mut body.cut_bottom(16.0), muted, &extras(view).join(", "), 0.0);

    let pointer = view.window.pointer.map(|pixel| pixel / canvas.scale);
    for mut row in rows(area) {
        let (name, value) =
            (words::of_setting(row.setting.name), value_of(row.setting, view.settings));
        if view.medium == Medium::Clip {
            canvas.text(row.whole.right_middle(), Align::Right, Style(BODY, palette::INK), &value);
        } else {
            canvas.text(
                row.name.cut_left(16.0).left_middle(),
                Align::Left,
                Style(SMALL, palette::INK),
                &String::from_iter(row.setting.offer.key),
            );
            canvas.text(row.value.centre(), Align::Centre, Style(BODY, palette::INK), &value);
            for (turn, button) in row.buttons {
                let is_hovered = pointer.is_some_and(|pointer| button.contains(pointer));
                canvas.block(
                    button.inset(1.0, 2.0),
                    if is_hovered { palette::FAINT } else { palette::RULE },
                );
                canvas.pointer(
                    button.centre(),
                    vec2(if turn == Turn::Up { 1.0 } else { -1.0 }, 0.0),
                    4.5,
                    palette::INK,
                );
            }
        }
        canvas.write_left(&mut row.name, Style(BODY, palette::MUTED), canvas.word(name), 0.0);
    }
}
