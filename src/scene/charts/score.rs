//! `score`'s picture: a game's path and speed, true against drawn.

use glam::{DVec3, Vec2, dvec2};

use super::plot::{self, Plot, round_step};
use crate::logs::widest_axes;
use crate::measure::{LogScore, ScoredFrame, format_significant};
use crate::scene::draw::{Canvas, NOTE, Scene};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::PADDING;
use crate::scene::palette;
use crate::smoothing::Seconds;

/// Any longer, and single frames could not be told apart.
const SHOWN_DURATION: Seconds = Seconds(4.0);
/// The speed chart is this many grid steps high.
const SPEED_STEPS: f64 = 4.0;
/// The fastest true speed is at most this many steps high, which leaves room for faster frames.
const MAX_TRUE_SPEED_STEPS: f64 = 2.5;

const PATH_WIDTH_FRACTION: f32 = 0.42;
const HEADING_HEIGHT: f32 = 30.0;

pub fn path_and_speed(size_px: Vec2, title: &str, log: &LogScore) -> Scene {
    let when = if log.incidents.is_empty() { "from the start" } else { "around the worst moment" };
    let subtitle = format!(
        "{} s {when}. Red is true, with the delay taken out, and blue is drawn.",
        SHOWN_DURATION.0
    );
    let (mut canvas, mut area) = plot::begin_picture(size_px, title, &subtitle);

    let Some(start) = start_time(log) else { return canvas.finish() };
    let shown = start..=start + SHOWN_DURATION;
    let frames: Vec<&ScoredFrame> =
        log.frames.iter().filter(|frame| shown.contains(&frame.time)).collect();
    draw_path(&mut canvas, area.cut_left(area.width() * PATH_WIDTH_FRACTION), &frames);
    area.cut_left(PADDING);
    draw_speed(&mut canvas, area, &frames, start);
    canvas.finish()
}

/// The charts are centred on the worst incident, as nearly as the log's ends allow.
fn start_time(log: &LogScore) -> Option<Seconds> {
    let first = log.frames.first()?.time;
    let last = log.frames.last()?.time;
    let wanted = match log.incidents.iter().max_by(|a, b| a.size.total_cmp(&b.size)) {
        Some(worst) => worst.time - SHOWN_DURATION * 0.5,
        None => first,
    };
    Some(wanted.min(last - SHOWN_DURATION).max(first))
}

/// The true path as a line and the drawn one as dots, in the two axes along which they move most.
fn draw_path(canvas: &mut Canvas, mut area: Area, frames: &[&ScoredFrame]) {
    const AXIS_NAMES: [char; 3] = ['x', 'y', 'z'];
    let positions = frames.iter().flat_map(|frame| [frame.position, frame.true_position]);
    let ([right_axis, up_axis], [min, max]) = widest_axes(positions);
    let flatten = |position: DVec3| dvec2(position[right_axis], -position[up_axis]);
    let path_size = flatten(max - min).abs();
    let path_centre = flatten(min + max) / 2.0;

    let heading = format!(
        "path: {} to the right, {} up, {} wide; a dot for each frame",
        AXIS_NAMES[right_axis],
        AXIS_NAMES[up_axis],
        format_significant(path_size.x)
    );
    canvas.write(area.cut_top(HEADING_HEIGHT), NOTE, &heading);
    canvas.border(area);

    let room = area.inset(PADDING, PADDING).size().as_dvec2();
    // A path that never moves has no size, and the scale must still be finite.
    let scale = (room / path_size).min_element().min(f64::MAX);
    let to_picture =
        |position| area.centre() + ((flatten(position) - path_centre) * scale).as_vec2();
    for frame in frames {
        let previous = frame.true_position - frame.true_velocity * frame.duration.0;
        let from = area.nearest_to(to_picture(previous));
        canvas.line(from, to_picture(frame.true_position), 1.5, palette::RED);
    }
    for frame in frames {
        canvas.dot(to_picture(frame.position), 3.0, palette::BLUE);
    }
}

fn draw_speed(canvas: &mut Canvas, mut area: Area, frames: &[&ScoredFrame], start: Seconds) {
    let heading = "speed, in the log's units a second; faster frames touch the top";
    canvas.write(area.cut_top(HEADING_HEIGHT), NOTE, heading);

    let true_speeds = frames.iter().map(|frame| frame.true_velocity.length());
    let step = round_step(true_speeds.fold(f64::EPSILON, f64::max) / MAX_TRUE_SPEED_STEPS);
    let max = dvec2((start + SHOWN_DURATION).0, step * SPEED_STEPS);
    let plot = Plot::with_axes(area, dvec2(start.0, 0.0), max);
    plot.draw_x_axis(canvas, 1.0, |seconds| format!("{seconds} s"));
    plot.draw_y_axis(canvas, step, format_significant);

    let truth = frames.iter().map(|frame| plot.point(frame.time.0, frame.true_velocity.length()));
    canvas.polyline(truth, 3.0, palette::RED);
    let drawn = frames.iter().map(|frame| plot.point(frame.time.0, frame.velocity.length()));
    canvas.polyline(drawn, 1.5, palette::BLUE);
}
