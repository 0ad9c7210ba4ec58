//! The gap between the leading square and the trailing one, as a bracket with its time on it.

use glam::Vec2;

use super::squares::Squares;
use crate::measure::Figure;
use crate::scene::draw::Canvas;
use crate::scene::draw::labels::{ABOVE, LEFT, Label, Placer};
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;

/// In widths of a square. Squares that are nearer have not visibly parted.
const MIN_DISTANCE: f32 = 0.25;
/// A steeper gap has an upright bracket. It is less than 1, so that a diagonal does not flicker.
const MAX_LEVEL_SLOPE: f32 = 0.7;
const TICK_LENGTH: f32 = 5.0;
/// The bracket, and the room between it and its text.
const BRACKET_DEPTH: f32 = 8.0;

/// From green to blue. Red stands in for whichever of them is not on show.
pub fn draw(canvas: &mut Canvas, placer: &mut Placer, view: &View, squares: Squares) -> Option<()> {
    let has_green_parted = view.screen?.parting.is_some();
    // Green is then apart in space, and not in time.
    let green = if has_green_parted { None } else { squares.green };

    // The other screen's gap is from red.
    let behind = if view.pairing.is_some() { words::BEHIND_GREEN } else { words::BEHIND };
    let ([leader, follower], figure, phrase) = match (green, squares.red, squares.blue) {
        (Some(green), _, Some(blue)) => ([green, blue], Figure::Gap, behind),
        (Some(green), Some(red), None) => ([green, red], Figure::ServerLag, behind),
        (None, Some(red), Some(blue)) => ([red, blue], Figure::Delay, words::BEHIND_RED),
        _ => return None,
    };
    let gap_ms = figure.number(view)?;
    let have_parted = leader.centre.distance(follower.centre) > MIN_DISTANCE * leader.width;
    // A prediction or a guess may be apart without being behind.
    if !have_parted || gap_ms < 1.0 {
        return None;
    }
    let squares = leader.bounds().union(follower.bounds());
    let text = phrase.with(view.settings.lang, gap_ms.round());
    let label = Label::new(squares, text, palette::INK);
    let ends = [leader.centre, follower.centre];
    let span = (ends[0] - ends[1]).abs();
    let usual_side = if span.y < MAX_LEVEL_SLOPE * span.x { ABOVE } else { LEFT };
    let across = usual_side.abs();
    let size = label.size(canvas).max(span * (1.0 - across)) + across * BRACKET_DEPTH;

    // The squares' names are usually below or to the right, so it tries the other side first.
    for side in [usual_side, -usual_side] {
        let Some(spot) = placer.take_spot(label.target, size, side) else { continue };
        let near_edge = spot.centre() - side * size / 2.0;
        let tips = ends.map(|end| Vec2::select(side.cmpeq(Vec2::ZERO), end, near_edge));
        let tick = side * TICK_LENGTH;
        let corners = [tips[0], tips[0] + tick, tips[1] + tick, tips[1]];
        canvas.polyline(corners, 1.0, palette::MUTED);
        canvas.text(spot.centre() + side * BRACKET_DEPTH / 2.0, label.style.centred(), &label.text);
        break;
    }
    Some(())
}
