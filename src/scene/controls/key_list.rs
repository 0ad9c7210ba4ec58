//! The list of keys, under More. A click on a row does what its key does.

use super::more::MAX_ROW_HEIGHT;
use crate::lab::settings::Step;
use crate::scene::draw::{BODY, Canvas, button, rich_text};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::GAP;
use crate::scene::key;
use crate::scene::text::words::keys::{self, KeyHelp};
use crate::scene::view::{ShownIn, View};

const KEY_GAP: f32 = 3.0;
const MIN_ROW_HEIGHT: f32 = 20.0;
/// A page cannot save or quit, and leaves the other two to the browser.
const NOT_IN_A_PAGE: [char; 5] = [key::RECORD, key::CTRL_S, key::ESCAPE, key::TAB, key::F11];

/// The keys that matter in this kind of window, those that are special to it first.
fn for_window(view: &View) -> Vec<KeyHelp> {
    let groups: &[&[KeyHelp]] = match view.shown_in {
        _ if view.shares_keyboard() => &[&keys::TWO_PLAYERS, &keys::SAVING],
        ShownIn::Lab { is_tour: true, .. } => &[&keys::TOUR, &keys::PACE, &keys::PLAYER],
        ShownIn::Lab { is_driven: true, .. } => &[&keys::PLAYER, &keys::SAVING, &keys::PACE],
        ShownIn::Lab { .. } => &[&keys::PACE, &keys::REPLAY],
        _ => &[&keys::PLAYER, &keys::SAVING],
    };
    let mut list = groups.concat();
    if view.window.offers_tour && !view.is_tour() {
        list.push(keys::START_TOUR);
    }
    list.extend(keys::WINDOW);
    if view.window.is_page {
        list.retain(|(keys, _)| !NOT_IN_A_PAGE.contains(&keys[0]));
    }
    list
}

/// In a low window, the last rows are left out.
pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View) {
    let mut list = for_window(view);
    list.truncate((area.height() / MIN_ROW_HEIGHT) as usize);
    let row_height = (area.height() / list.len() as f32).min(MAX_ROW_HEIGHT);
    for (keys, meaning) in list {
        let mut row = area.cut_top(row_height);
        // A row of several keys has buttons of its own on the screen.
        if let &[key] = keys
            && let Some(command) = key::command(key, Step::Up)
        {
            button::draw_row(canvas, row, command);
        }
        for &key in keys.iter().rev() {
            let name = key::name(key);
            let slot = row.cut_right(rich_text::key_width(canvas, &name));
            rich_text::draw_key(canvas, slot.centre(), &name);
            row.cut_right(KEY_GAP);
        }
        row.cut_right(GAP - KEY_GAP);
        canvas.write(row, BODY, canvas.translate(meaning));
    }
}
