//! Blue: every entity that the server has told of, as each mode draws it.

use std::collections::BTreeMap;

use enum_map::EnumMap;
use glam::Vec2;

use super::interpolation::{Interpolation, within_level};
use super::{Mode, OwnSquare, RenderState};
use crate::smoothing::Seconds;
use crate::world::{EntityId, Rules, SPEED, TimedBody};

/// More than any server has. It bounds what a hostile one can make a client hold.
const MAX_ENTITIES: usize = 2048;
/// After a change of mode, a square slides to the new mode's position at this speed. It is below
/// the squares' own, so that a change never moves one backward.
const MODE_CHANGE_SPEED: f32 = SPEED / 2.0;

pub struct Entity {
    /// Its state in the newest snapshot.
    pub newest: TimedBody,
    pub blue: Blue,
    /// Whether `rollback` predicts it.
    pub is_rolled_back: bool,
    /// What is left of the gap between the last mode's position and the chosen mode's.
    mode_change_offset: Vec2,
}

/// Where an entity is drawn in one frame. Another window is told only what is shown.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[serde(into = "RenderState", from = "RenderState")]
pub struct Blue {
    pub by_mode: EnumMap<Mode, RenderState>,
    /// As the chosen mode draws it, or on its way there after a change of mode.
    pub shown: RenderState,
}

impl Blue {
    /// A lane shows one mode. Outside lanes, the picture shows the chosen one.
    pub fn in_lane(&self, lane: Option<Mode>) -> RenderState {
        match lane {
            Some(mode) => self.by_mode[mode],
            None => self.shown,
        }
    }
}

impl From<RenderState> for Blue {
    fn from(shown: RenderState) -> Self {
        Self { by_mode: EnumMap::from_fn(|_| shown), shown }
    }
}

impl From<Blue> for RenderState {
    fn from(blue: Blue) -> Self {
        blue.shown
    }
}

pub struct Entities {
    pub own_id: EntityId,
    all: BTreeMap<EntityId, Entity>,
    pub interpolation: Interpolation,
    last_mode: Option<Mode>,
}

impl Entities {
    /// Starts with one's own square, which is never removed.
    pub fn new(own_id: EntityId, own: TimedBody) -> Self {
        let all = BTreeMap::from([(own_id, Entity::new(own))]);
        Self { own_id, all, interpolation: Interpolation::new(), last_mode: None }
    }

    /// Takes what the newest snapshot says of an entity.
    pub fn note_newest(&mut self, id: EntityId, state: TimedBody) {
        if let Some(entity) = self.all.get_mut(&id) {
            entity.newest = state;
        } else if self.all.len() < MAX_ENTITIES {
            self.all.insert(id, Entity::new(state));
        }
    }

    /// Takes where each entity is drawn in this frame, once the interpolation and the predictions
    /// have advanced.
    pub fn update_positions(
        &mut self,
        delta_time: Seconds,
        mode: Mode,
        own: &OwnSquare,
        rules: Rules,
    ) {
        // One that has left stays until the chosen mode has drawn its end.
        let chosen = self.interpolation.of(mode);
        self.all.retain(|id, _| *id == self.own_id || chosen.get(id).is_some());

        if self.last_mode.replace(mode).is_some_and(|last_mode| last_mode != mode) {
            for Entity { blue, mode_change_offset, .. } in self.all.values_mut() {
                *mode_change_offset = blue.shown.position - blue.by_mode[mode].position;
            }
        }
        for each_mode in Mode::ALL {
            for &(id, drawn) in self.interpolation.of(each_mode).drawn() {
                if let Some(entity) = self.all.get_mut(&id) {
                    entity.blue.by_mode[each_mode] = drawn.into();
                }
            }
        }
        for (&id, entity) in &mut self.all {
            let mut rolled_back = own.rollback.draw_other(id);
            if id == self.own_id {
                entity.blue.by_mode[Mode::Predict] = own.predict.drawn;
                rolled_back = Some(own.rollback.drawn);
            }
            entity.take_rollback(rolled_back, mode);

            let known = entity.blue.by_mode[mode].position;
            let eased = entity.ease_toward(mode, delta_time);
            let position = within_level(rules, id, known, eased.position);
            entity.blue.shown = RenderState { position, ..eased };
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.all.keys().copied()
    }

    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        self.all.get(&id)
    }

    /// One's own square, as the server tells of it.
    pub fn me(&self) -> &Entity {
        &self.all[&self.own_id]
    }

    /// Every entity but one's own, in order of id.
    pub fn others(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        self.all.iter().map(|(&id, entity)| (id, entity)).filter(|&(id, _)| id != self.own_id)
    }
}

impl Entity {
    fn new(first: TimedBody) -> Self {
        let blue = RenderState::from(first).into();
        Self { newest: first, blue, is_rolled_back: false, mode_change_offset: Vec2::ZERO }
    }

    /// Whether it moves in the newest snapshot, or has yet to be drawn where it stopped.
    pub fn is_moving(&self) -> bool {
        let body = self.newest.body;
        !body.is_at_rest() || self.blue.shown.position != body.position.units()
    }

    /// `predicted` is `None` if it is interpolated. In a crowd, a player goes from the one to the
    /// other as it comes and goes, which is shown as a change of mode is.
    fn take_rollback(&mut self, predicted: Option<RenderState>, mode: Mode) {
        let state = &mut self.blue.by_mode[Mode::Rollback];
        *state = predicted.unwrap_or(*state);
        if mode == Mode::Rollback && predicted.is_some() != self.is_rolled_back {
            self.mode_change_offset = self.blue.shown.position - state.position;
        }
        self.is_rolled_back = predicted.is_some();
    }

    /// Shrinks the offset that a change of mode left, and adds the rest to that mode's position.
    fn ease_toward(&mut self, mode: Mode, delta_time: Seconds) -> RenderState {
        let target = self.blue.by_mode[mode];
        let distance = self.mode_change_offset.length();
        // A long way goes faster, so that it does not take many seconds.
        let speed = MODE_CHANGE_SPEED.max(distance / 2.0);
        let distance_left = distance - speed * delta_time.0 as f32;

        let has_teleported = target.teleports != self.blue.shown.teleports;
        self.mode_change_offset = if distance_left > 0.0 && !has_teleported {
            self.mode_change_offset.clamp_length_max(distance_left)
        } else {
            Vec2::ZERO
        };
        RenderState { position: target.position + self.mode_change_offset, ..target }
    }
}
