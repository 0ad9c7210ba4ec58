//! The list of keys. Each row can be clicked in place of its key.

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::controls::{Control, key};
use super::hud::draw_card;
use super::words::{self, Phrase};
use super::{Area, ShownIn, palette};
use crate::lab::settings::Setting;

const COLUMNS: usize = 3;

pub fn keys(shown_in: ShownIn) -> Vec<(char, Phrase)> {
    let own: &[&[_]] = match shown_in {
        ShownIn::Lab { lesson: Some(_), .. } => {
            &[&words::TOUR_KEYS, &words::PACE_KEYS, &words::PLAYER_KEYS]
        }
        ShownIn::Lab { is_driven: true, .. } => {
            &[&words::PLAYER_KEYS, &words::SAVING_KEYS, &words::PACE_KEYS]
        }
        ShownIn::Lab { .. } => &[&words::PACE_KEYS, &words::REPLAY_KEYS],
        _ => &[&[(key::ENTER, words::TAKE_TOUR)], &words::PLAYER_KEYS, &words::SAVING_KEYS],
    };
    let settings = Setting::all()
        .filter_map(|setting| Some((setting.spec().key?, words::of_setting(setting))));
    own.concat()
        .into_iter()
        .chain(words::PRESET_KEYS)
        .chain(settings)
        .chain(words::WINDOW_KEYS)
        .collect()
}

pub fn draw(canvas: &mut Canvas, area: Area, shown_in: ShownIn) {
    let (_, mut body) = draw_card(canvas, area, words::KEYS);
    canvas.write_left(
        &mut body.cut_bottom(28.0),
        Style(BODY, palette::MUTED),
        canvas.word(words::KEYS_HINT),
        0.0,
    );
    let keys = keys(shown_in);
    let (column_width, rows) = (body.size().x / COLUMNS as f32, keys.len().div_ceil(COLUMNS));
    let row_height = (body.size().y / rows as f32).min(36.0);
    for keys in keys.chunks(rows) {
        let mut column = body.cut_left(column_width);
        for &(key, meaning) in keys {
            let mut row = column.cut_top(row_height);
            canvas.control(row, Control::Key(key));
            let cap = row.cut_left(46.0).inset(0.0, row_height / 2.0 - 10.0);
            canvas.button(cap, Control::Key(key));
            canvas.text(cap.centre(), Align::Centre, Style(SMALL, palette::INK), &key::name(key));
            row.cut_left(10.0);
            canvas.write_left(&mut row, Style(BODY, palette::MUTED), canvas.word(meaning), 0.0);
        }
    }
}
