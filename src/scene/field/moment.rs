//! The mark on a lesson's decisive moment: a pointer above a square, and a label.

use glam::{Vec2, vec2};

use super::squares::Squares;
use crate::lab::scenario::MarkedSquare;
use crate::measure::{HistoryFrame, TrailPoint};
use crate::scene::draw::Canvas;
use crate::scene::draw::labels::Label;
use crate::scene::geometry::{Area, Projection};
use crate::scene::palette;
use crate::scene::view::View;
use crate::smoothing::Seconds;
use crate::world::SQUARE_WIDTH;

const POINTER_RADIUS: f32 = 8.0;
/// The pointer's width and height, with a little room around it.
const POINTER_ROOM: f32 = 16.0;
const JUMP_THICKNESS: f32 = 3.0;

/// Returns the label, if this is such a moment.
pub fn draw(
    canvas: &mut Canvas,
    projection: Projection,
    view: &View,
    squares: Squares,
) -> Option<Label> {
    let is_as_written = !view.is_played() && !view.window.is_lesson_altered;
    if !is_as_written || !view.is_subject() {
        return None;
    }
    let moment = view.lesson().moment_at(view.client.now())?;
    let text = moment.label.text(canvas.lang);
    if text.is_empty() {
        return None;
    }
    let square = match moment.square {
        MarkedSquare::Green => squares.green?,
        MarkedSquare::Red => squares.red?,
        MarkedSquare::Blue => squares.blue?,
    };

    let pointer = vec2(square.centre.x, square.bounds().min.y - POINTER_ROOM / 2.0);
    canvas.arrowhead(pointer, Vec2::Y, POINTER_RADIUS, palette::NOTICE);

    // A jump with nothing to show where it came from looks like a bug.
    if let Some([from, to]) = jump_since(moment.time.start.into(), moment.square, view) {
        let tail = projection.square_at(from).nearest_to(projection.to_picture(to));
        let head = projection.square_at(to).nearest_to(tail);
        canvas.arrow(tail, head, JUMP_THICKNESS, palette::NOTICE);
    }
    Some(Label::new(Area::square(pointer, POINTER_ROOM), text, palette::NOTICE))
}

/// The two ends of the square's last step that was longer than itself, if it has made one since `start`.
fn jump_since(start: Seconds, square: MarkedSquare, view: &View) -> Option<[Vec2; 2]> {
    let point_of = |frame: &HistoryFrame| -> TrailPoint {
        match square {
            MarkedSquare::Green => frame.green,
            MarkedSquare::Red => frame.red,
            MarkedSquare::Blue => frame.blue_in(view.lane),
        }
    };
    let points = view.history.within(view.now, view.now - start).map(point_of);
    let mut steps = points.clone().skip(1).zip(points);
    let (before, after) =
        steps.find(|(before, after)| before.position.distance(after.position) > SQUARE_WIDTH)?;
    Some([before.position, after.position])
}
