//! An explanation of what is under the pointer. It is drawn last, over whatever is there.

use super::button::RADIUS;
use super::canvas::Canvas;
use super::rich_text;
use super::style::Style;
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, LINE_HEIGHT, PADDING};
use crate::scene::palette;
use crate::scene::text::words::Phrase;

const TEXT: Style = Style::body(palette::INK);
const WIDTH: f32 = 340.0;

#[derive(Clone, Copy)]
pub struct Tooltip {
    /// What it explains.
    pub subject: Area,
    pub text: Phrase,
}

impl Tooltip {
    pub fn draw(self, canvas: &mut Canvas) {
        let lines = canvas.wrap(TEXT, canvas.translate(self.text), WIDTH - 2.0 * PADDING);
        let area = self.area(canvas, lines.len());
        canvas.erase_text(area);
        canvas.rimmed_rect(area, RADIUS, palette::FAINT, palette::BACKGROUND);

        let mut body = area.inset(PADDING, GAP);
        for line in &lines {
            rich_text::write_sentence(canvas, body.cut_top(LINE_HEIGHT).left_middle(), TEXT, line);
        }
    }

    /// Below its subject if there is room, and otherwise above it.
    fn area(self, canvas: &Canvas, lines: usize) -> Area {
        let height = LINE_HEIGHT * lines as f32 + 2.0 * GAP;
        let fits_below = self.subject.max.y + height < canvas.size.y;
        let top = if fits_below { self.subject.max.y } else { self.subject.min.y - height };
        let area = Area::new(self.subject.min.x, top, WIDTH, height);
        area.kept_within(canvas.whole_area().inset(GAP, 0.0))
    }
}
