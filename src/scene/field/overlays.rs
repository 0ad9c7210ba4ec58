//! What happens on the field besides movement: shots, corrections and pending inputs.

use glam::Vec2;

use super::labels::Label;
use crate::client::Session;
use crate::measure::CorrectionRun;
use crate::net::protocol::{Outcome, Target, Verdict};
use crate::scene::draw::Canvas;
use crate::scene::geometry::{Area, Projection};
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::Seconds;
use crate::world::Position;

const CORRECTION_SHOWS_FOR: Seconds = Seconds(1.2);
const SHOT_SHOWS_FOR: Seconds = Seconds(2.0);
const LINE_THICKNESS: f32 = 1.5;
const ARROW_THICKNESS: f32 = 2.5;
/// The radius of the cross that marks an aim, in widths of a square.
const AIM_SCALE: f32 = 0.3;
const MIN_AIM_RADIUS: f32 = 6.0;
const AIM_THICKNESS: f32 = 2.5;

/// Returns the labels for what it drew, the most important first.
pub fn draw(canvas: &mut Canvas, projection: Projection, view: &View) -> Vec<Label> {
    let Some(session) = view.client.session() else { return Vec::new() };
    let mut overlay = Overlay { canvas, projection, labels: Vec::new() };
    overlay.draw_hit_taken(session, view.now());
    if let Some(fired) = session.shots.last_fired {
        let age = view.now() - fired.time;
        overlay.draw_line_of_fire(age, fired.from, fired.shot.aim);
        overlay.draw_shot(age, fired.shot.aim, fired.verdict);
    }
    if view.shows_prediction() {
        if let Some(run) = view.meters.correction.last_run {
            overlay.draw_correction(run, view.now());
        }
        let settings = view.settings;
        if settings.shows(settings.markers || settings.timeline) {
            overlay.draw_pending_inputs(session);
        }
    }
    overlay.labels
}

/// A shot alone, for the server's window.
pub fn draw_shot(
    canvas: &mut Canvas,
    projection: Projection,
    age: Seconds,
    aim: Position,
    verdict: Option<Verdict>,
) -> Vec<Label> {
    let mut overlay = Overlay { canvas, projection, labels: Vec::new() };
    overlay.draw_shot(age, aim, verdict);
    overlay.labels
}

struct Overlay<'a> {
    canvas: &'a mut Canvas,
    projection: Projection,
    labels: Vec<Label>,
}

impl Overlay<'_> {
    /// Where the server judged one's own square to be when another player hit it.
    fn draw_hit_taken(&mut self, session: &Session, now: Seconds) {
        if let Some(taken) = session.shots.last_hit_taken
            && now - taken.time < SHOT_SHOWS_FOR
        {
            let text = words::HIT_HERE.with(self.canvas.lang, taken.hit.by);
            self.draw_ghost(taken.hit.position.units(), text, palette::NOTICE);
        }
    }

    fn draw_line_of_fire(&mut self, age: Seconds, shooter: Vec2, aim: Position) {
        if age < SHOT_SHOWS_FOR {
            let to = self.projection.to_picture(aim.units());
            let from = self.projection.square_at(shooter).nearest_to(to);
            self.canvas.line(from, to, LINE_THICKNESS, palette::MUTED);
        }
    }

    fn draw_shot(&mut self, age: Seconds, aim: Position, verdict: Option<Verdict>) {
        if age >= SHOT_SHOWS_FOR {
            return;
        }
        self.draw_aim(aim.units(), verdict.map(|verdict| verdict.outcome));
        if let Some(target) = verdict.and_then(|verdict| verdict.target) {
            self.draw_target(target);
        }
    }

    /// `outcome` is `None` until the server's verdict arrives.
    fn draw_aim(&mut self, aim: Vec2, outcome: Option<Outcome>) {
        let (phrase, colour) = match outcome {
            None => (words::AIMED, palette::INK),
            Some(Outcome::Hit) => (words::HIT, palette::GREEN),
            Some(Outcome::Miss) => (words::MISS, palette::INK),
            Some(Outcome::TooSoon) => (words::TOO_SOON, palette::MUTED),
        };
        let radius = (self.projection.square_width() * AIM_SCALE).max(MIN_AIM_RADIUS);
        self.canvas.cross(self.projection.to_picture(aim), radius, AIM_THICKNESS, colour);

        let text = self.canvas.translate(phrase).to_owned();
        self.labels.push(Label { target: self.projection.square_at(aim), text, colour });
    }

    /// Lag compensation: where the server rewound the target to, and where it really was by then.
    fn draw_target(&mut self, target: Target) {
        if target.rewound_ms > 0 {
            let text = words::REWOUND.with(self.canvas.lang, target.rewound_ms);
            self.draw_ghost(target.judged.units(), text, palette::NOTICE);
        }
        let text = self.canvas.translate(words::BY_THEN).to_owned();
        self.draw_ghost(target.present.units(), text, palette::INK);
    }

    /// An arrow from a wrong prediction to where reconciliation put it.
    fn draw_correction(&mut self, run: CorrectionRun, now: Seconds) {
        if now - run.time >= CORRECTION_SHOWS_FOR {
            return;
        }
        let distance = format!("{:.1}", run.distance());
        let text = words::CORRECTED.with(self.canvas.lang, distance.trim_end_matches(".0"));
        self.draw_ghost(run.from, text, palette::NOTICE);

        let from = self.projection.to_picture(run.from);
        let to = self.projection.to_picture(run.to);
        self.canvas.arrow(from, to, ARROW_THICKNESS, palette::NOTICE);
    }

    /// The server's newest position, and a dot for each input that reconciliation replays from it.
    fn draw_pending_inputs(&mut self, session: &Session) {
        let states = session.own.replayed_states();
        let path: Vec<Vec2> = states.map(|body| body.position.units()).collect();
        let Some((&confirmed, pending)) = path.split_first() else { return };
        if pending.iter().all(|&position| position == confirmed) {
            return;
        }
        let text = self.canvas.translate(words::NEWEST_SNAPSHOT).to_owned();
        self.draw_ghost(confirmed, text, palette::NOTICE);

        // Without reconciliation the inputs are pending all the same, but are not replayed.
        if !session.own.prediction.config.replays {
            return;
        }
        let dot_width = (self.projection.square_width() / 12.0).clamp(1.5, 4.0);
        for &position in pending {
            self.canvas.dot(self.projection.to_picture(position), dot_width, palette::INK);
        }
        let middle = self.projection.to_picture(pending[pending.len() / 2]);
        self.labels.push(Label {
            target: Area::around(middle, Vec2::splat(dot_width)),
            text: words::PENDING_INPUTS.with(self.canvas.lang, pending.len()),
            colour: palette::INK,
        });
    }

    /// An empty square with a label.
    fn draw_ghost(&mut self, position: Vec2, text: String, colour: Colour) {
        let square = self.projection.square_at(position);
        self.canvas.smooth_outline(square, LINE_THICKNESS, colour);
        self.labels.push(Label { target: square, text, colour });
    }
}
