//! The lines below the picture: the arrow keys, what to try next, and what the colours mean.

use glam::Vec2;

use super::arrow_keys;
use super::suggestion::suggestion;
use crate::scene::draw::widgets::draw_key_button;
use crate::scene::draw::{Canvas, Style};
use crate::scene::field::squares::{Square, Squares};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::StageKind;
use crate::scene::text::words;
use crate::scene::view::{ShownIn, View};
use crate::scene::{key, palette};

const TOP_ROW_HEIGHT: f32 = 24.0;
const LEGEND_TEXT: Style = Style { size: 13.0, colour: palette::MUTED };
const LEGEND_SQUARE_WIDTH: f32 = 11.0;
const LEGEND_SQUARE_ROOM: f32 = 19.0;
const LEGEND_GAP: f32 = 12.0;

pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View, kind: StageKind) {
    arrow_keys::draw_in_footer(canvas, &mut area, view);
    if view.settings.clean {
        return;
    }
    let mut area = area.inset(0.0, 3.0);
    if let ShownIn::Lab { is_tour: true, .. } = view.shown_in {
        draw_tour_row(canvas, area.cut_top(TOP_ROW_HEIGHT), view);
    } else if let Some(phrase) = suggestion(view) {
        let watched = view.watched_other().map(|id| id.to_string()).unwrap_or_default();
        let text = phrase.with(canvas.lang, watched);
        canvas.write(area.cut_top(TOP_ROW_HEIGHT), Style::caption(palette::NOTICE), &text);
    }
    draw_legend(canvas, area, view, kind);
}

/// The tour's buttons from right to left, and a suggestion in the room that they leave.
fn draw_tour_row(canvas: &mut Canvas, mut row: Area, view: &View) {
    let is_paused = matches!(view.shown_in, ShownIn::Lab { is_paused: true, .. });
    let buttons = [
        (key::ENTER, words::NEXT),
        (key::BACKSPACE, words::BACK),
        (key::PAUSE, if is_paused { words::RESUME } else { words::PAUSE }),
        (key::FASTER, words::FASTER),
        (key::SLOWER, words::SLOWER),
    ];
    for (key, meaning) in buttons {
        draw_key_button(canvas, &mut row, key, canvas.translate(meaning));
    }
    if let Some(phrase) = suggestion(view) {
        canvas.write(row, Style::body(palette::NOTICE), canvas.translate(phrase));
    }
}

/// A small copy of each square, with what it shows. Blue's says what the mode does.
fn draw_legend(canvas: &mut Canvas, mut row: Area, view: &View, kind: StageKind) {
    let lang = canvas.lang;
    if view.shows_green() {
        let icon = Squares { green: Some(legend_square(row)), ..Squares::default() };
        draw_legend_entry(canvas, &mut row, icon, words::GREEN_IS.text(lang));
    }
    if view.shows_red() {
        let icon = Squares { red: Some(legend_square(row)), ..Squares::default() };
        draw_legend_entry(canvas, &mut row, icon, words::RED_IS.text(lang));
    }
    if view.shows_blue() {
        let technique = match kind {
            StageKind::OneField => words::of_mode(view.mode(), view.watches_self()),
            StageKind::Cells => words::EACH_ITS_OWN_WAY,
        };
        let icon = Squares { blue: Some(legend_square(row)), ..Squares::default() };
        draw_legend_entry(canvas, &mut row, icon, &words::BLUE_IS.with(lang, technique.text(lang)));
    }
}

/// A square at the left of `row`.
fn legend_square(row: Area) -> Square {
    Square { centre: row.left_middle() + Vec2::X * 7.0, width: LEGEND_SQUARE_WIDTH, facing: None }
}

fn draw_legend_entry(canvas: &mut Canvas, row: &mut Area, icon: Squares, text: &str) {
    icon.draw(canvas);
    row.cut_left(LEGEND_SQUARE_ROOM);
    canvas.write_left(row, LEGEND_TEXT, text, LEGEND_GAP);
}
