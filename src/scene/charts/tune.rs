//! `tune`'s picture: delay against wobble, for every mode and for a sweep of buffer sizes.

use glam::{Vec2, vec2};

use crate::client::Mode;
use crate::lab::settings::{Lang, Theme};
use crate::lab::{Advice, BufferTrial};
use crate::measure::Score;
use crate::scene::draw::{Align, Canvas, Scale, Scene, Style};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};

const TITLE: &str = "Delay against wobble: lower left is better";
const DELAY_TITLE: &str =
    "delay of a remote entity, in ms; the line is buffered, from no buffer upward";

/// Wobble spans several orders of magnitude, so its axis is logarithmic. It ends at the outer two.
const WOBBLE_GRID_PCT: [f64; 5] = [0.1, 1.0, 10.0, 100.0, 1000.0];
/// The delay's grid has the first of these that needs fewer than `MAX_DELAY_STEPS`.
const DELAY_STEPS_MS: [f64; 5] = [10.0, 20.0, 50.0, 100.0, 200.0];
const LONGEST_DELAY_STEP_MS: f64 = 500.0;
const MAX_DELAY_STEPS: f64 = 10.0;
/// The axis runs on past the longest delay, to leave room for a name.
const DELAY_HEADROOM: f64 = 1.1;

const SWEEP_MARK_SIZE: Vec2 = Vec2::splat(5.0);
const POINT_MARK_SIZE: Vec2 = Vec2::splat(10.0);
/// No name comes within this of a point's centre.
const POINT_CLEARANCE: f32 = 6.0;
const NAME_HEIGHT: f32 = 18.0;
const NAME_ROW_HEIGHT: f32 = 19.0;
/// How many rows above or below its point a name may go.
const MAX_NAME_ROWS: i32 = 8;

pub fn delay_against_wobble(size_px: Vec2, caption: &str, advice: &Advice) -> Scene {
    let mut canvas = Canvas::new(Scale::of_clip(size_px), Lang::En, Theme::Dark);
    let mut area = canvas.whole_area().inset(28.0, 12.0);
    let muted = Style::body(palette::MUTED);
    canvas.write(area.cut_top(32.0), Style::large(palette::INK), TITLE);
    canvas.write(area.cut_top(22.0), muted, caption);
    canvas.text(area.cut_bottom(24.0).centre(), Align::Centre, muted, DELAY_TITLE);
    canvas.write(area.cut_top(36.0), muted, "wobble");
    // Room for the axes' numbers.
    area.cut_left(56.0);
    area.cut_bottom(30.0);

    let points = named_points(advice);
    let sweep: Vec<Score> = advice.trials.iter().map(|trial| trial.score).collect();
    let axes = Axes::to_fit(area, points.iter().map(|point| &point.score).chain(&sweep));
    axes.draw_grid(&mut canvas);
    draw_sweep(&mut canvas, &axes, &sweep);
    draw_points(&mut canvas, &axes, &points);
    canvas.finish()
}

struct NamedPoint {
    name: String,
    score: Score,
    colour: Colour,
}

/// The recommended buffer, and then each mode whose wobble could be measured.
fn named_points(advice: &Advice) -> Vec<NamedPoint> {
    let asked = advice.asked();
    let mut points = Vec::new();
    if let Some(BufferTrial { buffer_ms, score }) = asked.recommended {
        let name = format!("buffered {buffer_ms} ms (recommended)");
        points.push(NamedPoint { name, score, colour: palette::NOTICE });
    }
    for result in &asked.modes {
        let (name, colour) = match result.mode {
            // `predict` draws remote entities as `adaptive` does, so they share a point.
            Mode::Predict => continue,
            Mode::Adaptive => ("adaptive, predict".to_owned(), palette::GREEN),
            Mode::Buffered => (format!("buffered {:.0} ms", asked.buffer_ms), palette::BLUE),
            mode => (mode.to_string(), palette::INK),
        };
        if result.remote.wobble_pct.is_some() {
            points.push(NamedPoint { name, score: result.remote, colour });
        }
    }
    points
}

struct Axes {
    area: Area,
    step_ms: f64,
    /// The delays at the left and right edges, in steps.
    first_step: i32,
    last_step: i32,
}

impl Axes {
    fn to_fit<'a>(area: Area, scores: impl Iterator<Item = &'a Score>) -> Self {
        let mut min_ms = 0.0;
        let mut max_ms = 1.0;
        for delay_ms in scores.filter_map(|score| score.delay_ms) {
            min_ms = delay_ms.min(min_ms);
            max_ms = delay_ms.max(max_ms);
        }
        let is_enough = |step_ms: &f64| max_ms / step_ms < MAX_DELAY_STEPS;
        let step_ms = DELAY_STEPS_MS.into_iter().find(is_enough).unwrap_or(LONGEST_DELAY_STEP_MS);
        Self {
            area,
            step_ms,
            first_step: (min_ms / step_ms).floor() as i32,
            last_step: (max_ms * DELAY_HEADROOM / step_ms).ceil() as i32,
        }
    }

    fn x(&self, delay_ms: f64) -> f32 {
        let left_ms = f64::from(self.first_step) * self.step_ms;
        let right_ms = f64::from(self.last_step) * self.step_ms;
        let fraction = (delay_ms - left_ms) / (right_ms - left_ms);
        self.area.min.x + fraction as f32 * self.area.width()
    }

    fn y(&self, wobble_pct: f64) -> f32 {
        let [min_pct, .., max_pct] = WOBBLE_GRID_PCT;
        let fraction = (wobble_pct.clamp(min_pct, max_pct) / min_pct).log(max_pct / min_pct);
        self.area.min.y + (1.0 - fraction as f32) * self.area.height()
    }

    fn point(&self, score: Score) -> Vec2 {
        vec2(self.x(score.delay_ms.unwrap_or(0.0)), self.y(score.wobble_pct.unwrap_or(0.0)))
    }

    fn draw_grid(&self, canvas: &mut Canvas) {
        let style = Style::small(palette::MUTED);
        for step in self.first_step..=self.last_step {
            let delay_ms = f64::from(step) * self.step_ms;
            let x = self.x(delay_ms);
            canvas.vertical_rule(self.area, x, palette::RULE);
            let anchor = vec2(x, self.area.max.y + 16.0);
            canvas.text(anchor, Align::Centre, style, &delay_ms.to_string());
        }
        for wobble_pct in WOBBLE_GRID_PCT {
            let y = self.y(wobble_pct);
            canvas.horizontal_rule(self.area, y, palette::RULE);
            let prefix = if wobble_pct == WOBBLE_GRID_PCT[0] { "<" } else { "" };
            let anchor = vec2(self.area.min.x - 10.0, y);
            canvas.text(anchor, Align::Right, style, &format!("{prefix}{wobble_pct} %"));
        }
    }
}

fn draw_sweep(canvas: &mut Canvas, axes: &Axes, sweep: &[Score]) {
    for pair in sweep.windows(2) {
        canvas.line(axes.point(pair[0]), axes.point(pair[1]), 1.5, palette::BLUE);
    }
    for &score in sweep {
        canvas.mark(axes.point(score), SWEEP_MARK_SIZE, palette::BLUE);
    }
}

/// Draws the leader lines, then the marks over them, and then the names over both.
fn draw_points(canvas: &mut Canvas, axes: &Axes, points: &[NamedPoint]) {
    let names = place_names(canvas, axes, points);
    for (point, area) in &names {
        let centre = axes.point(point.score);
        canvas.line(centre, area.nearest_to(centre), 1.0, point.colour);
    }
    // In reverse, so that the recommended buffer is on top.
    for point in points.iter().rev() {
        canvas.mark(axes.point(point.score), POINT_MARK_SIZE, point.colour);
    }
    for (point, area) in names {
        canvas.rect(area, palette::BACKGROUND);
        canvas.text(area.centre(), Align::Centre, Style::body(point.colour), &point.name);
    }
}

/// Each name goes to the right of its point, in the nearest free row above it or else below it.
fn place_names<'a>(
    canvas: &Canvas,
    axes: &Axes,
    points: &'a [NamedPoint],
) -> Vec<(&'a NamedPoint, Area)> {
    let clearance = Vec2::splat(2.0 * POINT_CLEARANCE);
    let mut occupied: Vec<Area> =
        points.iter().map(|point| Area::around(axes.point(point.score), clearance)).collect();

    let mut names = Vec::new();
    for point in points {
        let centre = axes.point(point.score);
        let width = canvas.text_width(Style::body(point.colour), &point.name) + 6.0;
        let area_in = |row: i32| {
            let top = centre.y - POINT_CLEARANCE - NAME_ROW_HEIGHT * row as f32;
            Area::new(centre.x + POINT_CLEARANCE, top, width, NAME_HEIGHT).kept_within(axes.area)
        };
        let rows_above = 1..=MAX_NAME_ROWS;
        let rows_below = (-MAX_NAME_ROWS..0).rev();
        let mut candidates = rows_above.chain(rows_below).map(area_in);
        if let Some(area) = candidates.find(|area| !area.overlaps_any(&occupied)) {
            occupied.push(area);
            names.push((point, area));
        }
    }
    names
}
