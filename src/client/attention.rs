//! Choosing the entity that is shown in blue and red, and that the figures are about.

use super::entities::Entities;
use crate::smoothing::Seconds;
use crate::world::{EntityId, Kind};

/// How long the watched entity must rest before a bot or a motion takes its place, and before
/// another player does.
const LONG_REST: Seconds = Seconds(3.0);
const SHORT_REST: Seconds = Seconds(0.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// One's own square while it moves, and otherwise whoever does.
    Auto,
    Me,
    Entity(EntityId),
}

pub struct Attention {
    pub subject: EntityId,
    last_movement: Option<Seconds>,
}

impl Attention {
    pub fn new(own: EntityId) -> Self {
        Self { subject: own, last_movement: None }
    }

    pub fn update(
        &mut self,
        now: Seconds,
        watch: Watch,
        own: EntityId,
        is_playing: bool,
        entities: &Entities,
    ) {
        let moves = |id| entities.get(id).is_some_and(|entity| entity.is_moving());
        let rest = self.last_movement.map_or(LONG_REST, |last| now - last);
        let kind = self.subject.kind().0;
        let deserves_it = |&id: &EntityId| match id.kind().0 {
            other if other < kind => true,
            Kind::Player => rest >= SHORT_REST,
            _ => rest >= LONG_REST,
        };
        let movers = entities.others().map(|(id, _)| id).filter(|&id| moves(id));
        let chosen = match watch {
            Watch::Entity(id) => id,
            Watch::Auto if !is_playing => {
                movers.filter(deserves_it).min_by_key(|id| id.kind()).unwrap_or(self.subject)
            }
            _ => own,
        };
        self.subject = if entities.get(chosen).is_some() { chosen } else { own };
        if is_playing || moves(self.subject) {
            self.last_movement = Some(now);
        }
    }
}
