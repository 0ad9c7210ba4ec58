//! `Screen`: what one client has on its field in one frame.
//!
//! The picture is drawn from this, so another window that is sent it can draw the same.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::client::{Blue, FiredShot, Mode, Parting, RenderState, Session, TimedHit};
use crate::measure::Meters;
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
    /// Whether `rollback` predicts that one.
    pub is_watched_rolled_back: bool,
    pub rules: Rules,
    pub arrows: Arrows,
    pub green: RenderState,
    pub parting: Option<Parting>,
    /// Of the watched entity.
    pub red: Option<RenderState>,
    pub blues: BTreeMap<EntityId, Blue>,
    pub last_fired: Option<FiredShot>,
    pub last_hit_taken: Option<TimedHit>,
    /// When each mode last learnt of a correction of the watched entity, and its two ends.
    pub last_corrections: BTreeMap<Mode, (Seconds, [Position; 2])>,
}

impl Screen {
    pub fn of(now: Seconds, session: &Session, meters: &Meters) -> Self {
        let mut blues = BTreeMap::from([(session.id, session.entities.me().blue)]);
        blues.extend(session.entities.others().map(|(id, entity)| (id, entity.blue)));
        let last_correction = |mode| {
            let run = meters.correction[mode].last_runs.get(&session.watched_id())?;
            Some((mode, (run.time, [run.from, run.to].map(Position::nearest))))
        };
        Self {
            time: now,
            id: session.id,
            watched: session.watched_id(),
            is_watched_rolled_back: session.watched_entity().is_rolled_back,
            rules: session.rules,
            arrows: session.own.arrows,
            green: session.own.green.drawn,
            parting: session.own.parting,
            red: session.watched_red(),
            blues,
            last_fired: session.shots.last_fired,
            last_hit_taken: session.shots.last_hit_taken,
            last_corrections: Mode::ALL.into_iter().filter_map(last_correction).collect(),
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
