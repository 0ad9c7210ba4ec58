//! The entities that no player moves. Each one's place is a function of the tick alone.

use super::bots::bot_body;
use super::{Body, EntityId, EntityKind, Motion, Tick};

#[derive(Clone, Debug, Default)]
pub struct Npcs {
    bots: u16,
    motions: Vec<Motion>,
    /// Counts as a teleport, so that nothing is drawn between two different motions.
    changes: u8,
    /// Ticks by which they are ahead of the server.
    phase: i64,
}

impl Npcs {
    pub fn new(bots: u16, phase: i64) -> Self {
        Self { bots, phase, ..Self::default() }
    }

    pub fn set_motions(&mut self, motions: &[Motion]) {
        if self.motions != motions {
            // A large step, so that the two motions' own counts are unlikely to cancel it.
            (self.motions, self.changes) = (motions.to_vec(), self.changes.wrapping_add(127));
        }
    }

    /// In order.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        (1..=self.bots)
            .map(EntityId::bot)
            .chain((1..=self.motions.len() as u16).map(EntityId::motion))
    }

    pub fn body(&self, id: EntityId, tick: Tick) -> Option<Body> {
        let tick = self.phase.saturating_add_unsigned(tick.0);
        match (id.kind(), id.number()) {
            (EntityKind::Player, _) => None,
            (EntityKind::Bot, number) => (number <= self.bots).then(|| bot_body(number, tick)),
            (EntityKind::Motion, number) => {
                let body = self.motions.get(usize::from(number) - 1)?.body(tick);
                Some(Body { teleports: body.teleports.wrapping_add(self.changes), ..body })
            }
        }
    }
}
