//! Choosing the *watched* entity: the one that is shown in blue and red, and that the figures are
//! about.

use super::entities::Entities;
use crate::smoothing::Seconds;
use crate::world::{EntityId, EntityKind};

/// How long the watched entity must rest before another player takes over from it.
const REST_BEFORE_PLAYER: Seconds = Seconds(0.5);
/// How long it must rest before a bot or a motion does.
const REST_BEFORE_NPC: Seconds = Seconds(3.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// One's own square while it moves, and otherwise whoever does.
    Auto,
    Me,
    Entity(EntityId),
}

pub struct Watcher {
    own_id: EntityId,
    watched: EntityId,
    last_movement: Option<Seconds>,
}

impl Watcher {
    pub fn new(own_id: EntityId) -> Self {
        Self { own_id, watched: own_id, last_movement: None }
    }

    pub fn watched(&self) -> EntityId {
        self.watched
    }

    pub fn update(
        &mut self,
        now: Seconds,
        watch: Watch,
        is_pressing_keys: bool,
        entities: &Entities,
    ) {
        let wanted = match watch {
            Watch::Entity(id) => id,
            Watch::Me => self.own_id,
            Watch::Auto if is_pressing_keys => self.own_id,
            Watch::Auto => self.find_successor(now, entities).unwrap_or(self.watched),
        };
        self.watched = if entities.get(wanted).is_some() { wanted } else { self.own_id };

        let is_moving = entities.get(self.watched).is_some_and(|entity| entity.is_moving());
        if is_pressing_keys || is_moving {
            self.last_movement = Some(now);
        }
    }

    /// A moving entity that should take over from the watched one. Kinds sort by how interesting
    /// they are, and a more interesting kind takes over at once.
    fn find_successor(&self, now: Seconds, entities: &Entities) -> Option<EntityId> {
        let has_rested_for = |rest| self.last_movement.is_none_or(|last| now - last >= rest);
        let may_take_over = |id: EntityId| match id.kind() {
            kind if kind < self.watched.kind() => true,
            EntityKind::Player => has_rested_for(REST_BEFORE_PLAYER),
            EntityKind::Motion | EntityKind::Bot => has_rested_for(REST_BEFORE_NPC),
        };
        entities
            .others()
            .filter(|&(id, entity)| entity.is_moving() && may_take_over(id))
            .map(|(id, _)| id)
            .min_by_key(|id| (id.kind(), id.number()))
    }
}
