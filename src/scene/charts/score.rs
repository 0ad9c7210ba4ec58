//! `score`'s picture: a game's path and speed, true against drawn.

use glam::{DVec3, Vec2, dvec2, vec2};

use crate::lab::settings::{Lang, Theme};
use crate::logs::widest_axes;
use crate::measure::{LogScore, ScoredFrame, format_significant};
use crate::scene::draw::{Align, Canvas, Scale, Scene, Style};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::smoothing::Seconds;

/// Any longer, and single frames could not be told apart.
const SHOWN_DURATION: Seconds = Seconds(4.0);
/// The speed chart is this many grid steps high, and as many seconds wide.
const GRID_STEPS: i32 = 4;
/// The fastest true speed is at most this many steps high, which leaves room for faster frames.
const MAX_TRUE_SPEED_STEPS: f64 = 2.5;

const PATH_WIDTH_FRACTION: f32 = 0.42;
const HEADING_HEIGHT: f32 = 26.0;
const TIME_LABELS_HEIGHT: f32 = 24.0;
const SPEED_LABELS_WIDTH: f32 = 52.0;
/// A time's label needs this much room before the right edge.
const TIME_LABEL_CLEARANCE: f32 = 30.0;
const LABEL: Style = Style::small(palette::MUTED);

pub fn path_and_speed(size_px: Vec2, title: &str, log: &LogScore) -> Scene {
    let mut canvas = Canvas::new(Scale::of_clip(size_px), Lang::En, Theme::Dark);
    let mut area = canvas.whole_area().inset(24.0, 12.0);
    canvas.write(area.cut_top(32.0), Style::large(palette::INK), title);

    let Some(start) = start_time(log) else { return canvas.finish() };
    let shown = start..=start + SHOWN_DURATION;
    let frames: Vec<&ScoredFrame> =
        log.frames.iter().filter(|frame| shown.contains(&frame.time)).collect();

    draw_legend(&mut canvas, area.cut_top(24.0), log);
    draw_path(&mut canvas, area.cut_left(area.width() * PATH_WIDTH_FRACTION), &frames);
    area.cut_left(16.0);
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

fn draw_legend(canvas: &mut Canvas, mut row: Area, log: &LogScore) {
    const GAP: f32 = 20.0;
    let true_name = "true, with the delay taken out";
    canvas.write_left(&mut row, Style::body(palette::RED), true_name, GAP);
    canvas.write_left(&mut row, Style::body(palette::BLUE), "drawn", GAP);

    let when = if log.incidents.is_empty() { "from the start" } else { "around the worst moment" };
    let text = format!("{} s {when}", SHOWN_DURATION.0);
    canvas.write_right(&mut row, Style::body(palette::MUTED), &text, 0.0);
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
    canvas.write(area.cut_top(HEADING_HEIGHT), LABEL, &heading);
    area.cut_bottom(TIME_LABELS_HEIGHT);
    canvas.border(area);

    let room = area.inset(12.0, 12.0).size().as_dvec2();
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
    area.cut_left(SPEED_LABELS_WIDTH);
    let heading = "speed, in the log's units a second; faster frames touch the top";
    canvas.write(area.cut_top(HEADING_HEIGHT), LABEL, heading);
    area.cut_bottom(TIME_LABELS_HEIGHT);

    let axes = SpeedAxes { area, start, speed_step: speed_step(frames) };
    axes.draw_grid(canvas);

    let true_point = |frame: &ScoredFrame| axes.point(frame.time, frame.true_velocity.length());
    for pair in frames.windows(2) {
        canvas.line(true_point(pair[0]), true_point(pair[1]), 3.0, palette::RED);
    }
    let drawn_point = |frame: &ScoredFrame| axes.point(frame.time, frame.velocity.length());
    for pair in frames.windows(2) {
        canvas.line(drawn_point(pair[0]), drawn_point(pair[1]), 1.5, palette::BLUE);
    }
}

/// The speed between two grid lines: 1, 2 or 5 times a power of ten.
fn speed_step(frames: &[&ScoredFrame]) -> f64 {
    let true_speeds = frames.iter().map(|frame| frame.true_velocity.length());
    let fastest = true_speeds.fold(f64::MIN_POSITIVE, f64::max);
    let power_of_ten = 10f64.powf((fastest / 2.0).log10().floor());
    for multiple in [1.0, 2.0, 5.0] {
        let step = multiple * power_of_ten;
        if step * MAX_TRUE_SPEED_STEPS >= fastest {
            return step;
        }
    }
    power_of_ten * 10.0
}

struct SpeedAxes {
    area: Area,
    start: Seconds,
    speed_step: f64,
}

impl SpeedAxes {
    fn point(&self, time: Seconds, speed: f64) -> Vec2 {
        let across = ((time - self.start) / SHOWN_DURATION).max(0.0) as f32;
        let up = (speed / self.speed_step / f64::from(GRID_STEPS)).min(1.0) as f32;
        self.area.min + self.area.size() * vec2(across, 1.0 - up)
    }

    fn draw_grid(&self, canvas: &mut Canvas) {
        let area = self.area;
        for step in 0..=GRID_STEPS {
            let speed = self.speed_step * f64::from(step);
            let time = Seconds(self.start.0.ceil() + f64::from(step));
            let Vec2 { x, y } = self.point(time, speed);

            canvas.horizontal_rule(area, y, palette::RULE);
            canvas.text(vec2(area.min.x - 6.0, y), Align::Right, LABEL, &format_significant(speed));
            if x < area.max.x - TIME_LABEL_CLEARANCE {
                canvas.vertical_rule(area, x, palette::RULE);
                let anchor = vec2(x, area.max.y + 14.0);
                canvas.text(anchor, Align::Centre, LABEL, &format!("{} s", time.0));
            }
        }
    }
}
