//! The lines below the picture: the arrows, what to try next, and what the colours mean.

use glam::{Vec2, vec2};

use super::canvas::{BODY, CAPTION, Canvas, SMALL, Style};
use super::controls::key;
use super::squares::{Sprite, Trio};
use super::words::{self, Phrase};
use super::{Area, ShownIn, View, palette};
use crate::client::Mode;
use crate::net::link::Conditions;
use crate::world::{Arrows, Movement};

const PITCH: f32 = 21.0;

pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View, is_one_view: bool) {
    let keys = [
        (Arrows::UP, 0.0, -0.5),
        (Arrows::LEFT, -1.0, 0.5),
        (Arrows::DOWN, 0.0, 0.5),
        (Arrows::RIGHT, 1.0, 0.5),
    ];
    draw_arrows(canvas, area.cut_left(3.0 * PITCH).centre() + Vec2::Y, keys, view);
    area.cut_left(14.0);
    let mut area = area.inset(0.0, 3.0);
    if view.settings.clean {
        return;
    }
    if let ShownIn::Lab { is_paused, lesson: Some(_), .. } = view.shown_in {
        let pause = if is_paused { words::RESUME } else { words::PAUSE };
        let buttons = [
            (key::ENTER, words::NEXT),
            (key::BACKSPACE, words::BACK),
            (key::PAUSE, pause),
            (key::FASTER, words::FASTER),
            (key::SLOWER, words::SLOWER),
        ];
        let mut row = area.cut_top(24.0);
        buttons
            .into_iter()
            .for_each(|(key, meaning)| canvas.key_button(&mut row, key, canvas.word(meaning)));
        suggestion(view).inspect(|&phrase| {
            canvas.write_left(&mut row, Style(BODY, palette::NOTICE), canvas.word(phrase), 0.0)
        });
    } else if let Some(phrase) = suggestion(view) {
        let name = view.watched_other().map(|id| id.to_string()).unwrap_or_default();
        canvas.write_left(
            &mut area.cut_top(24.0),
            Style(CAPTION, palette::NOTICE),
            &phrase.with(canvas.lang, name),
            0.0,
        );
    }
    draw_key(canvas, area, view, is_one_view);
}

/// In one row, for a strip.
pub fn draw_arrows_in_row(canvas: &mut Canvas, row: &mut Area, view: &View) {
    let keys = [
        (Arrows::LEFT, -1.5, 0.0),
        (Arrows::UP, -0.5, 0.0),
        (Arrows::DOWN, 0.5, 0.0),
        (Arrows::RIGHT, 1.5, 0.0),
    ];
    draw_arrows(canvas, row.cut_right(4.0 * PITCH).centre(), keys, view);
    row.cut_right(10.0);
}

fn draw_arrows(canvas: &mut Canvas, middle: Vec2, keys: [(Arrows, f32, f32); 4], view: &View) {
    let pressed = view.client.session().map_or(Arrows::NONE, |session| session.own.arrows);
    for (arrow, column, row) in keys {
        let centre = middle + vec2(column, row) * PITCH;
        let (cap, ink) = if pressed.has(arrow) {
            (palette::INK, palette::BACKGROUND)
        } else {
            (palette::RULE, palette::MUTED)
        };
        canvas.mark(centre, Vec2::splat(PITCH - 2.0), cap);
        canvas.pointer(centre, arrow.direction(), 5.0, ink);
    }
}

/// It follows from the settings alone, so it is right in whatever order they are tried.
fn suggestion(view: &View) -> Option<Phrase> {
    let (settings, has_moved) = (view.settings, view.meters.has_moved());
    Some(match view.shown_in {
        ShownIn::Lab { lesson: Some(_), is_driven, .. } => {
            if is_driven {
                words::TRY_AGAIN
            } else {
                words::TRY_TAKING_OVER
            }
        }
        ShownIn::Lab { is_driven: true, .. } if !has_moved => words::TRY_ARROWS,
        ShownIn::Lab { .. } | ShownIn::Clip { .. } => return None,
        ShownIn::Live if view.client.session().is_none() => return None,
        ShownIn::Live if view.watched_other().is_some() => words::TRY_TAB,
        ShownIn::Live if settings.movement == Movement::Car => words::TRY_DRIVING,
        ShownIn::Live if !has_moved && view.window.may_cover_another => words::TRY_DRAGGING,
        ShownIn::Live if !has_moved => words::TRY_ARROWS,
        ShownIn::Live
            if settings.conditions() == Conditions::default() && view.scenario.trace.is_none() =>
        {
            words::TRY_LINK
        }
        ShownIn::Live
            if settings.jitter < 5.0
                && settings.mode == Mode::Lerp
                && view.scenario.trace.is_none() =>
        {
            words::TRY_LINK_AGAIN
        }
        ShownIn::Live if settings.mode == Mode::Lerp => words::TRY_BUFFER,
        ShownIn::Live if settings.mode != Mode::Predict => words::TRY_PREDICT,
        ShownIn::Live => words::TRY_TOUR,
    })
}

/// A small copy of each square, with what it shows. Blue's says what the mode does.
fn draw_key(canvas: &mut Canvas, mut row: Area, view: &View, is_one_view: bool) {
    let (lang, preset) = (canvas.lang, view.settings.preset());
    let does = if is_one_view {
        words::of_mode(view.mode(), view.watched_other().is_none())
    } else {
        words::EACH_ITS_OWN_WAY
    };
    let entries = [
        (view.shows_green(), words::GREEN_IS.text(lang).to_owned(), palette::LOCAL),
        (preset.shows_server, words::RED_IS.text(lang).to_owned(), palette::SERVER),
        (preset.shows_client, words::BLUE_IS.with(lang, does.text(lang)), palette::CLIENT),
    ];
    for (_, text, colour) in entries.into_iter().filter(|entry| entry.0) {
        let sprite = |own| {
            (colour == own).then_some(Sprite {
                centre: row.left_middle() + Vec2::X * 7.0,
                width: 11.0,
                facing: None,
            })
        };
        Trio {
            green: sprite(palette::LOCAL),
            red: sprite(palette::SERVER),
            blue: sprite(palette::CLIENT),
        }
        .draw(canvas);
        row.cut_left(19.0);
        canvas.write_left(&mut row, Style(SMALL + 1.0, palette::MUTED), &text, 12.0);
    }
}
