//! What happens on the field besides movement: shots, corrections and pending inputs.

use glam::Vec2;

use crate::client::Session;
use crate::lab::Screen;
use crate::net::protocol::{Outcome, Verdict};
use crate::scene::draw::Canvas;
use crate::scene::draw::labels::Label;
use crate::scene::geometry::{Area, Projection};
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::Seconds;
use crate::world::Position;

const CORRECTION_SHOWS_FOR: Seconds = Seconds(1.2);
pub const SHOT_SHOWS_FOR: Seconds = Seconds(2.0);
const LINE_THICKNESS: f32 = 1.5;
const BOLD_THICKNESS: f32 = 2.5;
/// The radius of the cross that marks an aim, in widths of a square.
const AIM_SCALE: f32 = 0.3;
const MIN_AIM_RADIUS: f32 = 6.0;

/// Draws over the squares, and gathers the labels for what it draws. Positions are in units.
pub struct Overlay<'a> {
    pub canvas: &'a mut Canvas,
    pub projection: Projection,
    /// The most important first.
    pub labels: Vec<Label>,
}

impl Overlay<'_> {
    pub fn draw_events(&mut self, view: &View, screen: &Screen) {
        // Where the server judged one's own square to be when another player hit it.
        if let Some(taken) = screen.last_hit_taken
            && screen.time - taken.time < SHOT_SHOWS_FOR
        {
            let lang = self.canvas.lang;
            let text = words::HIT_HERE.with(lang, words::of_entity(taken.hit.by, lang));
            self.draw_ghost(taken.hit.position.units(), &text, palette::NOTICE);
        }
        if let Some(fired) = screen.last_fired
            && screen.time - fired.time < SHOT_SHOWS_FOR
        {
            let [from, aim] = [fired.from, fired.shot.aim].map(Position::units);
            let stopped_at = screen.rules.wall_between(from, aim).unwrap_or(aim);
            let end = self.projection.to_picture(stopped_at);
            let muzzle = self.projection.square_at(from).nearest_to(end);
            self.canvas.line(muzzle, end, LINE_THICKNESS, palette::MUTED);
            self.draw_shot(aim, fired.verdict);
        }
        if !view.shows_prediction() {
            return;
        }
        if let Some(&(time, ends)) = screen.last_corrections.get(&view.mode())
            && screen.time - time < CORRECTION_SHOWS_FOR
        {
            self.draw_correction(ends.map(Position::units));
        }
        if view.settings.shows(view.settings.markers || view.settings.timeline)
            && view.watches_self()
            && let Some(session) = view.client.session()
        {
            self.draw_pending_inputs(session);
        }
    }

    /// `verdict` is `None` until the server's arrives.
    pub fn draw_shot(&mut self, aim: Vec2, verdict: Option<Verdict>) {
        let lang = self.canvas.lang;
        let (phrase, colour) = match verdict.map(|verdict| verdict.outcome) {
            None => (words::AIMED, palette::INK),
            Some(Outcome::Hit) => (words::HIT, palette::GREEN),
            Some(Outcome::Miss) => (words::MISS, palette::INK),
            Some(Outcome::Blocked) => (words::BLOCKED, palette::INK),
            Some(Outcome::TooSoon) => (words::TOO_SOON, palette::MUTED),
        };
        let square = self.projection.square_at(aim);
        let radius = (square.width() * AIM_SCALE).max(MIN_AIM_RADIUS);
        self.canvas.cross(square.centre(), radius, BOLD_THICKNESS, colour);
        self.labels.push(Label::new(square, phrase.text(lang), colour));

        // Lag compensation: where the server rewound the target to, and where it really was by then.
        let Some(target) = verdict.and_then(|verdict| verdict.target) else { return };
        if target.rewound_ms > 0 {
            let text = words::REWOUND.with(lang, target.rewound_ms);
            self.draw_ghost(target.judged.units(), &text, palette::NOTICE);
        }
        if target.present.units() != aim {
            self.draw_ghost(target.present.units(), words::BY_THEN.text(lang), palette::INK);
        }
    }

    /// An arrow from a wrong prediction to where reconciliation put it.
    fn draw_correction(&mut self, [from, to]: [Vec2; 2]) {
        let distance = format!("{:.1}", from.distance(to));
        let text = words::CORRECTED.with(self.canvas.lang, distance.trim_end_matches(".0"));
        self.draw_ghost(from, &text, palette::NOTICE);

        let [from, to] = [from, to].map(|end| self.projection.to_picture(end));
        self.canvas.arrow(from, to, BOLD_THICKNESS, palette::NOTICE);
    }

    /// The server's newest position, and a dot for each input that reconciliation replays from it.
    fn draw_pending_inputs(&mut self, session: &Session) {
        let states = session.own.replayed_states();
        let path: Vec<Vec2> = states.map(|body| body.position.units()).collect();
        let Some((&confirmed, pending)) = path.split_first() else { return };
        if pending.iter().all(|&position| position == confirmed) {
            return;
        }
        self.draw_ghost(confirmed, self.canvas.translate(words::NEWEST_SNAPSHOT), palette::NOTICE);

        // Without reconciliation the inputs are pending all the same, but are not replayed.
        if !session.own.replays {
            return;
        }
        let dot_width = (self.projection.square_width() / 12.0).clamp(1.5, 4.0);
        for &position in pending {
            self.canvas.dot(self.projection.to_picture(position), dot_width, palette::INK);
        }
        let middle = self.projection.to_picture(pending[pending.len() / 2]);
        let text = words::PENDING_INPUTS.with(self.canvas.lang, pending.len());
        self.labels.push(Label::new(Area::square(middle, dot_width), text, palette::INK));
    }

    /// An empty square with a label.
    fn draw_ghost(&mut self, position: Vec2, text: &str, colour: Colour) {
        let square = self.projection.square_at(position);
        self.canvas.smooth_outline(square, LINE_THICKNESS, colour);
        self.labels.push(Label::new(square, text, colour));
    }
}
