//! The title row: what the picture shows, and the settings that no control shows.

use super::{connection, setting_text};
use crate::lab::settings::Setting;
use crate::measure::round_to_decimals;
use crate::scene::draw::{Canvas, QUIET, Style, TITLE, WARNING};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::MARGIN;
use crate::scene::palette;
use crate::scene::view::{ShownIn, View};
use crate::scene::window_state::LessonNumber;

pub const PROGRAM_NAME: &str = "lerplab";
const SUMMARY_SEPARATOR: &str = " · ";

/// Each part takes its room from one end of the row, the most important first.
pub fn draw(canvas: &mut Canvas, mut row: Area, view: &View) {
    let title = view.settings.title_in_use();
    if !title.is_empty() {
        canvas.write_left(&mut row, TITLE.with_names(), title, MARGIN);
    }
    if view.has_controls() || view.is_ending() {
        return;
    }
    let summary = if view.is_lesson() {
        describe_lesson(view)
    } else {
        if view.pairing.is_none() {
            draw_mode_and_rate(canvas, &mut row, view);
        }
        setting_text::describe_changes(view)
    };
    if let ShownIn::Clip { speed, .. } = view.shown_in
        && !view.settings.clean
    {
        // A window says these in its hint and its playback bar.
        let mut warnings = Vec::from_iter(connection::trouble(view));
        if speed != 1.0 {
            warnings.push(format!("{}×", round_to_decimals(speed, 3)));
        }
        for warning in warnings {
            canvas.write_right(&mut row, WARNING, &warning, MARGIN);
        }
    }
    write_summary(canvas, row, QUIET.flush_right(), summary);
}

/// Parts that do not fit are left out whole, from the end.
pub fn write_summary(canvas: &mut Canvas, row: Area, style: Style, mut parts: Vec<String>) {
    while !parts.is_empty()
        && canvas.text_width(style, &parts.join(SUMMARY_SEPARATOR)) > row.width()
    {
        parts.pop();
    }
    canvas.write_if_room(row, style, &parts.join(SUMMARY_SEPARATOR));
}

/// In the tour, takes its room from the left of `row`.
pub fn draw_lesson_number(canvas: &mut Canvas, row: &mut Area, view: &View) {
    if let Some(LessonNumber { number, count }) = view.window.lesson {
        canvas.write_left(row, QUIET, &format!("{number}/{count}"), MARGIN);
    }
}

/// The mode and the rate, to find again in free play. A clip adds the value of the control.
fn describe_lesson(view: &View) -> Vec<String> {
    let mut settings = if view.shows_blue() && view.pairing.is_none() {
        vec![Setting::Mode, Setting::SyncHz]
    } else {
        Vec::new()
    };
    if let Some(control) = &view.lesson().control
        && !view.is_tour()
        && !settings.contains(&control.setting)
    {
        settings.push(control.setting);
    }
    settings.retain(|&setting| !setting_text::is_set_by_a_pane(setting, view));
    settings.into_iter().map(|setting| setting_text::describe(setting, view.settings)).collect()
}

/// These are what a comparison is about. Under a title, the default mode goes without saying.
fn draw_mode_and_rate(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let settings = view.settings;
    let has_title = !settings.title_in_use().is_empty();
    let goes_without_saying = has_title && settings.is_at_default(Setting::Mode);

    let mut write_if_room = |style: Style, text: &str| {
        if canvas.text_width(style, text) <= row.width() {
            canvas.write_left(row, style, text, MARGIN);
        }
    };
    if view.player_number.is_some() && view.scenario.panes.is_empty() {
        write_if_room(TITLE, &setting_text::name_of_cell(view));
    }
    if setting_text::applies(Setting::Mode, view) && !goes_without_saying {
        write_if_room(TITLE.in_colour(palette::BLUE), settings.mode.name());
    }
    if setting_text::applies(Setting::SyncHz, view) {
        write_if_room(TITLE, &setting_text::value(Setting::SyncHz, settings));
    }
}
