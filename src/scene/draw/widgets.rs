//! Buttons, cards and tooltips.

use glam::vec2;

use super::canvas::Canvas;
use super::controls::Control;
use super::style::{Align, Style};
use crate::scene::geometry::Area;
use crate::scene::text::words::Phrase;
use crate::scene::{key, palette};

pub const BUTTON_TEXT: Style = Style::small(palette::INK);
pub const BUTTON_HEIGHT: f32 = 20.0;
const BUTTON_PADDING: f32 = 7.0;
const BUTTON_GAP: f32 = 6.0;

/// A rectangle that can be clicked, and lights up under the pointer.
pub fn draw_button(canvas: &mut Canvas, area: Area, control: Control) {
    let colour = if canvas.is_hovered(area) { palette::FAINT } else { palette::RULE };
    canvas.rect(area, colour);
    canvas.add_control(area, control);
}

/// A button that names a key and does what it does. It takes its room from the right of `row`.
pub fn draw_key_button(canvas: &mut Canvas, row: &mut Area, key: char, meaning: &str) {
    let text = format!("{} {meaning}", key::name(key));
    let slot = row.cut_right(canvas.text_width(BUTTON_TEXT, &text) + 2.0 * BUTTON_PADDING);
    row.cut_right(BUTTON_GAP);

    let button = Area::around(slot.centre(), vec2(slot.width(), BUTTON_HEIGHT));
    draw_button(canvas, button, Control::Key(key));
    canvas.text(slot.centre(), Align::Centre, BUTTON_TEXT, &text);
}

/// A box with a title. The fields are the room that is left in it.
pub struct Card {
    /// The title's row, to the right of the title.
    pub heading: Area,
    pub body: Area,
}

impl Card {
    const HEADING_HEIGHT: f32 = 24.0;
    const PADDING_X: f32 = 8.0;
    const PADDING_Y: f32 = 4.0;

    /// The height of a card whose body is this high.
    pub fn height_for(body_height: f32) -> f32 {
        Self::HEADING_HEIGHT + 2.0 * Self::PADDING_Y + body_height
    }

    /// A card is not filled: without a graphics card, that would cost as much as an empty frame.
    pub fn draw(canvas: &mut Canvas, area: Area, title: Phrase) -> Self {
        let mut body = area;
        let heading = body.cut_top(Self::HEADING_HEIGHT);
        let underline = Area { min: vec2(heading.min.x, heading.max.y), max: heading.max };
        canvas.rect(underline, palette::RULE);
        canvas.border(area);

        let mut heading = heading.inset(Self::PADDING_X, 0.0);
        let style = Style::small(palette::MUTED);
        canvas.write_left(&mut heading, style, canvas.translate(title), Self::PADDING_X);
        Self { heading, body: body.inset(Self::PADDING_X, Self::PADDING_Y) }
    }

    /// A key's button at the right of the heading, nearer to the border than text would be.
    pub fn draw_key_button(&mut self, canvas: &mut Canvas, key: char, meaning: Phrase) {
        self.heading.max.x += 6.0;
        draw_key_button(canvas, &mut self.heading, key, canvas.translate(meaning));
    }
}

/// An explanation of the row under the pointer. It is drawn last, over whatever is there.
#[derive(Clone, Copy)]
pub struct Tooltip {
    pub row: Area,
    pub text: Phrase,
}

impl Tooltip {
    const TEXT: Style = Style::body(palette::INK);
    const WIDTH: f32 = 330.0;
    const LINE_HEIGHT: f32 = 20.0;
    const PADDING_X: f32 = 10.0;
    const PADDING_Y: f32 = 7.0;
    /// The least distance from the sides of the picture.
    const MARGIN: f32 = 4.0;

    pub fn draw(self, canvas: &mut Canvas) {
        let text_width = Self::WIDTH - 2.0 * Self::PADDING_X;
        let lines = canvas.wrap(Self::TEXT, canvas.translate(self.text), text_width);
        let area = self.area(canvas, lines.len());
        canvas.cover(area, palette::RULE);

        let mut body = area.inset(Self::PADDING_X, Self::PADDING_Y);
        for line in &lines {
            canvas.write(body.cut_top(Self::LINE_HEIGHT), Self::TEXT, line);
        }
    }

    /// Below the row if there is room, and otherwise above it.
    fn area(self, canvas: &Canvas, lines: usize) -> Area {
        let height = Self::LINE_HEIGHT * lines as f32 + 2.0 * Self::PADDING_Y;
        let fits_below = self.row.max.y + height < canvas.size.y;
        let top = if fits_below { self.row.max.y } else { self.row.min.y - height };
        let area = Area::new(self.row.max.x - Self::WIDTH, top, Self::WIDTH, height);
        area.kept_within(canvas.whole_area().inset(Self::MARGIN, 0.0))
    }
}
