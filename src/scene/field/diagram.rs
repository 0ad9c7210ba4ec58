//! The article's diagram, live: P1, P2 and P on the field, and the formula with its t.

use glam::Vec2;

use crate::client::{Mode, RenderState};
use crate::scene::draw::labels::Label;
use crate::scene::draw::{BODY, Canvas, WARNING};
use crate::scene::geometry::layout::PADDING;
use crate::scene::geometry::{Area, Projection};
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::KnownPoints;
use crate::world::Pose;

const DOT_WIDTH: f32 = 8.0;
const LINE_THICKNESS: f32 = 2.0;
/// How much room a label leaves around its dot, in widths of a square.
const LABEL_CLEARANCE: f32 = 0.3;

/// The watched entity's interpolation in this frame: P1 and P2, and P, which is where it is drawn.
fn points_of(view: &View) -> Option<(KnownPoints<Pose>, RenderState)> {
    // A prediction comes from the keys, and not from two snapshots. And until the first snapshot,
    // the entity only stands where the welcome put it.
    if view.shows_prediction() || view.history.snapshots.is_empty() {
        return None;
    }
    let session = view.client.session()?;
    let replicas = session.entities.interpolation.of(view.mode());
    let known = replicas.get(&session.watched_id())?.known_points()?;
    Some((known, view.watched_state()?))
}

/// Draws P1, P2, P and the line between them. Returns their labels.
pub fn draw_points(canvas: &mut Canvas, projection: Projection, view: &View) -> Vec<Label> {
    let Some((known, drawn)) = points_of(view) else { return Vec::new() };
    let to_picture = |(position, _heading): Pose| projection.to_picture(position);
    let p1 = known.p1.map(to_picture);
    let p2 = to_picture(known.p2);
    let p = projection.to_picture(view.watched_blue().unwrap_or(drawn).position);

    canvas.line(p1.unwrap_or(p), p2, LINE_THICKNESS, palette::INK);

    let clearance = projection.square_width() * LABEL_CLEARANCE;
    let mut labels = Vec::new();
    let mut draw_point = |point: Vec2, name: &str, colour: Colour| {
        canvas.dot(point, DOT_WIDTH, colour);
        labels.push(Label::new(Area::square(point, clearance), name, colour));
    };
    match drawn.blend {
        Some(t) => draw_point(p, &format!("P, t = {t:.2}"), palette::INK),
        None => draw_point(p, "P", palette::INK),
    }
    if let Some(p1) = p1 {
        draw_point(p1, "P1", palette::NOTICE);
    }
    draw_point(p2, "P2", palette::NOTICE);
    labels
}

/// How P was worked out in this frame: in symbols, and then in numbers.
pub fn draw_formula(canvas: &mut Canvas, area: Area, view: &View) {
    let lang = canvas.lang;
    let is_linear = matches!(view.mode(), Mode::Lerp | Mode::Buffered);
    let (symbols, numbers) = match points_of(view) {
        None => (words::NO_FORMULA.text(lang), String::new()),
        Some((known, drawn)) => match (known.p1, drawn.blend) {
            (Some(_), Some(t)) if is_linear => {
                ("P = (1 − t) × P1 + t × P2", format!("P = {:.2} × P1 + {t:.2} × P2", 1.0 - t))
            }
            (Some(_), Some(t)) => (words::CURVE_FORMULA.text(lang), format!("t = {t:.2}")),
            _ if drawn.guessing => {
                let past_p2_ms = (drawn.time - known.p2_time).as_millis();
                (words::GUESS_FORMULA.text(lang), format!("{past_p2_ms:3.0} ms"))
            }
            _ => ("P = P2", String::new()),
        },
    };
    canvas.border(area);
    let mut row = area.inset(PADDING, 0.0);
    canvas.write_left(&mut row, WARNING, symbols, 2.0 * PADDING);
    canvas.write_if_room(row, BODY, &numbers);
}
