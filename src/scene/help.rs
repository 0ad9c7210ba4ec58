//! The list of keys.

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::hud::draw_card;
use super::{Area, Medium, palette, words};
use crate::scenario::SETTINGS;

pub fn draw(canvas: &mut Canvas, area: Area, medium: Medium) {
    let own: &[_] = if medium == Medium::Live { &words::LIVE_KEYS } else { &words::REPLAY_KEYS };
    let fixed = |keys: &[(words::Phrase, words::Phrase)]| {
        Vec::from_iter(keys.iter().map(|&(key, meaning)| (canvas.word(key).to_owned(), meaning)))
    };
    let settings = SETTINGS.iter().filter_map(|setting| {
        Some((setting.offer.key?.to_string(), words::of_setting(setting.name)))
    });
    let keys =
        [fixed(own), fixed(&words::PRESET_KEYS), settings.collect(), fixed(&words::WINDOW_KEYS)]
            .concat();
    let (_, mut body) = draw_card(canvas, area, words::KEYS);
    canvas.write_left(
        &mut body.cut_bottom(28.0),
        Style(SMALL, palette::MUTED),
        canvas.word(words::SHIFT_HINT),
        0.0,
    );

    let (column_width, rows) = (body.size().x / 2.0, keys.len().div_ceil(2));
    let row_height = (body.size().y / rows as f32).min(40.0);
    for keys in keys.chunks(rows) {
        let mut column = body.cut_left(column_width);
        for (key, meaning) in keys {
            let mut row = column.cut_top(row_height);
            let cap = row.cut_left(64.0).inset(0.0, row_height / 2.0 - 12.0);
            canvas.block(cap, palette::RULE);
            canvas.text(cap.centre(), Align::Centre, Style(BODY, palette::INK), key);
            row.cut_left(12.0);
            canvas.write_left(&mut row, Style(BODY, palette::MUTED), canvas.word(*meaning), 0.0);
        }
    }
}
