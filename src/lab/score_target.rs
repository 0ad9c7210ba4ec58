//! What a simulation scores: one entity, as something draws it.

use super::mirror_model::MirrorModel;
use crate::client::{Event, Mode, Session};
use crate::measure::{Point, Scorer};
use crate::smoothing::Seconds;
use crate::world::EntityId;

/// How long a mode has to settle before it is scored, once its buffer has filled.
const SETTLING_TIME: Seconds = Seconds(0.5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreTarget {
    /// `None` is the client's own square, whose id is not known until it joins.
    pub(super) entity: Option<EntityId>,
    drawn_by: DrawnBy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum DrawnBy {
    /// `None` is whichever mode is on show.
    Mode(Option<Mode>),
    MirrorModel,
}

impl ScoreTarget {
    /// The client's own square, as it is shown.
    pub const OWN_SQUARE: Self = Self { entity: None, drawn_by: DrawnBy::Mode(None) };

    /// An entity, as it is shown.
    pub const fn entity(id: EntityId) -> Self {
        Self { entity: Some(id), ..Self::OWN_SQUARE }
    }

    /// The same entity as `mode` draws it, whether or not that mode is on show.
    pub const fn drawn_by(self, mode: Mode) -> Self {
        Self { drawn_by: DrawnBy::Mode(Some(mode)), ..self }
    }

    /// The same entity as the model of Mirror's rule would draw it, from the same snapshots.
    pub const fn drawn_by_mirror_model(self) -> Self {
        Self { drawn_by: DrawnBy::MirrorModel, ..self }
    }
}

pub struct TargetScorer {
    pub target: ScoreTarget,
    pub scorer: Scorer,
    /// `None` until its first snapshot, or if it does not draw the target.
    mirror_model: Option<MirrorModel>,
    /// The time from one frame to the next.
    frame_time: Seconds,
}

impl TargetScorer {
    pub fn new(target: ScoreTarget, fps: u32) -> Self {
        let frame_time = Seconds(1.0 / f64::from(fps));
        Self { target, scorer: Scorer::default(), mirror_model: None, frame_time }
    }

    /// Gives the scorer the position at which the client's frame at `now` drew the target.
    pub fn score_frame(
        &mut self,
        now: Seconds,
        session: &Session,
        events: &[Event],
        first_join: Seconds,
    ) {
        let id = self.target.entity.unwrap_or(session.id);
        let Some(entity) = session.entities.get(id) else { return };
        // The client counts server time from its join.
        let join = Seconds::from(session.server_time_at_join);
        let drawn = match self.target.drawn_by {
            DrawnBy::Mode(mode) => {
                let square = entity.blue.in_lane(mode);
                Some(Point::drawn_at(join + square.time, square))
            }
            DrawnBy::MirrorModel => {
                self.show_snapshots_to_mirror_model(now, join, events);
                self.mirror_model.as_mut().map(|model| model.on_frame(self.frame_time))
            }
        };
        let Some(drawn) = drawn else { return };
        let delay = now - drawn.time;

        // A slow link joins late, and a long buffer then has to fill.
        self.scorer.not_before = first_join + delay + SETTLING_TIME;
        self.scorer.push(Point { time: now, ..drawn }, delay);
    }

    fn show_snapshots_to_mirror_model(&mut self, now: Seconds, join: Seconds, events: &[Event]) {
        let truth = &self.scorer.truth;
        if truth.time_range().is_none() {
            return;
        }
        for event in events {
            let Event::Snapshot(info) = event else { continue };
            // A snapshot holds the true position at its tick.
            let snapshot = truth.at(join + info.server_time);
            let interval = Seconds(1.0 / f64::from(info.sync_hz));
            match &mut self.mirror_model {
                Some(model) => model.on_snapshot(snapshot, now, interval),
                None => self.mirror_model = Some(MirrorModel::new(snapshot, now, interval)),
            }
        }
    }
}
