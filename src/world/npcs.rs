//! The entities that no player moves: bots and motions. Each one's body is a function of the tick
//! alone, so nothing is stepped.

use super::body::Body;
use super::bots::bot_body;
use super::id::{EntityId, EntityKind};
use super::motion::Motion;
use super::tick::Tick;

/// A change of motions counts as this many teleports, so that nothing is drawn between an old
/// motion and a new one. It is large, so that the two motions' own counts are unlikely to cancel
/// it.
const TELEPORTS_PER_CHANGE: u8 = 127;

#[derive(Clone, Debug, Default)]
pub struct Npcs {
    bot_count: u16,
    motions: Vec<Motion>,
    /// Added to each motion's own count of teleports.
    extra_teleports: u8,
    /// The ticks by which they all run ahead of the server.
    phase: i64,
    /// Whether the bots stand still, where `phase` puts them.
    pub are_bots_parked: bool,
}

impl Npcs {
    pub fn new(bot_count: u16, phase: i64) -> Self {
        Self { bot_count, phase, ..Self::default() }
    }

    pub fn set_motions(&mut self, motions: &[Motion]) {
        if self.motions != motions {
            self.motions = motions.to_vec();
            self.extra_teleports = self.extra_teleports.wrapping_add(TELEPORTS_PER_CHANGE);
        }
    }

    /// In ascending order.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        let bots = (1..=self.bot_count).map(EntityId::bot);
        let motions = (1..=self.motions.len() as u16).map(EntityId::motion);
        bots.chain(motions)
    }

    /// `None` if `id` is not one of these entities.
    pub fn body(&self, id: EntityId, tick: Tick) -> Option<Body> {
        let tick = self.phase.saturating_add_unsigned(tick.0);
        let number = id.number();
        match id.kind() {
            EntityKind::Bot if number > self.bot_count => None,
            EntityKind::Bot if self.are_bots_parked => {
                Some(Body::at(bot_body(number, self.phase).position))
            }
            EntityKind::Bot => Some(bot_body(number, tick)),
            EntityKind::Motion => {
                let motion = self.motions.get(usize::from(number) - 1)?;
                let mut body = motion.body(tick);
                body.teleports = body.teleports.wrapping_add(self.extra_teleports);
                Some(body)
            }
            EntityKind::Player => None,
        }
    }
}
