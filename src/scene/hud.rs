//! The measured figures. No setting is repeated here.

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::words::{self, Phrase};
use super::{Area, View, palette};
use crate::smoothing::Seconds;

pub const CARD_HEADING: f32 = 26.0;
pub const CARD_PADDING: f32 = 6.0;
const UNIT_WIDTH: f32 = 30.0;
const ROOMIEST_ROW: f32 = 26.0;

/// A dash for what has not been measured.
pub fn number(value: Option<f64>, decimals: usize) -> String {
    let precision = 10f64.powi(decimals as i32);
    // Adding zero keeps a small negative value from showing as -0.
    value.map_or("–".to_owned(), |value| {
        format!("{:.decimals$}", (value * precision).round() / precision + 0.0)
    })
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
        session.others.values().chain([&session.me]).any(|entity| entity.shown.guessing)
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
    let link = session.map(|session| &session.link);
    let motion = session.map(|session| &session.motion[view.settings.mode]);
    let buffer = session.and_then(|session| session.clocks.buffer_state(view.settings.mode));
    let sync_delay = link.map(|link| link.sync_delay_ms.recent()).unwrap_or_default();
    let percent = |share: Option<f64>| number(share.map(|share| share * 100.0), 1);
    let [down, up] =
        [link.map(|link| &link.bytes_down), link.map(|link| &link.bytes_up)].map(|bytes| {
            number(bytes.zip(link).and_then(|(bytes, link)| bytes.rate(link.start, now)), 0)
        });
    [
        (words::SYNC_DELAY, number(link.and_then(|link| link.sync_delay_ms.last()), 1), "ms"),
        (
            words::MEAN_AND_SPREAD,
            format!("{} ± {}", number(sync_delay.mean(), 1), number(sync_delay.spread(), 1)),
            "ms",
        ),
        (
            words::ROUND_TRIP,
            number(link.and_then(|link| link.round_trip_ms.recent().mean()), 1),
            "ms",
        ),
        (words::LOSS, percent(link.and_then(|link| link.recent_loss(now))), "%"),
        (
            words::BEHIND,
            number(motion.and_then(|motion| motion.behind_ms.recent().mean()), 0),
            "ms",
        ),
        (words::INPUT_LAG, number(motion.and_then(|motion| motion.input_lag_ms.last()), 0), "ms"),
        (words::WOBBLE, percent(motion.and_then(|motion| motion.wobble())), "%"),
        (
            words::BLEND,
            number(session.and_then(|session| session.me.shown.blend).map(f64::from), 2),
            "",
        ),
        (words::BUFFER_DEPTH, number(buffer.map(|buffer| buffer.depth.ms()), 0), "ms"),
        (words::CLOCK_RATE, number(buffer.map(|buffer| buffer.rate), 3), ""),
        (words::TRAFFIC, format!("{down} / {up}"), "B/s"),
        (words::FRAME_RATE, number(view.client.frames_per_second(), 0), "fps"),
    ]
}
