//! More: every setting and every key, in groups, beside the field.

use strum::VariantArray;

use super::key_list;
use crate::lab::settings::{Group, Setting, Settings, ValueKind};
use crate::scene::command::{Command, MoreTab};
use crate::scene::draw::button::{self, Choice};
use crate::scene::draw::{BODY, Canvas, NOTE, QUIET};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, GAP, LINE_HEIGHT, PADDING};
use crate::scene::hud::link_summary::watched_name;
use crate::scene::hud::setting_text::{self, capitalised};
use crate::scene::text::words::{self, Phrase, controls};
use crate::scene::view::{ShownIn, View};

pub const MAX_ROW_HEIGHT: f32 = 32.0;

/// Every setting that has a label has a row.
pub fn settings_in(tab: MoreTab) -> Vec<Setting> {
    let tab_of = |setting: Setting| match setting.group() {
        Group::Link => MoreTab::Link,
        Group::World => MoreTab::World,
        _ if setting.affects_run() => MoreTab::Client,
        _ => MoreTab::Picture,
    };
    Setting::all()
        .filter(|&setting| tab_of(setting) == tab && words::label_of(setting).is_some())
        .collect()
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &View, tab: MoreTab) {
    canvas.border(area);
    let mut body = area.inset(PADDING, GAP);
    draw_tabs(canvas, body.cut_top(CONTROL_HEIGHT), tab);
    body.cut_top(GAP);

    if tab == MoreTab::Keys {
        key_list::draw(canvas, body, view);
        return;
    }
    let mut settings = settings_in(tab);
    settings.retain(|&setting| setting != Setting::RecordAs || !view.window.is_page);
    let row_height = (body.height() / settings.len() as f32).min(MAX_ROW_HEIGHT);
    for setting in settings {
        draw_setting(canvas, body.cut_top(row_height), view, setting);
    }

    body.cut_top(GAP);
    let note = note_for(tab, view).map_or("", |note| canvas.translate(note));
    for line in canvas.wrap(NOTE, note, body.width()) {
        if body.height() >= LINE_HEIGHT {
            canvas.text(body.cut_top(LINE_HEIGHT).left_middle(), NOTE.with_colours(), &line);
        }
    }
}

fn draw_tabs(canvas: &mut Canvas, mut row: Area, open_tab: MoreTab) {
    let mut choices = Vec::new();
    for &tab in MoreTab::VARIANTS {
        let text = canvas.translate(controls::of_tab(tab)).to_owned();
        let command = Command::ShowMore(Some(tab));
        choices.push(Choice { text, is_chosen: tab == open_tab, command });
    }
    let padding = button::padding_to_fill(canvas, &choices, row.width());
    button::draw_choices(canvas, &mut row, &choices, padding, BODY);
}

fn draw_setting(canvas: &mut Canvas, row: Area, view: &View, setting: Setting) {
    let lang = canvas.lang;
    let is_anothers = setting.group() == Group::World && !view.window.owns_world;
    if setting_text::is_set_by_a_pane(setting, view) {
        draw_fixed_row(canvas, row, setting, controls::BY_PANE.text(lang));
    } else if is_anothers && setting == Setting::Motion {
        // Only the server knows its motions.
        draw_fixed_row(canvas, row, setting, "");
    } else if is_anothers {
        draw_fixed_row(canvas, row, setting, &setting_text::value(setting, view.settings));
    } else if setting == Setting::Watch {
        let mut rest = row;
        button::draw_stepper(canvas, &mut rest, setting, &watched_name(view));
        canvas.write(rest, BODY, &label(canvas, setting));
    } else {
        draw_row(canvas, row, view.settings, setting);
    }
}

/// A setting's name, and the switch or the buttons that change it.
pub fn draw_row(canvas: &mut Canvas, mut row: Area, settings: &Settings, setting: Setting) {
    match setting.spec().kind {
        ValueKind::Switch | ValueKind::Modes => {
            button::draw_switch(canvas, &mut row, setting, settings.is_on(setting));
        }
        _ => {
            let value = setting_text::value(setting, settings);
            button::draw_stepper(canvas, &mut row, setting, &value);
        }
    }
    canvas.write(row, BODY, &label(canvas, setting));
}

/// For a setting that this window cannot change.
fn draw_fixed_row(canvas: &mut Canvas, mut row: Area, setting: Setting, value: &str) {
    canvas.write_right(&mut row, QUIET, value, GAP);
    canvas.write(row, QUIET, &label(canvas, setting));
}

fn label(canvas: &Canvas, setting: Setting) -> String {
    capitalised(canvas.translate(words::of_setting(setting)))
}

fn note_for(tab: MoreTab, view: &View) -> Option<Phrase> {
    match tab {
        MoreTab::Link => Some(controls::LINK_NOTE),
        MoreTab::Client => Some(controls::CLIENT_NOTE),
        MoreTab::World if view.shown_in != ShownIn::Live => None,
        MoreTab::World if view.window.owns_world => Some(controls::HOST_NOTE),
        MoreTab::World => Some(controls::GUEST_NOTE),
        MoreTab::Picture | MoreTab::Keys => None,
    }
}
