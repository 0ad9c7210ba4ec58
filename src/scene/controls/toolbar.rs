//! The top of a window: the article's six views, Record, the tour and More.

use crate::lab::settings::{Change, Preset, Screens, Setting};
use crate::scene::command::{Command, MoreTab};
use crate::scene::draw::button::{self, Choice, Look};
use crate::scene::draw::{BODY, Canvas, Pointing, TITLE};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, MARGIN};
use crate::scene::hud::setting_text;
use crate::scene::hud::title::PROGRAM_NAME;
use crate::scene::palette;
use crate::scene::text::words::{Phrase, controls as words};
use crate::scene::view::{ShownIn, View};

/// The presets are these three views at 20 Hz, and then again at 5 Hz.
const VIEWS: u8 = 3;
const RECORD_MARK_RADIUS: f32 = 5.0;
const RECORD_MARK_INSET: f32 = 14.0;

/// The buttons at the right. They take their room from `row`.
pub fn draw_buttons(canvas: &mut Canvas, row: &mut Area, view: &View) {
    // The clean view has no buttons, until the pointer comes to look for them. A page may have none.
    let is_page = view.window.is_page;
    let is_wanted = canvas.pointing(*row) != Pointing::Away || view.window.more.is_some();
    if view.settings.clean && !is_wanted && !is_page && view.window.recording.is_none() {
        return;
    }
    let more = canvas.translate(words::MORE);
    let (look, tab) = match view.window.more {
        Some(_) => (Look::Chosen, None),
        None => (Look::Plain, Some(MoreTab::Link)),
    };
    let area = button::slot_at_right(row, button::width_for(canvas, more));
    button::draw(canvas, area, look, more, Command::ShowMore(tab));

    if view.window.offers_tour && !view.is_tour() {
        button::draw_at_right(canvas, row, canvas.translate(words::TOUR), Command::NextLesson);
    }
    if view.is_tour() && view.window.more.is_none() {
        let phrase = if is_page { words::FREE_PLAY } else { words::LEAVE };
        button::draw_at_right(canvas, row, canvas.translate(phrase), Command::Back);
    }
    if view.is_free_play() && !is_page {
        draw_record_button(canvas, row, view);
    }
    let has_second_player = view.shown_in == ShownIn::Live || !view.scenario.others.is_empty();
    let has_room = view.scenario.has_room_for_screens(view.settings);
    if has_second_player && view.has_controls() && has_room && !is_page {
        draw_screens_button(canvas, row, view);
    }
}

fn draw_screens_button(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let (look, screens) = match view.pairing {
        Some(_) => (Look::Chosen, Screens::Player(1)),
        None => (Look::Plain, Screens::All),
    };
    let text = canvas.translate(words::TWO_SCREENS);
    let area = button::slot_at_right(row, button::width_for(canvas, text));
    button::draw(canvas, area, look, text, Command::Set(Change::Screen(screens)));
}

/// It is as wide at rest as while it runs, so that the second click finds it in the same place.
fn draw_record_button(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let widest_text = words::STOP.with(canvas.lang, "0:00");
    let area = button::slot_at_right(
        row,
        button::width_for(canvas, &widest_text) + 2.0 * RECORD_MARK_INSET,
    );
    let (look, text) = match view.window.recording.map(|elapsed| elapsed.as_secs()) {
        None => (Look::Plain, canvas.translate(words::RECORD).to_owned()),
        Some(seconds) => (
            Look::Main,
            words::STOP.with(canvas.lang, format!("{}:{:02}", seconds / 60, seconds % 60)),
        ),
    };
    button::draw(canvas, area, look, &text, Command::ToggleRecording);
    let mark = area.inset(RECORD_MARK_INSET, 0.0).left_middle();
    canvas.disc(mark, RECORD_MARK_RADIUS, palette::RED);
}

/// The program's name and the six views. Where room is short, the name goes, and then the views
/// have shorter names.
pub fn draw_views(canvas: &mut Canvas, mut row: Area, view: &View) {
    let padding_in = |choices: &[Choice], width: f32| {
        button::padding_to_fill(canvas, choices, width - GAP).min(button::PADDING)
    };

    let name_width = canvas.text_width(TITLE, PROGRAM_NAME) + MARGIN;
    let mut choices = views_and_rates(view, words::VIEWS);
    let has_room_for_name = padding_in(&choices, row.width() - name_width) == button::PADDING;
    if padding_in(&choices, row.width()) < button::PADDING {
        choices = views_and_rates(view, words::VIEWS_IN_SHORT);
    }
    let padding = padding_in(&choices, row.width());

    // A page has the name above the picture.
    if has_room_for_name && !view.window.is_page {
        canvas.write_left(&mut row, TITLE, PROGRAM_NAME, MARGIN);
    }
    let is_rate = |choice: &Choice| matches!(choice.command, Command::Set(Change::SyncHz(_)));
    for group in choices.chunk_by(|a, b| is_rate(a) == is_rate(b)) {
        button::draw_choices(canvas, &mut row, group, padding, BODY.with_names());
    }
}

/// The three views, and then the article's two rates, with the one in force if it is neither.
fn views_and_rates(view: &View, view_names: [Phrase; 3]) -> Vec<Choice> {
    let settings = view.settings;
    let mut rates_hz = vec![Preset::numbered(1).sync_hz, Preset::numbered(1 + VIEWS).sync_hz];
    let first_preset = if settings.sync_hz == rates_hz[1] { 1 + VIEWS } else { 1 };
    if !rates_hz.contains(&settings.sync_hz) {
        rates_hz.push(settings.sync_hz);
    }

    let mut choices = Vec::new();
    if setting_text::applies(Setting::Preset, view) {
        choices.extend((first_preset..).zip(view_names).map(|(preset, name)| Choice {
            text: name.text(settings.lang).to_owned(),
            is_chosen: preset % VIEWS == settings.preset % VIEWS,
            command: Command::ShowSquares(preset),
        }));
    }
    if setting_text::applies(Setting::SyncHz, view) {
        choices.extend(rates_hz.into_iter().map(|sync_hz| Choice {
            text: format!("{sync_hz} Hz"),
            is_chosen: sync_hz == settings.sync_hz,
            command: Command::Set(Change::SyncHz(sync_hz)),
        }));
    }
    choices
}
