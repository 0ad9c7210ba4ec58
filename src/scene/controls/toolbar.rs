//! The top of a window: the article's six views, Record, the tour and More.

use glam::Vec2;

use crate::lab::settings::{Change, Preset, Setting};
use crate::scene::command::{Command, MoreTab};
use crate::scene::draw::button::{self, Choice, Segment};
use crate::scene::draw::{Align, Canvas, Pointing, Style, rich_text};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, MARGIN};
use crate::scene::hud::legend::{ICON_ROOM, Icon};
use crate::scene::hud::setting_text;
use crate::scene::hud::title::PROGRAM_NAME;
use crate::scene::palette;
use crate::scene::text::words::controls as words;
use crate::scene::view::{ShownIn, View};

/// The presets are these three views at 20 Hz, and then again at 5 Hz.
const VIEWS: u8 = 3;
const RECORD_MARK_RADIUS: f32 = 5.0;
const RECORD_MARK_ROOM: f32 = 16.0;

/// The buttons at the right. They take their room from `row`.
pub fn draw_buttons(canvas: &mut Canvas, row: &mut Area, view: &View) {
    // The clean view has no buttons, until the pointer comes to look for them.
    let is_wanted = canvas.pointing(*row) != Pointing::Away || view.window.more.is_some();
    if view.settings.clean && !is_wanted && view.window.recording.is_none() {
        return;
    }
    draw_more_button(canvas, row, view);
    let is_page = view.window.is_page;
    if view.shown_in == ShownIn::Live || (is_page && !view.is_tour()) {
        button::draw_at_right(canvas, row, canvas.translate(words::TOUR), Command::NextLesson);
    }
    if view.is_tour() && view.window.more.is_none() {
        let phrase = if is_page { words::FREE_PLAY } else { words::LEAVE };
        button::draw_at_right(canvas, row, canvas.translate(phrase), Command::Back);
    }
    if view.is_free_play() && !is_page {
        draw_record_button(canvas, row, view);
    }
}

fn draw_more_button(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let text = canvas.translate(words::MORE);
    let area = button::slot_at_right(row, button::width_for(canvas, text));
    if view.window.more.is_some() {
        button::draw_blank(canvas, area, Command::ShowMore(None));
        button::draw_chosen(canvas, area);
    } else {
        button::draw_blank(canvas, area, Command::ShowMore(Some(MoreTab::Link)));
    }
    canvas.text(area.centre(), Align::Centre, button::TEXT, text);
}

/// It is as wide at rest as while it runs, so that the second click finds it in the same place.
fn draw_record_button(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let widest_text = words::STOP.with(canvas.lang, "0:00");
    let width = button::width_for(canvas, &widest_text) + RECORD_MARK_ROOM;
    let area = button::slot_at_right(row, width);
    button::draw_blank(canvas, area, Command::ToggleRecording);

    let (text, colour) = match view.window.recording {
        None => (canvas.translate(words::RECORD).to_owned(), palette::INK),
        Some(elapsed) => {
            let clock = format!("{}:{:02}", elapsed.as_secs() / 60, elapsed.as_secs() % 60);
            (words::STOP.with(canvas.lang, clock), palette::BACKGROUND)
        }
    };
    let content_width = RECORD_MARK_ROOM + canvas.text_width(button::TEXT, &text);
    let start = area.centre() - Vec2::X * content_width / 2.0;
    let mark = start + Vec2::X * RECORD_MARK_RADIUS;
    if view.window.recording.is_some() {
        let is_lit = canvas.pointing(area) != Pointing::Away;
        let rim = if is_lit { palette::INK } else { palette::RED };
        canvas.rimmed_rect(area, button::RADIUS, rim, palette::RED);
        canvas.mark(mark, Vec2::splat(2.0 * RECORD_MARK_RADIUS), colour);
    } else {
        canvas.disc(mark, RECORD_MARK_RADIUS, palette::RED);
    }
    canvas.text(
        start + Vec2::X * RECORD_MARK_ROOM,
        Align::Left,
        button::TEXT.in_colour(colour),
        &text,
    );
}

/// The program's name and the six views. Where room is short, the name goes, and then the views
/// show their squares in place of words.
pub fn draw_views(canvas: &mut Canvas, mut row: Area, view: &View) {
    let rates = rate_choices(view);
    let rates_width: f32 = rates.iter().map(|rate| button::width_for(canvas, &rate.text)).sum();
    let names = words::VIEWS.map(|name| canvas.translate(name));
    let names_width: f32 = names.iter().map(|name| button::width_for(canvas, name)).sum();
    let spare_width = row.width() - rates_width - names_width - GAP;

    let name_style = Style::large(palette::INK);
    let has_room = spare_width >= canvas.text_width(name_style, PROGRAM_NAME) + MARGIN;
    // A page has the name above the picture.
    if has_room && !view.window.is_page {
        canvas.write_left(&mut row, name_style, PROGRAM_NAME, MARGIN);
    }
    if setting_text::applies(Setting::Preset, view) {
        let names = if spare_width >= 0.0 { Some(names) } else { None };
        draw_squares_choice(canvas, &mut row, view, names);
    }
    if !rates.is_empty() {
        button::draw_choices(canvas, &mut row, &rates, button::PADDING);
    }
}

fn draw_squares_choice(canvas: &mut Canvas, row: &mut Area, view: &View, names: Option<[&str; 3]>) {
    let mut segments = Vec::new();
    for squares in 0..VIEWS {
        let width = match names {
            Some(names) => button::width_for(canvas, names[usize::from(squares)]),
            None => ICON_ROOM * icons(squares).len() as f32 + 2.0 * button::PADDING,
        };
        let is_chosen = squares == squares_in_force(view);
        segments.push(Segment { width, is_chosen, command: choose(squares, is_slow(view)) });
    }

    for (squares, area) in (0..VIEWS).zip(button::draw_segments(canvas, row, segments)) {
        let mut inside = area.inset(button::PADDING, 0.0);
        if let Some(names) = names {
            let name = names[usize::from(squares)];
            rich_text::write_names(canvas, inside.left_middle(), button::TEXT, name);
            continue;
        }
        for icon in icons(squares) {
            icon.draw(canvas, inside.cut_left(ICON_ROOM).centre());
        }
    }
}

/// The article's two rates, and the one in force if it is neither.
fn rate_choices(view: &View) -> Vec<Choice> {
    if !setting_text::applies(Setting::SyncHz, view) {
        return Vec::new();
    }
    let in_force = view.settings.sync_hz;
    let mut rates_hz = vec![Preset::numbered(1).sync_hz, slow_rate_hz()];
    if !rates_hz.contains(&in_force) {
        rates_hz.push(in_force);
    }
    let to_choice = |sync_hz: u8| Choice {
        text: format!("{sync_hz} Hz"),
        is_chosen: sync_hz == in_force,
        command: Command::Set(Change::SyncHz(sync_hz)),
    };
    rates_hz.into_iter().map(to_choice).collect()
}

/// Which of the three views is on show, from 0.
fn squares_in_force(view: &View) -> u8 {
    (view.settings.preset - 1) % VIEWS
}

fn slow_rate_hz() -> u8 {
    Preset::numbered(1 + VIEWS).sync_hz
}

fn is_slow(view: &View) -> bool {
    view.settings.sync_hz == slow_rate_hz()
}

fn choose(squares: u8, is_slow: bool) -> Command {
    let first_preset = if is_slow { 1 + VIEWS } else { 1 };
    Command::Set(Change::Preset(first_preset + squares))
}

fn icons(squares: u8) -> Vec<Icon> {
    let preset = Preset::numbered(1 + squares);
    let mut icons = vec![Icon::Green];
    if preset.shows_server {
        icons.push(Icon::Red);
    }
    if preset.shows_client {
        icons.push(Icon::Blue);
    }
    icons
}
