//! Blue: every entity, as each mode draws it.

use std::collections::BTreeMap;

use glam::Vec2;

use super::smoother::{Playback, Setup, Smoother};
use super::{Look, Mode, Modes, PerMode, Timing};
use crate::smoothing::Seconds;
use crate::world::{EntityId, FIELD, Kind, SPEED, Stamped, onto_field};

/// More than any server has, and a bound on what a false one can make a client hold.
const MOST_ENTITIES: usize = 2048;
/// Under the squares' own speed, so a change of mode never moves one backward.
const HANDOVER_SPEED: f32 = SPEED / 2.0;

#[derive(Clone)]
pub struct Entity {
    pub newest: Stamped,
    pub drawn: PerMode<Look>,
    /// The chosen mode's result, eased over from the mode chosen before.
    pub shown: Look,
    handover: Vec2,
}

/// Every mode runs all the time, on the same snapshots. That gives lanes and comparisons for
/// free, and a change of mode finds the new one warm.
pub struct Entities {
    own: EntityId,
    all: BTreeMap<EntityId, Entity>,
    smoothers: Vec<(Mode, Box<dyn Smoother>)>,
    chosen: Option<Mode>,
}

/// A guess stops at the walls. A recorded motion may put its very centre on one.
fn within_walls(id: EntityId, place: Vec2) -> Vec2 {
    if id.kind().0 == Kind::Motion { place.clamp(Vec2::ZERO, FIELD) } else { onto_field(place) }
}

impl Entities {
    pub fn new(own: EntityId, modes: Modes, setup: &Setup) -> Self {
        let smoothers = modes.iter().map(|mode| (mode, mode.smoother(setup))).collect();
        Self { own, all: BTreeMap::new(), smoothers, chosen: None }
    }

    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds, interval: Seconds) {
        for (_, smoother) in &mut self.smoothers {
            smoother.observe(server_time, arrival, interval);
        }
    }

    pub fn receive(&mut self, id: EntityId, stamped: Stamped, may_be_new: bool) {
        let has_room = self.all.len() < MOST_ENTITIES;
        match self.all.get_mut(&id) {
            Some(entity) if stamped.time > entity.newest.time => entity.newest = stamped,
            Some(_) => {}
            None if may_be_new && has_room => {
                let (shown, handover) = (Look::from(stamped), Vec2::ZERO);
                let drawn = PerMode::from_fn(|_| shown);
                self.all.insert(id, Entity { newest: stamped, drawn, shown, handover });
            }
            None => return,
        }
        self.smoothers.iter_mut().for_each(|(_, smoother)| smoother.receive(id, stamped.sample()));
    }

    pub fn remove_where(&mut self, has_left: impl Fn(EntityId) -> bool) {
        for (id, _) in self.all.extract_if(.., |&id, _| id != self.own && has_left(id)) {
            self.smoothers.iter_mut().for_each(|(_, smoother)| smoother.forget(id));
        }
    }

    /// `predicted` is one's own square, for the modes that predict it.
    pub fn draw(
        &mut self,
        now: Seconds,
        frame: Seconds,
        setup: &Setup,
        chosen: Mode,
        predicted: Look,
    ) {
        if self.chosen.replace(chosen).is_some_and(|before| before != chosen) {
            for entity in self.all.values_mut() {
                entity.handover = entity.shown.position - entity.drawn[chosen].position;
            }
        }
        for (mode, smoother) in &mut self.smoothers {
            let mut entities = self.all.iter_mut();
            let predicts = (mode.timing() == Timing::Predicted).then_some(self.own);
            smoother.draw(now, setup, &mut |drawn| {
                if let Some(((&id, entity), drawn)) = entities.next().zip(drawn) {
                    let drawn = if predicts == Some(id) { predicted } else { drawn };
                    entity.drawn[*mode] =
                        Look { position: within_walls(id, drawn.position), ..drawn };
                }
            });
        }
        self.all.iter_mut().for_each(|(&id, entity)| entity.show(id, chosen, frame));
    }

    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        self.all.get(&id)
    }

    pub fn me(&self) -> &Entity {
        &self.all[&self.own]
    }

    pub fn others(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        self.all.iter().map(|(&id, entity)| (id, entity)).filter(|&(id, _)| id != self.own)
    }

    pub fn playback(&self, mode: Mode) -> Option<Playback> {
        self.smoothers.iter().find(|(running, _)| *running == mode)?.1.playback()
    }
}

impl Entity {
    /// As a lane's mode draws it, or as it is shown outside lanes.
    pub fn in_lane(&self, lane: Option<Mode>) -> Look {
        lane.map_or(self.shown, |mode| self.drawn[mode])
    }

    /// By the server's newest word, or on its way there.
    pub fn is_moving(&self) -> bool {
        !self.newest.body.is_at_rest() || self.shown.position != self.newest.body.place()
    }

    fn show(&mut self, id: EntityId, mode: Mode, frame: Seconds) {
        let drawn = self.drawn[mode];
        let left = self.handover.length()
            - HANDOVER_SPEED.max(self.handover.length() / 2.0) * frame.0 as f32;
        let goes_on = left > 0.0 && drawn.teleports == self.shown.teleports;
        self.handover = if goes_on { self.handover.clamp_length_max(left) } else { Vec2::ZERO };
        self.shown = Look { position: within_walls(id, drawn.position + self.handover), ..drawn };
    }
}
