//! A small copy of each square, with what it shows.

use glam::Vec2;

use crate::lab::settings::Setting;
use crate::scene::draw::{Canvas, NOTE, Style};
use crate::scene::field::squares::{Square, Squares};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::MARGIN;
use crate::scene::hud::setting_text;
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;

const ICON_WIDTH: f32 = 11.0;
/// An icon, with red's frame and a little room after it.
const ICON_ROOM: f32 = 20.0;

/// The fullest legend that fits in `row`, aligned as `style` is. Returns false if none does.
pub fn draw(canvas: &mut Canvas, row: Area, style: Style, view: &View) -> bool {
    let lang = canvas.lang;
    let technique = words::of_mode(view.mode(), view.shows_prediction()).text(lang);
    // Where there are controls, the line above the modes says what blue does.
    // Two screens may differ in it.
    let tells_technique = !view.has_controls()
        && view.pairing.is_none()
        && setting_text::applies(Setting::Mode, view);
    let in_full = words::BLUE_IS_AND_DOES.with(lang, technique);

    let mut draw_with = |blue_text: &str| {
        let mut entries = vec![
            (
                view.shows_green() || view.pairing.is_some(),
                palette::GREEN,
                words::GREEN_IS.text(lang),
            ),
            (view.shows_red() || view.pairing.is_some(), palette::RED, words::RED_IS.text(lang)),
            (view.shows_blue(), palette::BLUE, blue_text),
        ];
        entries.retain(|&(is_shown, ..)| is_shown);
        let widths = entries.iter().map(|(.., text)| entry_width(canvas, text));
        let width = widths.sum::<f32>() - MARGIN;
        if width > row.width() {
            return false;
        }
        let mut pen = style.point_in(row) - Vec2::X * width * style.align;
        for (_, colour, text) in entries {
            let icon = Square {
                centre: pen + Vec2::X * ICON_WIDTH * 0.65,
                width: ICON_WIDTH,
                facing: None,
            };
            let icon_if = |own| if colour == own { Some(icon) } else { None };
            Squares {
                green: icon_if(palette::GREEN),
                red: icon_if(palette::RED),
                blue: icon_if(palette::BLUE),
            }
            .draw(canvas);
            canvas.text(pen + Vec2::X * ICON_ROOM, NOTE.with_colours(), text);
            pen.x += entry_width(canvas, text);
        }
        true
    };
    (tells_technique && draw_with(&in_full)) || draw_with(words::BLUE_IS.text(lang))
}

fn entry_width(canvas: &Canvas, text: &str) -> f32 {
    ICON_ROOM + canvas.text_width(NOTE, text) + MARGIN
}
