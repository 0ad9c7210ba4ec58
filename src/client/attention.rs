//! Choosing the entity that the figures are about.

use super::entities::Entities;
use crate::smoothing::Seconds;
use crate::world::EntityId;

/// Once the watched entity has rested this long, another that moves takes its place.
const LONG_REST: Seconds = Seconds(3.0);

pub struct Attention {
    pub subject: EntityId,
    last_movement: Option<Seconds>,
}

impl Attention {
    pub fn new(own: EntityId) -> Self {
        Self { subject: own, last_movement: None }
    }

    /// One's own square comes first while a key is down.
    pub fn update(&mut self, now: Seconds, own: EntityId, is_playing: bool, entities: &Entities) {
        let moves = |id| {
            entities
                .get(id)
                .is_some_and(|entity| entity.newest.velocity != Some(Default::default()))
        };
        if is_playing || entities.get(self.subject).is_none() {
            *self = Self { subject: own, last_movement: is_playing.then_some(now) };
        } else if moves(self.subject) {
            self.last_movement = Some(now);
        } else if self.last_movement.is_none_or(|last| now - last >= LONG_REST) {
            self.subject =
                entities.others().map(|(id, _)| id).find(|&id| moves(id)).unwrap_or(self.subject);
        }
    }
}
