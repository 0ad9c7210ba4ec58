//! The entities that no player moves: bots and motions. Each one's body is a function of the tick
//! alone, so nothing is stepped.

use super::{Server, WorldConfig};
use crate::world::{Body, EntityId, EntityKind, bot_body};

/// A change of motions counts as this many teleports, so that nothing is drawn between an old
/// motion and a new one. It is large, so that the two motions' own counts are unlikely to cancel
/// it.
const TELEPORTS_PER_CHANGE: u8 = 127;

impl Server {
    pub fn set_world(&mut self, world: WorldConfig) {
        if world.motions != self.config.world.motions {
            self.motion_teleports = self.motion_teleports.wrapping_add(TELEPORTS_PER_CHANGE);
        }
        self.config.world = world;
    }

    pub(super) fn npcs(&self) -> impl Iterator<Item = (EntityId, Body)> {
        let bots = (1..=self.config.bots).map(EntityId::bot);
        let motions = (1..=self.config.world.motions.len() as u16).map(EntityId::motion);
        bots.chain(motions).filter_map(|id| Some((id, self.body_of(id)?)))
    }

    /// Any entity's body, as of the last tick.
    pub fn body_of(&self, id: EntityId) -> Option<Body> {
        let config = &self.config;
        let tick = config.phase.saturating_add_unsigned(self.tick.0);
        let number = id.number();
        match id.kind() {
            EntityKind::Player => Some(self.player(id)?.body),
            EntityKind::Bot if number > config.bots => None,
            EntityKind::Bot if config.are_bots_parked => {
                Some(Body::at(bot_body(number, config.phase).position))
            }
            EntityKind::Bot => Some(bot_body(number, tick)),
            EntityKind::Motion => {
                let body = config.world.motions.get(usize::from(number) - 1)?.body(tick);
                Some(Body { teleports: body.teleports.wrapping_add(self.motion_teleports), ..body })
            }
        }
    }
}
