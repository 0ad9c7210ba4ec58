//! The article's diagram, live: P1, P2 and P on the field, and the formula with its t.

use glam::Vec2;

use super::labels::Label;
use crate::client::{Mode, RenderState};
use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::{Area, Projection};
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::Seconds;

const DOT_WIDTH: f32 = 8.0;
const LINE_THICKNESS: f32 = 2.0;
/// How much room a label leaves around its dot, in widths of a square.
const LABEL_CLEARANCE: f32 = 0.3;
const FORMULA_PADDING: f32 = 10.0;
/// Between the formula and its numbers.
const FORMULA_GAP: f32 = 24.0;

/// The watched entity's interpolation in this frame. Positions are in units.
struct Points {
    /// Where the entity is coming from. `None` if it is not between two known positions.
    p1: Option<Vec2>,
    /// The snapshot that it is going to, or is extrapolated from.
    p2: Vec2,
    p2_time: Seconds,
    /// Where it is drawn.
    p: RenderState,
}

impl Points {
    fn of(view: &View) -> Option<Self> {
        // A prediction comes from the keys, and not from two snapshots.
        if view.mode() == Mode::Predict && view.watches_self() {
            return None;
        }
        // Until the first snapshot, the entity only stands where the welcome put it.
        if view.history.snapshots.is_empty() {
            return None;
        }
        let session = view.client.session()?;
        let interpolation = &session.entities.interpolation;
        let known_points = interpolation.known_points(view.mode(), session.watched_id())?;
        let (p2, _heading) = known_points.p2;
        Some(Self {
            p1: known_points.p1.map(|(position, _heading)| position),
            p2,
            p2_time: known_points.p2_time,
            p: view.watched_state()?,
        })
    }
}

/// Draws P1, P2, P and the line between them. Returns their labels.
pub fn draw_points(canvas: &mut Canvas, projection: Projection, view: &View) -> Vec<Label> {
    let Some(points) = Points::of(view) else { return Vec::new() };
    let p1 = points.p1.map(|p1| projection.to_picture(p1));
    let p2 = projection.to_picture(points.p2);
    let p = projection.to_picture(view.watched_blue().unwrap_or(points.p).position);

    canvas.line(p1.unwrap_or(p), p2, LINE_THICKNESS, palette::INK);

    let clearance = Vec2::splat(projection.square_width() * LABEL_CLEARANCE);
    let mut labels = Vec::new();
    let mut draw_point = |point: Vec2, name: &str, colour: Colour| {
        canvas.dot(point, DOT_WIDTH, colour);
        let target = Area::around(point, clearance);
        labels.push(Label { target, text: name.to_owned(), colour });
    };
    match points.p.blend {
        Some(t) => draw_point(p, &format!("P, t = {t:.2}"), palette::INK),
        None => draw_point(p, "P", palette::INK),
    }
    if let Some(p1) = p1 {
        draw_point(p1, "P1", palette::NOTICE);
    }
    draw_point(p2, "P2", palette::NOTICE);
    labels
}

pub fn draw_formula(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area);
    let formula = Formula::of(view);
    let mut row = area.inset(FORMULA_PADDING, 0.0);
    canvas.write_left(&mut row, Style::body(palette::NOTICE), formula.symbols, FORMULA_GAP);

    canvas.write_if_room(row, Align::Left, Style::body(palette::INK), &formula.numbers);
}

/// How P was worked out in this frame.
struct Formula {
    symbols: &'static str,
    numbers: String,
}

impl Formula {
    fn of(view: &View) -> Self {
        let lang = view.settings.lang;
        let Some(points) = Points::of(view) else {
            return Self { symbols: words::NO_FORMULA.text(lang), numbers: String::new() };
        };
        let is_linear = matches!(view.mode(), Mode::Lerp | Mode::Buffered);

        match (points.p1, points.p.blend) {
            (Some(_), Some(t)) if is_linear => Self {
                symbols: "P = (1 − t) × P1 + t × P2",
                numbers: format!("P = {:.2} × P1 + {t:.2} × P2", 1.0 - t),
            },
            (Some(_), Some(t)) => {
                Self { symbols: words::CURVE_FORMULA.text(lang), numbers: format!("t = {t:.2}") }
            }
            _ if points.p.guessing => {
                let past_p2_ms = (points.p.time - points.p2_time).as_millis();
                Self {
                    symbols: words::GUESS_FORMULA.text(lang),
                    numbers: format!("{past_p2_ms:3.0} ms"),
                }
            }
            _ => Self { symbols: "P = P2", numbers: String::new() },
        }
    }
}
