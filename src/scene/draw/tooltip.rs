//! An explanation of what is under the pointer. It is drawn last, over whatever is there.

use super::button::RADIUS;
use super::canvas::Canvas;
use super::style::{Align, Style};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, PADDING};
use crate::scene::palette;
use crate::scene::text::words::Phrase;

const TEXT: Style = Style::body(palette::INK).with_colours();
const WIDTH: f32 = 340.0;

#[derive(Clone, Copy)]
pub struct Tooltip {
    /// What it explains.
    pub subject: Area,
    pub text: Phrase,
}

impl Tooltip {
    /// Below its subject if there is room, and otherwise above it.
    pub fn draw(self, canvas: &mut Canvas) {
        let lines = canvas.wrap(TEXT, canvas.translate(self.text), WIDTH - 2.0 * PADDING);
        let height = TEXT.line_height() * lines.len() as f32 + 2.0 * GAP;
        let fits_below = self.subject.max.y + height < canvas.size.y;
        let top = if fits_below { self.subject.max.y } else { self.subject.min.y - height };
        let area = Area::new(self.subject.min.x, top, WIDTH, height)
            .kept_within(canvas.whole_area().inset(GAP, 0.0));

        canvas.erase_text(area);
        canvas.rimmed_rect(area, RADIUS, palette::FAINT, palette::BACKGROUND);
        canvas.write_lines(area.inset(PADDING, GAP), Align::Left, TEXT, &lines);
    }
}
