//! The article's diagram, live: P1, P2 and P on the field, and the formula with its numbers.

use glam::Vec2;

use super::canvas::{BODY, Canvas, Style};
use super::labels::Label;
use super::projection::Projection;
use super::{Area, View, palette, words};
use crate::client::{Mode, RenderState};
use crate::smoothing::Seconds;

/// P, and the places that it was worked out from.
struct Points {
    drawn: RenderState,
    first: Option<Vec2>,
    second: Vec2,
    second_time: Seconds,
}

impl Points {
    fn of(view: &View) -> Option<Self> {
        let session = view.client.session()?;
        if view.mode() == Mode::Predict && view.watched_other().is_none() {
            return None;
        }
        // Until the first snapshot, the entity only stands where the welcome put it.
        if view.history.snapshots.is_empty() {
            return None;
        }
        let entity = session.watched_entity();
        let endpoints = entity.interpolation.endpoints(view.mode())?;
        Some(Self {
            drawn: entity.blue.by_mode[view.mode()],
            first: endpoints.p1.map(|pose| pose.0),
            second: endpoints.p2.0,
            second_time: endpoints.p2_time,
        })
    }
}

pub fn draw_points(canvas: &mut Canvas, onto: Projection, view: &View) -> Vec<Label> {
    let Some(Points { drawn, first, second, .. }) = Points::of(view) else { return Vec::new() };
    canvas.line(onto.point(first.unwrap_or(drawn.position)), onto.point(second), 2.0, palette::INK);
    let points = [
        (Some(drawn.position), "P", palette::INK),
        (first, "P1", palette::NOTICE),
        (Some(second), "P2", palette::NOTICE),
    ];
    let point = |(place, name, colour): (Option<Vec2>, &str, _)| {
        canvas.smooth_block(Area::around(onto.point(place?), Vec2::splat(8.0)), colour);
        Some(Label { square: onto.square_at(place?, 0.3), text: name.to_owned(), colour })
    };
    points.into_iter().filter_map(point).collect()
}

pub fn draw_formula(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area, palette::RULE);
    let pair = |Vec2 { x, y }: Vec2| format!("({x:5.1}, {y:5.1})");
    let (formula, numbers) = match Points::of(view) {
        None => (canvas.word(words::NO_FORMULA).to_owned(), String::new()),
        Some(Points { drawn, first, second, second_time }) => {
            let (p, p2) = (pair(drawn.position), pair(second));
            match (first.map(pair), drawn.blend) {
                (Some(p1), Some(t)) if matches!(view.mode(), Mode::Lerp | Mode::Buffered) => (
                    "P = (1 − t) × P1 + t × P2".to_owned(),
                    format!("{p} = {:.2} × {p1} + {t:.2} × {p2}", 1.0 - t),
                ),
                (Some(p1), Some(t)) => (
                    canvas.word(words::CURVE_FORMULA).to_owned(),
                    format!("{p}, P1 {p1}, P2 {p2}, t {t:.2}"),
                ),
                _ if drawn.guessing => (
                    canvas.word(words::GUESS_FORMULA).to_owned(),
                    format!("{p}, P2 {p2}, {:3.0} ms", (drawn.time - second_time).ms()),
                ),
                _ => ("P = P2".to_owned(), p),
            }
        }
    };
    let mut row = area.inset(10.0, 0.0);
    canvas.write_left(&mut row, Style(BODY, palette::NOTICE), &formula, 24.0);
    canvas.write_left(&mut row, Style(BODY, palette::INK), &numbers, 0.0);
}
