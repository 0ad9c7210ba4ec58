//! The line above the picture: what it shows, which window it is, and its status.

use glam::Vec2;

use super::{connection, setting_text};
use crate::client::ConnectionStatus;
use crate::lab::settings::Setting;
use crate::scene::draw::widgets::draw_key_button;
use crate::scene::draw::{Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{Layout, StageKind};
use crate::scene::text::words;
use crate::scene::view::{LessonNumber, ShownIn, View};
use crate::scene::{key, palette};

pub const PROGRAM_NAME: &str = "lerplab";
pub const TITLE_GAP: f32 = 14.0;
const LESSON_NUMBER_GAP: f32 = 10.0;
const STATUS_GAP_RIGHT: f32 = 6.0;
const STATUS_GAP_LEFT: f32 = 8.0;
const WARNING_LIGHT_SIZE: Vec2 = Vec2::splat(6.0);
const WARNING_LIGHT_ROOM: f32 = 16.0;

/// Each part takes its room from one end of the row, the most important first.
pub fn draw(canvas: &mut Canvas, layout: &Layout, view: &View, kind: StageKind) {
    let settings = view.settings;
    let mut row = layout.header;
    if view.is_in_window() && !settings.clean {
        draw_buttons(canvas, &mut row, view);
    }
    draw_title(canvas, &mut row, view);

    // A notice takes the place of all the rest.
    if let Some(notice) = &view.window.notice {
        canvas.write(row, Style::body(palette::NOTICE), notice);
        return;
    }
    if kind == StageKind::OneField && view.shows_blue() {
        canvas.write_left(&mut row, Style::large(palette::BLUE), settings.mode.name(), TITLE_GAP);
    }

    let mut summary = Vec::new();
    if !settings.clean {
        draw_statuses(canvas, &mut row, view);
        summary.extend(identity(view));
    }
    let has_panel = layout.sidebar.is_some() && !settings.details;
    if !has_panel {
        summary.extend(settings_in_force(view));
    }
    draw_summary(canvas, row, summary);
}

fn draw_buttons(canvas: &mut Canvas, row: &mut Area, view: &View) {
    draw_key_button(canvas, row, key::HELP, canvas.translate(words::KEY_LIST));
    if view.shown_in == ShownIn::Live {
        draw_key_button(canvas, row, key::ENTER, canvas.translate(words::TOUR));
    }
}

fn draw_title(canvas: &mut Canvas, row: &mut Area, view: &View) {
    if let Some(LessonNumber { number, count }) = view.window.lesson {
        let text = format!("{number}/{count}");
        canvas.write_left(row, Style::body(palette::MUTED), &text, LESSON_NUMBER_GAP);
    }
    let style = Style::large(palette::INK);
    let title = view.settings.title_in_use();
    if !title.is_empty() {
        canvas.write_left(row, style, title, TITLE_GAP);
    } else if !view.settings.clean {
        canvas.write_left(row, style, PROGRAM_NAME, TITLE_GAP);
    }
}

/// Which player a window on a real server is.
fn identity(view: &View) -> Option<String> {
    if view.shown_in != ShownIn::Live {
        return None;
    }
    let id = view.client.session()?.id;
    let phrase = if view.window.owns_world { words::HOST } else { words::GUEST };
    Some(phrase.with(view.settings.lang, id))
}

/// Stands in for the panel: the sync rate, the buffer, and all that is not at its default.
fn settings_in_force(view: &View) -> Vec<String> {
    let mut descriptions = Vec::new();
    for setting in Setting::all() {
        let is_notable = match setting {
            Setting::SyncHz | Setting::BufferMs => true,
            // The mode follows the title, and the link is given by its numbers.
            Setting::Mode | Setting::Link => false,
            _ => {
                let has_row = setting.spec().panel_row.is_some();
                has_row && !setting_text::is_at_default(setting, view.settings)
            }
        };
        if is_notable && setting_text::applies(setting, view) {
            descriptions.push(setting_text::describe(setting, view.settings));
        }
    }
    descriptions.extend(setting_text::describe_extras(view));
    descriptions
}

/// Parts that do not fit are left out whole, from the end.
fn draw_summary(canvas: &mut Canvas, row: Area, mut parts: Vec<String>) {
    const SEPARATOR: &str = " · ";
    let style = Style::body(palette::MUTED);
    while !parts.is_empty() && canvas.text_width(style, &parts.join(SEPARATOR)) > row.width() {
        parts.pop();
    }
    canvas.write(row, style, &parts.join(SEPARATOR));
}

enum Status {
    Info(String),
    /// In amber, with a light beside it.
    Warning(String),
}

fn draw_statuses(canvas: &mut Canvas, row: &mut Area, view: &View) {
    for status in statuses(view) {
        row.cut_right(STATUS_GAP_RIGHT);
        match status {
            Status::Info(text) => canvas.write_right(row, Style::small(palette::MUTED), &text, 0.0),
            Status::Warning(text) => {
                canvas.write_right(row, Style::small(palette::NOTICE), &text, 0.0);
                let light = row.cut_right(WARNING_LIGHT_ROOM).centre();
                canvas.mark(light, WARNING_LIGHT_SIZE, palette::NOTICE);
            }
        }
        row.cut_right(STATUS_GAP_LEFT);
    }
}

/// From right to left.
fn statuses(view: &View) -> Vec<Status> {
    let lang = view.settings.lang;
    let mut statuses = Vec::new();
    if view.is_in_window() && view.window.has_keyboard == Some(false) {
        statuses.push(Status::Warning(words::LACKS_KEYBOARD.text(lang).to_owned()));
    }
    statuses.extend(playback_status(view));

    let connection = view.client.status();
    let has_connection_trouble = match connection {
        ConnectionStatus::Connected => false,
        ConnectionStatus::Silent(_) => true,
        // A world in memory always joins in a moment.
        _ => view.shown_in == ShownIn::Live,
    };
    if has_connection_trouble {
        statuses.push(Status::Warning(connection::status_text(connection, lang)));
    }

    let malformed = view.client.malformed() + view.window.rejected_datagrams;
    if malformed > 0 {
        statuses.push(Status::Info(words::MALFORMED.with(lang, malformed)));
    }
    statuses
}

/// A replay's position and speed. Elsewhere, only a speed that is not the real one.
fn playback_status(view: &View) -> Option<Status> {
    match view.shown_in {
        ShownIn::Lab { speed, is_paused, is_driven: false, .. } if view.window.lesson.is_none() => {
            let phrase = if is_paused { words::PAUSED } else { words::PLAYING };
            let state = phrase.text(view.settings.lang);
            let now = view.client.now().as_secs_f64();
            let length = view.scenario.length().as_secs_f64();
            Some(Status::Info(format!("{state} {now:.2} / {length:.2} s  {speed}×")))
        }
        ShownIn::Lab { speed, .. } | ShownIn::Clip { speed } if speed != 1.0 => {
            Some(Status::Warning(format!("{speed}×")))
        }
        _ => None,
    }
}
