//! An explanation of what is under the pointer. It is drawn last, over whatever is there.

use super::button::RADIUS;
use super::canvas::Canvas;
use super::style::{BODY, Style};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{GAP, PADDING};
use crate::scene::palette;
use crate::scene::text::words::Phrase;

const TEXT: Style = BODY.with_colours();
const WIDTH: f32 = 340.0;

/// Below the `subject` that it explains if there is room, and otherwise above it.
pub fn draw(canvas: &mut Canvas, subject: Area, text: Phrase) {
    let lines = canvas.wrap(TEXT, canvas.translate(text), WIDTH - 2.0 * PADDING);
    let height = TEXT.line_height() * lines.len() as f32 + 2.0 * GAP;
    let fits_below = subject.max.y + height < canvas.size.y;
    let top = if fits_below { subject.max.y } else { subject.min.y - height };
    let area = Area::new(subject.min.x, top, WIDTH, height)
        .kept_within(canvas.whole_area().inset(GAP, 0.0));

    canvas.erase_text(area);
    canvas.rimmed_rect(area, RADIUS, palette::FAINT, palette::BACKGROUND);
    canvas.write_lines(area.inset(PADDING, GAP), TEXT, &lines);
}
