//! The last key's input lag, as a bar of its measured parts.

use glam::Vec2;

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::{Area, Colour, View, palette, words};
use crate::measure::LAG_PARTS;

/// The client's parts are green and blue, the link's amber and the server's red and grey.
const COLOURS: [Colour; LAG_PARTS.len()] = [
    palette::LOCAL,
    palette::NOTICE,
    palette::SERVER,
    palette::FAINT,
    palette::NOTICE,
    palette::CLIENT,
];

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area, palette::RULE);
    let mut key = area.inset(8.0, 4.0);
    let mut bar = key.cut_top(26.0);
    let Some(parts) = view.meters.input_lag[view.mode()].last_parts_ms else {
        return canvas.write_left(
            &mut area.inset(8.0, 0.0),
            Style(BODY, palette::MUTED),
            canvas.word(words::NO_LAG_YET),
            0.0,
        );
    };
    let whole: f64 = parts.iter().sum();
    let title = format!("{} {whole:3.0} ms", canvas.word(words::INPUT_LAG));
    canvas.write_left(&mut bar, Style(BODY, palette::INK), &title, 12.0);

    // A short lag gets a short bar, so that two can be compared.
    let points_per_ms = bar.size().x / (whole as f32 / 100.0).ceil().max(2.0) / 100.0;
    let (mut bar, mut sum) = (bar.inset(0.0, 4.0), 0.0f64);
    for ((ms, colour), name) in parts.into_iter().zip(COLOURS).zip(words::LAG_PARTS) {
        // Rounding the running sum keeps the whole numbers adding up.
        let rounded = (sum + ms).round() - sum.round();
        sum += ms;
        let part = bar.cut_left(ms as f32 * points_per_ms);
        if part.size().x > 2.0 {
            canvas.block(part.inset(0.5, 0.0), colour);
        }
        if part.size().x > 26.0 {
            canvas.text(
                part.centre(),
                Align::Centre,
                Style(
                    SMALL,
                    if colour == palette::FAINT { palette::INK } else { palette::BACKGROUND },
                ),
                &rounded.to_string(),
            );
        }
        canvas.mark(key.cut_left(12.0).centre(), Vec2::splat(8.0), colour);
        canvas.write_left(
            &mut key,
            Style(SMALL, palette::MUTED),
            &format!("{} {rounded}", canvas.word(name)),
            9.0,
        );
    }
}
