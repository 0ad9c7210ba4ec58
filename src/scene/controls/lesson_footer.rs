//! The bottom of the tour: the arrow keys, the lesson's one control, and Back and Next.

use glam::vec2;

use crate::lab::scenario::LessonControl;
use crate::lab::settings::{Change, Setting, Settings, ValueKind};
use crate::scene::command::Command;
use crate::scene::draw::button::{self, Choice, Look};
use crate::scene::draw::{BODY, Canvas, NOTE, SliderRange, slider};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, FOOTER_HEIGHT, GAP, MARGIN};
use crate::scene::hud::arrow_keys;
use crate::scene::hud::setting_text::{self, capitalised};
use crate::scene::palette;
use crate::scene::text::words::{self, controls, hints};
use crate::scene::view::View;
use crate::scene::window_state::LessonNumber;

const HINT_WIDTH: f32 = 136.0;
const MAX_CONTROL_WIDTH: f32 = 420.0;
/// Room for any of its words, so that it and Back stand still from lesson to lesson.
const NEXT_WIDTH: f32 = 90.0;
/// On a phone, the control has a row above that of the buttons.
const NARROW_ROW_HEIGHT: f32 = 46.0;

/// Takes its room from the bottom of `room`. `view` is of the pane that the control changes.
pub fn draw(canvas: &mut Canvas, room: &mut Area, view: &View) {
    let is_narrow = canvas.is_narrow();
    let mut area = room.cut_bottom(if is_narrow { NARROW_ROW_HEIGHT } else { FOOTER_HEIGHT });
    draw_back_and_next(canvas, &mut area, view);
    if view.is_ending() {
        return;
    }

    arrow_keys::draw_at_left(canvas, &mut area, view);
    if is_narrow {
        area = room.cut_bottom(NARROW_ROW_HEIGHT);
        room.cut_bottom(GAP / 2.0);
    } else {
        draw_hint(canvas, area.cut_left(HINT_WIDTH), view);
        area = area.inset(MARGIN, GAP);
    }

    if let Some(control) = &view.lesson().control {
        let size = vec2(area.width().min(MAX_CONTROL_WIDTH), area.height());
        draw_control(canvas, Area::around(area.centre(), size), control, view.settings);
    }
}

/// To take over ends the captions, so it is suggested only once they have been read.
fn draw_hint(canvas: &mut Canvas, area: Area, view: &View) {
    let has_been_told =
        view.scenario.invitation_time().is_none_or(|time| view.client.now() >= time);
    if view.window.is_lesson_altered {
        let text = canvas.translate(hints::RESTART_FOR_STORY);
        canvas.write_paragraph(area, NOTE.in_colour(palette::NOTICE), text);
    } else if has_been_told && view.watches_self() {
        canvas.write_paragraph(area, NOTE, canvas.translate(hints::TAKE_OVER));
    }
}

/// They take their room from the right of `row`. After the last lesson comes free play.
fn draw_back_and_next(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let Some(LessonNumber { number, count }) = view.window.lesson else { return };
    let (phrase, command) = match number == count {
        false => (controls::NEXT, Command::NextLesson),
        true if view.window.is_page => (controls::FREE_PLAY, Command::Back),
        true => (controls::FINISH, Command::Back),
    };
    let area = button::slot_at_right(row, NEXT_WIDTH);
    button::draw(canvas, area, Look::Main, canvas.translate(phrase), command);

    if number > 1 {
        button::draw_at_right(
            canvas,
            row,
            canvas.translate(controls::BACK),
            Command::PreviousLesson,
        );
    }
}

/// Its name, and under that a slider if it is a number, or else a button for each choice.
fn draw_control(canvas: &mut Canvas, mut area: Area, control: &LessonControl, settings: &Settings) {
    let mut row = area.cut_bottom(CONTROL_HEIGHT);
    let setting = control.setting;
    canvas.write_left(&mut area, BODY, &capitalised(canvas.translate(name_of(setting))), GAP);

    if let ValueKind::Number { .. } = setting.spec().kind {
        canvas.write_right(&mut area, BODY, &setting_text::value(setting, settings), 0.0);
        let fraction =
            nearest_choice(control, settings) as f64 / (control.choices.len() - 1) as f64;
        let range = SliderRange::Choices(control.choices.clone());
        slider::draw(canvas, row.inset(-slider::HALO_RADIUS / 2.0, 0.0), range, fraction);
        return;
    }

    let to_choice = |change: &Change| {
        let mut changed = settings.clone();
        changed.apply(change);
        Choice {
            text: setting_text::value(setting, &changed),
            is_chosen: changed == *settings,
            command: Command::Set(change.clone()),
        }
    };
    let choices: Vec<Choice> = control.choices.iter().map(to_choice).collect();
    let padding = button::padding_to_fill(canvas, &choices, row.width());
    button::draw_choices(canvas, &mut row, &choices, padding.max(0.0), BODY);
}

/// A lesson's reader has not yet been told that latency is one way.
fn name_of(setting: Setting) -> words::Phrase {
    match setting {
        Setting::Latency => controls::LATENCY_ONE_WAY,
        _ => words::of_setting(setting),
    }
}

/// The index of the number that is nearest to the one in force, which More may have set.
fn nearest_choice(control: &LessonControl, settings: &Settings) -> usize {
    let number_in = |text: String| text.parse::<f64>().unwrap_or_default();
    let in_force = number_in(settings.text_in_force(control.setting));
    let distance =
        |index: &usize| (number_in(control.choices[*index].to_string()) - in_force).abs();
    (0..control.choices.len())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or_default()
}
