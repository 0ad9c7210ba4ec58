//! Choosing the *watched* entity: the one that is shown in blue and red, and that the figures are
//! about.

use super::entities::Entities;
use crate::net::protocol::MAX_GROUP;
use crate::smoothing::Seconds;
use crate::world::EntityId;

/// How long the watched player must rest before another takes over.
const REST_BEFORE_TURNING: Seconds = Seconds(0.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Watch {
    /// Whichever player moves. In a crowd, one's own square from the first key on.
    Auto,
    Me,
    #[strum(to_string = "{0}")]
    Entity(EntityId),
}

pub struct Watcher {
    own_id: EntityId,
    pub watched: EntityId,
    has_pressed_keys: bool,
    /// When the watched entity last moved.
    last_movement: Option<Seconds>,
}

impl Watcher {
    pub fn new(own_id: EntityId) -> Self {
        Self { own_id, watched: own_id, has_pressed_keys: false, last_movement: None }
    }

    pub fn update(
        &mut self,
        now: Seconds,
        watch: Watch,
        is_pressing_keys: bool,
        entities: &Entities,
    ) {
        self.has_pressed_keys |= is_pressing_keys;
        let is_crowd = || entities.ids().filter(|id| id.is_player()).count() > MAX_GROUP;
        let wanted = match watch {
            Watch::Entity(id) => id,
            Watch::Me => self.own_id,
            Watch::Auto if is_pressing_keys || (self.has_pressed_keys && is_crowd()) => self.own_id,
            Watch::Auto => self.find_player(now, entities).unwrap_or(self.watched),
        };
        self.watched = if entities.get(wanted).is_some() { wanted } else { self.own_id };

        let is_moving = entities.get(self.watched).is_some_and(|entity| entity.is_moving());
        if is_moving || is_pressing_keys {
            self.last_movement = Some(now);
        }
    }

    /// The player to turn to: one who moves, or for a window that has just opened, the first.
    fn find_player(&self, now: Seconds, entities: &Entities) -> Option<EntityId> {
        let is_at_rest = self.last_movement.is_none_or(|last| now - last >= REST_BEFORE_TURNING);
        if !is_at_rest {
            return None;
        }
        let players = || entities.others().filter(|(id, _)| id.is_player());
        if let Some((id, _)) = players().find(|(_, player)| player.is_moving()) {
            return Some(id);
        }
        let (first_id, _) = players().next()?;
        let has_just_opened = !self.has_pressed_keys && self.watched == self.own_id;
        if has_just_opened && first_id < self.own_id { Some(first_id) } else { None }
    }
}
