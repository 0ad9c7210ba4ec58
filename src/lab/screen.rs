//! `Screen`: what one client has on its field in one frame.
//!
//! The picture is drawn from this, so another window that is sent it can draw the same.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::client::{Blue, FiredShot, Parting, RenderState, Session, TimedHit};
use crate::measure::{CorrectionRun, Meters};
use crate::smoothing::Seconds;
use crate::world::{Arrows, EntityId, Position, Rules};

/// In units. A shorter step is rounding.
const MIN_MOVEMENT: f32 = 0.01;

/// Its times are on its client's clock.
#[derive(Clone, Serialize, Deserialize)]
pub struct Screen {
    pub time: Seconds,
    /// That of its client's own square.
    pub id: EntityId,
    pub watched: EntityId,
    pub rules: Rules,
    pub arrows: Arrows,
    pub green: RenderState,
    pub parting: Option<Parting>,
    /// Of the watched entity.
    pub red: Option<RenderState>,
    pub blues: BTreeMap<EntityId, Blue>,
    pub last_fired: Option<FiredShot>,
    pub last_hit_taken: Option<TimedHit>,
    /// When the last correction was learnt of, and its two ends.
    pub last_correction: Option<(Seconds, [Position; 2])>,
}

impl Screen {
    pub fn of(now: Seconds, session: &Session, meters: &Meters) -> Self {
        let mut blues = BTreeMap::from([(session.id, session.entities.me().blue)]);
        blues.extend(session.entities.others().map(|(id, entity)| (id, entity.blue)));
        let ends = |run: CorrectionRun| (run.time, [run.from, run.to].map(Position::nearest));
        Self {
            time: now,
            id: session.id,
            watched: session.watched_id(),
            rules: session.rules,
            arrows: session.own.arrows,
            green: session.own.green,
            parting: session.parting,
            red: session.watched_red(),
            blues,
            last_fired: session.shots.last_fired,
            last_hit_taken: session.shots.last_hit_taken,
            last_correction: meters.correction.last_run.map(ends),
        }
    }

    /// Every entity but its own, in order of id.
    pub fn others(&self) -> impl Iterator<Item = EntityId> {
        self.blues.keys().copied().filter(|&id| id != self.id)
    }

    /// Whether any square has moved or turned enough to be seen, or has come or gone.
    pub fn differs_from(&self, earlier: &Self) -> bool {
        let has_moved = |(now, before): (RenderState, RenderState)| {
            now.position.distance(before.position) > MIN_MOVEMENT || now.heading != before.heading
        };
        self.blues.len() != earlier.blues.len() || self.all().zip(earlier.all()).any(has_moved)
    }

    fn all(&self) -> impl Iterator<Item = RenderState> {
        let blues = self.blues.values().flat_map(|blue| blue.by_mode.into_values());
        blues.chain([self.green]).chain(self.red)
    }
}
