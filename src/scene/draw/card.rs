//! A box with a heading.

use super::canvas::Canvas;
use super::style::NOTE;
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::{CONTROL_HEIGHT, GAP, PADDING};
use crate::scene::palette;

/// The height of a card whose body is this high.
pub fn height_for(body_height: f32) -> f32 {
    CONTROL_HEIGHT + GAP + body_height
}

/// Returns the room that is left in it. A card is not filled: without a graphics card, that would
/// cost as much as an empty frame.
pub fn draw(canvas: &mut Canvas, area: Area, heading: &str) -> Area {
    canvas.border(area);
    let mut body = area;
    let heading_row = body.cut_top(CONTROL_HEIGHT);
    canvas.horizontal_rule(area, heading_row.max.y, palette::RULE);
    canvas.write(heading_row.inset(PADDING, 0.0), NOTE, heading);
    body.inset(PADDING, GAP / 2.0)
}
