//! A small copy of each square, with what it shows.

use glam::Vec2;

use crate::lab::settings::Setting;
use crate::scene::draw::{Canvas, Style, rich_text};
use crate::scene::field::squares::{Square, Squares};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::MARGIN;
use crate::scene::hud::setting_text;
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;

const TEXT: Style = Style::small(palette::MUTED);
const ICON_WIDTH: f32 = 11.0;
/// An icon, with red's frame and a little room after it.
pub const ICON_ROOM: f32 = 20.0;

#[derive(Clone, Copy)]
pub enum Icon {
    Green,
    Red,
    Blue,
}

impl Icon {
    pub fn draw(self, canvas: &mut Canvas, centre: Vec2) {
        let square = Some(Square { centre, width: ICON_WIDTH, facing: None });
        let none = Squares::default();
        let squares = match self {
            Self::Green => Squares { green: square, ..none },
            Self::Red => Squares { red: square, ..none },
            Self::Blue => Squares { blue: square, ..none },
        };
        squares.draw(canvas);
    }
}

pub struct Legend {
    entries: Vec<(Icon, String)>,
}

impl Legend {
    /// The fullest legend that fits in `max_width`, if any does.
    pub fn that_fits(canvas: &Canvas, view: &View, max_width: f32) -> Option<Self> {
        let lang = canvas.lang;
        let mut blue_texts = vec![words::BLUE_IS.text(lang).to_owned()];
        // Where there are controls, the line above the modes says this.
        if !view.has_controls() && setting_text::applies(Setting::Mode, view) {
            let technique = words::of_mode(view.mode(), view.watches_self()).text(lang);
            blue_texts.insert(0, words::BLUE_IS_AND_DOES.with(lang, technique));
        }
        let mut legends = blue_texts.into_iter().map(|blue_text| Self::new(view, blue_text));
        legends.find(|legend| legend.width(canvas) <= max_width)
    }

    fn new(view: &View, blue_text: String) -> Self {
        let lang = view.settings.lang;
        let mut entries = Vec::new();
        if view.shows_green() {
            entries.push((Icon::Green, words::GREEN_IS.text(lang).to_owned()));
        }
        if view.shows_red() {
            entries.push((Icon::Red, words::RED_IS.text(lang).to_owned()));
        }
        if view.shows_blue() {
            entries.push((Icon::Blue, blue_text));
        }
        Self { entries }
    }

    pub fn width(&self, canvas: &Canvas) -> f32 {
        let widths = self.entries.iter().map(|(_, text)| entry_width(canvas, text));
        widths.sum::<f32>() - MARGIN
    }

    /// From the left of `row`.
    pub fn draw(&self, canvas: &mut Canvas, mut row: Area) {
        for (icon, text) in &self.entries {
            let start = row.cut_left(entry_width(canvas, text)).left_middle();
            icon.draw(canvas, start + Vec2::X * ICON_WIDTH * 0.65);
            rich_text::write_sentence(canvas, start + Vec2::X * ICON_ROOM, TEXT, text);
        }
    }
}

fn entry_width(canvas: &Canvas, text: &str) -> f32 {
    ICON_ROOM + canvas.text_width(TEXT, text) + MARGIN
}
