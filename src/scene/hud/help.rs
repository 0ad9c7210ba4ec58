//! The list of keys. Each row can be clicked in place of its key.

use crate::lab::settings::Setting;
use crate::scene::draw::widgets::{BUTTON_HEIGHT, BUTTON_TEXT, Card, draw_button};
use crate::scene::draw::{Align, Canvas, Control, Style};
use crate::scene::geometry::Area;
use crate::scene::text::words::keys::{self, KeyHelp};
use crate::scene::text::words::{self, Phrase};
use crate::scene::view::ShownIn;
use crate::scene::{key, palette};

const COLUMNS: usize = 3;
const HINT_HEIGHT: f32 = 28.0;
const MAX_ROW_HEIGHT: f32 = 36.0;
const KEY_WIDTH: f32 = 46.0;
const KEY_GAP: f32 = 10.0;
const TEXT: Style = Style::body(palette::MUTED);

/// Every key that works in this kind of window, those that are special to it first.
pub fn key_list(shown_in: ShownIn) -> Vec<KeyHelp> {
    let groups: &[&[KeyHelp]] = match shown_in {
        ShownIn::Lab { is_tour: true, .. } => &[&keys::TOUR, &keys::PACE, &keys::PLAYER],
        ShownIn::Lab { is_driven: true, .. } => &[&keys::PLAYER, &keys::SAVING, &keys::PACE],
        ShownIn::Lab { .. } => &[&keys::PACE, &keys::REPLAY],
        ShownIn::Live | ShownIn::Clip { .. } => {
            &[&[keys::START_TOUR], &keys::PLAYER, &keys::SAVING]
        }
    };
    let mut list = groups.concat();
    list.extend(keys::PRESET);
    for setting in Setting::all() {
        if let Some(key) = setting.spec().key {
            list.push((key, words::of_setting(setting)));
        }
    }
    list.extend(keys::WINDOW);
    list
}

pub fn draw(canvas: &mut Canvas, area: Area, shown_in: ShownIn) {
    let mut body = Card::draw(canvas, area.inset(0.0, 4.0), words::KEYS).body;
    canvas.write(body.cut_bottom(HINT_HEIGHT), TEXT, canvas.translate(words::KEYS_HINT));

    let list = key_list(shown_in);
    let rows = list.len().div_ceil(COLUMNS);
    let column_width = body.width() / COLUMNS as f32;
    let row_height = (body.height() / rows as f32).min(MAX_ROW_HEIGHT);
    for column_keys in list.chunks(rows) {
        let mut column = body.cut_left(column_width);
        for &(key, meaning) in column_keys {
            let margin = (row_height - BUTTON_HEIGHT) / 2.0;
            draw_row(canvas, column.cut_top(row_height), margin, key, meaning);
        }
    }
}

/// `margin` is the room above and below the key's button.
fn draw_row(canvas: &mut Canvas, mut row: Area, margin: f32, key: char, meaning: Phrase) {
    canvas.add_control(row, Control::Key(key));
    let button = row.cut_left(KEY_WIDTH).inset(0.0, margin);
    draw_button(canvas, button, Control::Key(key));
    canvas.text(button.centre(), Align::Centre, BUTTON_TEXT, &key::name(key));
    row.cut_left(KEY_GAP);
    canvas.write(row, TEXT, canvas.translate(meaning));
}
