//! What the squares leave behind them: a trail of frames, and a marker for each snapshot.
//!
//! A trail has a stroke across the path for each frame, so an even comb means an even speed.

use std::ops::Range;

use super::squares::Squares;
use crate::measure::TrailPoint;
use crate::scene::draw::{Canvas, NOTE};
use crate::scene::geometry::layout::{GAP, LINE_HEIGHT};
use crate::scene::geometry::{Area, Projection};
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::Seconds;

const TRAIL_DURATION: Seconds = Seconds(1.0);
/// Longer than a trail, because blue's trail lies behind the newest snapshot.
const MARKER_DURATION: Seconds = Seconds(1.6);

/// Long enough to show the shape of a course.
const TRUE_PATH_DURATION: Seconds = Seconds(6.0);
const TRUE_PATH_THICKNESS: f32 = 1.5;

// Where each trail's strokes lie across the path, in widths of a square.
const GREEN_STROKE: Range<f32> = -0.62..-0.36;
const BLUE_STROKE: Range<f32> = -0.26..0.26;
const RED_STROKE: Range<f32> = 0.36..0.62;
/// The trails of smaller squares are as wide as if they had this width, to stay readable.
const MIN_TRAIL_SQUARE_WIDTH: f32 = 20.0;

/// In widths of a square.
const MARKER_SCALE: f32 = 0.4;
const MIN_MARKER_WIDTH: f32 = 7.0;
const MARKER_THICKNESS: f32 = 1.5;

pub fn draw(canvas: &mut Canvas, projection: Projection, view: &View, squares: Squares) {
    if view.watches_motion() {
        draw_true_path(canvas, projection, view);
    }
    let frames = view.history.within(view.now, TRAIL_DURATION);
    // In lanes and panes, green's and red's trails would only crowd blue's.
    if !view.is_compared() {
        if view.is_lesson() {
            let row = projection.area.inset(GAP, GAP / 2.0).cut_bottom(LINE_HEIGHT);
            let note = canvas.translate(words::TRAIL_IS);
            canvas.write_if_room(row, NOTE, note);
        }
        if view.watches_self() {
            let points = frames.clone().map(|frame| frame.green);
            draw_trail(canvas, projection, points, GREEN_STROKE, palette::GREEN);
        }
        if squares.red.is_some() {
            let points = frames.clone().map(|frame| frame.red);
            draw_trail(canvas, projection, points, RED_STROKE, palette::RED);
        }
    }
    if squares.blue.is_some() {
        let points = frames.map(|frame| frame.blue_in(view.lane));
        draw_trail(canvas, projection, points, BLUE_STROKE, palette::BLUE);
    }
}

/// No keys tell where a motion has been, so a thin red line does.
fn draw_true_path(canvas: &mut Canvas, projection: Projection, view: &View) {
    let points = view.history.within(view.now, TRUE_PATH_DURATION).map(|frame| frame.red);
    for (point, previous) in points.clone().zip(points.skip(1)) {
        if point.teleports == previous.teleports {
            let [from, to] = [previous, point].map(|end| projection.to_picture(end.position));
            canvas.line(from, to, TRUE_PATH_THICKNESS, palette::RED);
        }
    }
}

/// `points` come newest first. The trail reaches back no farther than the last teleport.
fn draw_trail(
    canvas: &mut Canvas,
    projection: Projection,
    points: impl Iterator<Item = TrailPoint> + Clone,
    stroke: Range<f32>,
    colour: Colour,
) {
    let width = projection.square_width().max(MIN_TRAIL_SQUARE_WIDTH);
    let thickness = (projection.square_width() / 16.0).clamp(1.2, 3.0);
    for (point, previous) in points.clone().zip(points.skip(1)) {
        if point.teleports != previous.teleports {
            break;
        }
        let mut across = (point.position - previous.position).perp().normalize_or_zero() * width;
        // A trail keeps to its side of the path when the square turns back.
        across *= (across.x + across.y).signum();

        let centre = projection.to_picture(point.position);
        canvas.line(
            centre + across * stroke.start,
            centre + across * stroke.end,
            thickness,
            colour,
        );
    }
}

/// Marks the watched entity's position in each recent snapshot since its last teleport.
pub fn draw_snapshot_markers(canvas: &mut Canvas, projection: Projection, view: &View) {
    let Some(newest) = view.history.snapshots.back() else { return };
    let width = (projection.square_width() * MARKER_SCALE).max(MIN_MARKER_WIDTH);
    for snapshot in &view.history.snapshots {
        let is_recent = newest.time - snapshot.time < MARKER_DURATION;
        if is_recent && snapshot.body.teleports == newest.body.teleports {
            let centre = projection.to_picture(snapshot.body.position.units());
            canvas.smooth_outline(Area::square(centre, width), MARKER_THICKNESS, palette::INK);
        }
    }
}
