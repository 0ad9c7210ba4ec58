//! The measured figures. No setting is repeated here.

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::words::{self, Phrase};
use super::{Area, View, palette};
use crate::client::Timing;
use crate::measure::to_decimals;
use crate::smoothing::Seconds;

pub const CARD_HEADING: f32 = 26.0;
pub const CARD_PADDING: f32 = 6.0;
const UNIT_WIDTH: f32 = 30.0;
const ROOMIEST_ROW: f32 = 26.0;

/// A dash for what has not been measured.
pub fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("–".to_owned(), |value| format!("{:.decimals$}", to_decimals(value, decimals)))
}

/// Draws a box with a heading. Returns the rest of the heading's row, and the room below it.
pub fn draw_card(canvas: &mut Canvas, area: Area, title: Phrase) -> (Area, Area) {
    // Not filled: without a graphics card, that alone would cost as much as an empty frame.
    let mut body = area;
    let heading = body.cut_top(CARD_HEADING);
    canvas.block(Area { min: heading.min.with_y(heading.max.y), ..heading }, palette::RULE);
    canvas.border(area, palette::RULE);
    let mut heading = heading.inset(12.0, 0.0);
    canvas.write_left(&mut heading, Style(SMALL, palette::MUTED), canvas.word(title), 8.0);
    (heading, body.inset(12.0, CARD_PADDING))
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let (mut heading, mut body) = draw_card(canvas, area, words::MEASURED);
    let is_guessing = view.client.session().is_some_and(|session| {
        session
            .entities
            .others()
            .map(|other| other.1)
            .chain([session.entities.me()])
            .any(|entity| entity.shown.guessing)
    });
    if is_guessing {
        canvas.write_right(
            &mut heading,
            Style(SMALL, palette::NOTICE),
            canvas.word(words::GUESSING),
            0.0,
        );
    }
    let rows = rows(view);
    let height = (body.size().y / rows.len() as f32).min(ROOMIEST_ROW);
    for (name, value, unit) in rows {
        let mut row = body.cut_top(height);
        canvas.text(
            row.cut_right(UNIT_WIDTH - 5.0).left_middle(),
            Align::Left,
            Style(SMALL, palette::MUTED),
            unit,
        );
        row.cut_right(5.0);
        canvas.write_right(&mut row, Style(BODY, palette::INK), &value, 4.0);
        canvas.write_left(&mut row, Style(BODY, palette::MUTED), canvas.word(name), 0.0);
    }
}

fn rows(view: &View) -> [(Phrase, String, &'static str); 12] {
    let (session, now) = (view.client.session(), Seconds::from(view.client.now()));
    let (link, mode) = (&view.meters.link, view.settings.mode);
    let (score, sync_delay) = (view.history.scores[mode], link.sync_delay_ms.recent());
    let buffer = session
        .and_then(|session| session.entities.playback(mode))
        .filter(|_| mode.timing() != Timing::Newest);
    let [down, up] = link.traffic(now).map(|bytes| number(bytes, 0));
    [
        (words::SYNC_DELAY, number(link.sync_delay_ms.last(), 1), "ms"),
        (
            words::MEAN_AND_SPREAD,
            format!("{} ± {}", number(sync_delay.mean(), 1), number(sync_delay.spread(), 1)),
            "ms",
        ),
        (words::ROUND_TRIP, number(link.round_trip_ms.recent().mean(), 1), "ms"),
        (words::LOSS, number(link.recent_loss(now).map(|share| share * 100.0), 1), "%"),
        (words::BEHIND, number(score.delay_ms, 0), "ms"),
        (words::INPUT_LAG, number(view.meters.input_lag[mode].ms.last(), 0), "ms"),
        (words::WOBBLE, number(score.wobble_pct, 1), "%"),
        (
            words::BLEND,
            number(session.and_then(|session| session.entities.me().shown.blend).map(f64::from), 2),
            "",
        ),
        (
            words::BUFFER_DEPTH,
            number(buffer.map(|buffer| (buffer.newest - buffer.time).ms()), 0),
            "ms",
        ),
        (words::CLOCK_RATE, number(buffer.map(|buffer| buffer.rate), 3), ""),
        (words::TRAFFIC, format!("{down} / {up}"), "B/s"),
        (words::FRAME_RATE, number(view.meters.frames_per_second(), 0), "fps"),
    ]
}
