//! `tune`'s picture: delay against wobble, for every mode.

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY, Canvas, LARGE, SMALL, Style};
use super::{Area, Colour, Scene, palette};
use crate::client::Mode;
use crate::lab::Advice;
use crate::lab::settings::Lang;
use crate::measure::Score;

/// Wobble spans several orders of magnitude, so its axis is logarithmic, and cut off at these.
const WOBBLE_DECADES: [f64; 5] = [0.1, 1.0, 10.0, 100.0, 1000.0];

struct Axes {
    area: Area,
    delay_ms: (f64, f64),
}

impl Axes {
    fn point(&self, delay_ms: f64, wobble_pct: f64) -> Vec2 {
        let [least, .., most] = WOBBLE_DECADES;
        let across = (delay_ms - self.delay_ms.0) / (self.delay_ms.1 - self.delay_ms.0);
        let up = (wobble_pct.clamp(least, most) / least).log(most / least);
        self.area.min + vec2(across as f32, 1.0 - up as f32) * self.area.size()
    }

    fn of(&self, score: Score) -> Vec2 {
        self.point(score.delay_ms.unwrap_or(0.0), score.wobble_pct.unwrap_or(0.0))
    }
}

pub fn delay_against_wobble(size: Vec2, caption: &str, advice: &Advice) -> Scene {
    let mut canvas = Canvas::new(size, Lang::En);
    let mut area = Area { min: Vec2::ZERO, max: canvas.size }.inset(28.0, 12.0);
    canvas.write_left(
        &mut area.cut_top(32.0),
        Style(LARGE, palette::INK),
        "Delay against wobble: lower left is better",
        0.0,
    );
    canvas.write_left(&mut area.cut_top(22.0), Style(BODY, palette::MUTED), caption, 0.0);
    let note = "delay of a remote entity, in ms; the line is buffered, from no buffer upward";
    canvas.text(area.cut_bottom(24.0).centre(), Align::Centre, Style(BODY, palette::MUTED), note);

    let mut points: Vec<_> = advice
        .asked()
        .least
        .iter()
        .map(|&(ms, score)| (format!("buffered {ms} ms (recommended)"), score, palette::NOTICE))
        .collect();
    points.extend(advice.asked().modes.iter().filter_map(|mode| {
        let (name, colour) = match mode.mode {
            Mode::Predict => return None,
            Mode::Adaptive => ("adaptive, predict".to_owned(), palette::LOCAL),
            Mode::Buffered => {
                (format!("buffered {:.0} ms", advice.asked().buffer_ms), palette::CLIENT)
            }
            other => (other.to_string(), palette::INK),
        };
        mode.remote.wobble_pct.map(|_| (name, mode.remote, colour))
    }));
    let delays = points
        .iter()
        .map(|point| point.1)
        .chain(advice.sweep.iter().map(|entry| entry.1))
        .filter_map(|score| score.delay_ms);
    let axes = draw_axes(
        &mut canvas,
        area,
        delays.fold((0.0, 1.0), |(least, most), ms| (ms.min(least), ms.max(most))),
    );

    for pair in advice.sweep.windows(2) {
        canvas.line(axes.of(pair[0].1), axes.of(pair[1].1), 1.5, palette::CLIENT);
    }
    advice
        .sweep
        .iter()
        .for_each(|&(_, score)| canvas.mark(axes.of(score), Vec2::splat(5.0), palette::CLIENT));
    draw_points(&mut canvas, &axes, &points);
    canvas.finish()
}

fn draw_axes(canvas: &mut Canvas, mut area: Area, (least_ms, most_ms): (f64, f64)) -> Axes {
    let muted = Style(SMALL, palette::MUTED);
    canvas.write_left(&mut area.cut_top(36.0), Style(BODY, palette::MUTED), "wobble", 0.0);
    area.cut_left(56.0);
    area.cut_bottom(30.0);
    let step = [10.0, 20.0, 50.0, 100.0, 200.0]
        .into_iter()
        .find(|step| most_ms / step < 10.0)
        .unwrap_or(500.0);
    let (first, last) = ((least_ms / step).floor() as i32, (most_ms * 1.1 / step).ceil() as i32);
    let axes = Axes { area, delay_ms: (f64::from(first) * step, f64::from(last) * step) };
    for ms in (first..=last).map(|count| f64::from(count) * step) {
        let x = axes.point(ms, 0.0).x;
        canvas.block(Area::new(x, area.min.y, 0.0, area.size().y), palette::RULE);
        canvas.text(vec2(x, area.max.y + 16.0), Align::Centre, muted, &ms.to_string());
    }
    for pct in WOBBLE_DECADES {
        let y = axes.point(0.0, pct).y;
        canvas.block(Area::new(area.min.x, y, area.size().x, 0.0), palette::RULE);
        let bound = if pct == WOBBLE_DECADES[0] { "<" } else { "" };
        canvas.text(vec2(area.min.x - 10.0, y), Align::Right, muted, &format!("{bound}{pct} %"));
    }
    axes
}

/// Each name goes up and to the right of its point, and further up while that place is taken.
fn draw_points(canvas: &mut Canvas, axes: &Axes, points: &[(String, Score, Colour)]) {
    let mut taken: Vec<_> =
        points.iter().map(|point| Area::around(axes.of(point.1), Vec2::splat(12.0))).collect();
    let mut names = Vec::new();
    for (name, score, colour) in points {
        let (at, width) = (axes.of(*score), canvas.text_width(BODY, name) + 6.0);
        let rows = (1..=8).chain((-8..0).rev());
        let mut places = rows.map(|row| {
            Area::new(at.x + 6.0, at.y - 6.0 - 19.0 * row as f32, width, 18.0)
                .kept_within(axes.area)
        });
        if let Some(place) = places.find(|place| !taken.iter().any(|other| other.overlaps(*place)))
        {
            canvas.line(at, at.clamp(place.min, place.max), 1.0, *colour);
            taken.push(place);
            names.push((name, place, *colour));
        }
    }
    points.iter().rev().for_each(|point| canvas.mark(axes.of(point.1), Vec2::splat(10.0), point.2));
    for (name, place, colour) in names {
        canvas.block(place, palette::BACKGROUND);
        canvas.text(place.centre(), Align::Centre, Style(BODY, colour), name);
    }
}
