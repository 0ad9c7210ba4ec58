//! What happens on the field besides movement: pending inputs, corrections and shots.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::labels::Label;
use super::projection::Projection;
use super::{Area, Colour, View, palette, words};
use crate::client::{Mode, Session};
use crate::net::protocol::Outcome;
use crate::smoothing::Seconds;

const CORRECTION_SHOWS_FOR: Seconds = Seconds(1.2);
const SHOT_SHOWS_FOR: Seconds = Seconds(2.0);

/// Returns their labels, the most important first.
pub fn draw(canvas: &mut Canvas, onto: Projection, view: &View) -> Vec<Label> {
    let Some(session) = view.client.session() else { return Vec::new() };
    let mut overlay = Overlay { canvas, onto, now: view.client.now().into(), labels: Vec::new() };
    overlay.shot(session);
    if view.mode() == Mode::Predict
        && view.settings.preset().shows_client
        && view.watched_other().is_none()
    {
        overlay.correction(session);
        if !view.settings.clean {
            overlay.pending_inputs(session);
        }
    }
    overlay.labels
}

struct Overlay<'a> {
    canvas: &'a mut Canvas,
    onto: Projection,
    now: Seconds,
    labels: Vec<Label>,
}

impl Overlay<'_> {
    /// An empty square with a label.
    fn ghost(&mut self, place: Vec2, text: String, colour: Colour) {
        let square = self.onto.square_at(place, 1.0);
        self.canvas.frame(square, 1.5, colour);
        self.labels.push(Label { square, text, colour });
    }

    /// The path that every snapshot replays, from the server's last word on.
    fn pending_inputs(&mut self, session: &Session) {
        let places = Vec::from_iter(
            session.own.replayed_states().into_iter().map(|body| body.position.units()),
        );
        if places.iter().any(|&place| place != places[0]) {
            self.ghost(
                places[0],
                words::PENDING_INPUTS.with(self.canvas.lang, places.len() - 1),
                palette::INK,
            );
            // Without reconciliation they wait all the same, and are not replayed.
            for &place in places.iter().filter(|_| session.own.prediction.config.replays) {
                let dot = Vec2::splat((self.onto.square() / 12.0).clamp(1.5, 4.0));
                self.canvas.smooth_block(Area::around(self.onto.point(place), dot), palette::INK);
            }
        }
    }

    fn correction(&mut self, session: &Session) {
        let recent =
            session.own.last_correction.filter(|last| self.now - last.time < CORRECTION_SHOWS_FOR);
        let Some([predicted, corrected]) =
            recent.map(|last| [last.correction.predicted.0, last.correction.corrected.0])
        else {
            return;
        };
        let size = format!("{:.1}", predicted.distance(corrected));
        self.ghost(
            predicted,
            words::CORRECTED.with(self.canvas.lang, size.trim_end_matches(".0")),
            palette::NOTICE,
        );
        let (from, to) = (self.onto.point(predicted), self.onto.point(corrected));
        self.canvas.line(from, to, 1.5, palette::NOTICE);
        self.canvas.pointer(
            from.lerp(to, 0.6),
            (to - from).normalize_or_zero(),
            4.5,
            palette::NOTICE,
        );
    }

    fn shot(&mut self, session: &Session) {
        let lang = self.canvas.lang;
        if let Some(hit_taken) = session
            .shots
            .last_hit_taken
            .filter(|last| self.now - last.time < SHOT_SHOWS_FOR)
            .map(|last| last.hit)
        {
            self.ghost(
                hit_taken.position.units(),
                words::HIT_HERE.with(lang, hit_taken.by),
                palette::NOTICE,
            );
        }
        let Some((shot, verdict)) = session
            .shots
            .last_fired
            .filter(|last| self.now - last.time < SHOT_SHOWS_FOR)
            .map(|last| (last.shot, last.verdict))
        else {
            return;
        };
        let (phrase, colour) = match verdict.map(|verdict| verdict.outcome) {
            None => (words::AIMED, palette::INK),
            Some(Outcome::Hit) => (words::HIT, palette::LOCAL),
            Some(Outcome::Miss) => (words::MISS, palette::INK),
            Some(Outcome::TooSoon) => (words::TOO_SOON, palette::MUTED),
        };
        let (aim, reach) = (self.onto.point(shot.aim.units()), (self.onto.square() * 0.3).max(6.0));
        for arm in [vec2(reach, reach), vec2(reach, -reach)] {
            self.canvas.line(aim - arm, aim + arm, 2.5, colour);
        }
        let square = self.onto.square_at(shot.aim.units(), 1.0);
        self.labels.push(Label { square, text: phrase.text(lang).to_owned(), colour });
        if let Some(target) = verdict.and_then(|verdict| verdict.target) {
            if target.rewound_ms > 0 {
                self.ghost(
                    target.judged.units(),
                    words::REWOUND.with(lang, target.rewound_ms),
                    palette::NOTICE,
                );
            }
            self.ghost(
                target.present.units(),
                words::BY_THEN.text(lang).to_owned(),
                palette::SERVER,
            );
        }
    }
}
