//! The sidebar: the measured figures above, and the settings below.

use glam::vec2;

use super::canvas::{Align, BODY, Canvas, LARGE, SMALL, Style};
use super::figures::{self, Figure};
use super::layout::GAP;
use super::words::{self, Phrase};
use super::{Area, View, palette, panel};
use crate::lab::settings::Setting;

const CARD_HEADING: f32 = 24.0;
const CARD_PADDING: f32 = 4.0;
const UNIT_WIDTH: f32 = 26.0;
const ROW: f32 = 25.0;
const TIP_WIDTH: f32 = 330.0;

/// Draws a box with a heading. Returns the rest of the heading's row, and the room below it.
pub fn draw_card(canvas: &mut Canvas, area: Area, title: Phrase) -> (Area, Area) {
    // Not filled: without a graphics card, that alone would cost as much as an empty frame.
    let mut body = area;
    let heading = body.cut_top(CARD_HEADING);
    canvas.block(Area { min: heading.min.with_y(heading.max.y), ..heading }, palette::RULE);
    canvas.border(area, palette::RULE);
    let mut heading = heading.inset(8.0, 0.0);
    canvas.write_left(&mut heading, Style(SMALL, palette::MUTED), canvas.word(title), 8.0);
    (heading, body.inset(8.0, CARD_PADDING))
}

/// All the figures take the panel's room too. Returns the hovered one's row and its meaning.
pub fn draw(
    canvas: &mut Canvas,
    mut area: Area,
    view: &View,
    is_one_of_many: bool,
) -> Option<(Area, Phrase)> {
    let has_all = view.settings.details;
    let mut figures = figures::of(view);
    // Each lane or pane has its own figures of blue.
    figures.retain(|figure| {
        has_all || figure.is_main && (!is_one_of_many || figure.key == "sync_delay")
    });
    let height = CARD_HEADING + 2.0 * CARD_PADDING + ROW * if is_one_of_many { 1.0 } else { 5.0 };
    let card = if has_all { area } else { area.cut_top(height) };
    let (mut heading, mut body) = draw_card(canvas, card, words::MEASURED);
    if !has_all {
        area.cut_top(GAP);
        panel::draw(canvas, area, view);
    }
    if let Some(key) = Setting::Details.spec().key.filter(|_| view.is_in_window()) {
        heading.max.x += 6.0;
        canvas.key_button(
            &mut heading,
            key,
            canvas.word(if has_all { words::FEWER } else { words::MORE }),
        );
    }
    if view.client.session().is_some_and(|session| session.watched_entity().blue.shown.guessing)
        && !is_one_of_many
    {
        canvas.write_right(
            &mut heading,
            Style(SMALL, palette::NOTICE),
            canvas.word(words::GUESSING),
            0.0,
        );
    }
    let height = (body.size().y / figures.len() as f32).min(ROW + 6.0);
    let rows = figures.iter().map(|figure| (body.cut_top(height), figure));
    Vec::from_iter(rows.filter_map(|(row, figure)| {
        draw_figure(canvas, row, figure, if has_all { SMALL } else { BODY })
    }))
    .pop()
}

/// Returns its row and its meaning if it is hovered.
pub fn draw_figure(
    canvas: &mut Canvas,
    whole: Area,
    figure: &Figure,
    size: f32,
) -> Option<(Area, Phrase)> {
    let (mut row, is_hovered) = (whole, canvas.is_hovered(whole));
    canvas.text(
        row.cut_right(UNIT_WIDTH - 4.0).left_middle(),
        Align::Left,
        Style(SMALL, palette::MUTED),
        figure.unit,
    );
    row.cut_right(4.0);
    let colour = if figure.is_alarming { palette::NOTICE } else { palette::INK };
    canvas.write_right(
        &mut row,
        Style(if size == BODY { LARGE } else { BODY }, colour),
        &figure.value,
        4.0,
    );
    canvas.write_left(
        &mut row,
        Style(size, if is_hovered { palette::INK } else { palette::MUTED }),
        canvas.word(figure.name),
        0.0,
    );
    is_hovered.then_some((whole, figure.meaning))
}

/// Below the row that it explains, over whatever is there.
pub fn draw_tip(canvas: &mut Canvas, row: Area, meaning: Phrase) {
    let lines = canvas.wrapped(BODY, canvas.word(meaning), TIP_WIDTH - 20.0);
    let size = vec2(TIP_WIDTH, 20.0 * lines.len() as f32 + 14.0);
    let top = if row.max.y + size.y < canvas.size.y { row.max.y } else { row.min.y - size.y };
    let tip = Area::new(row.max.x - size.x, top, size.x, size.y).kept_within(Area::new(
        4.0,
        0.0,
        canvas.size.x - 8.0,
        canvas.size.y,
    ));
    canvas.cover(tip, palette::RULE);
    let mut body = tip.inset(10.0, 7.0);
    lines.into_iter().for_each(|line| {
        canvas.write_left(&mut body.cut_top(20.0), Style(BODY, palette::INK), line, 0.0)
    });
}
