//! The server's half of `rollback`: telling a client of the nearest squares, and of their keys.

use std::collections::VecDeque;

use super::Server;
use super::player::Player;
use crate::net::protocol::{MAX_KEY_CHANGES, MAX_NEIGHBOURS, Neighbour};
use crate::world::{Arrows, Body, EntityId, EntityKind, TICK_HZ, Tick};

/// A player with no input for this long is not just late. It stands still, so its keys count as up.
const MAX_TICKS_WITHOUT_INPUT: i64 = TICK_HZ as i64 / 4;

/// The arrows that the server has lately applied for one player.
#[derive(Default)]
pub struct KeyLog {
    /// Newest first.
    changes: VecDeque<(Tick, Arrows)>,
    last_input: Tick,
}

impl KeyLog {
    /// Call every tick. `applied` is `None` if there was no input.
    pub fn record(&mut self, tick: Tick, applied: Option<Arrows>) {
        if applied.is_some() {
            self.last_input = tick;
        }
        let is_silent = tick.since(self.last_input) > MAX_TICKS_WITHOUT_INPUT;
        let without_input = if is_silent { Arrows::NONE } else { self.arrows() };
        let arrows = applied.unwrap_or(without_input);
        if arrows != self.arrows() {
            self.changes.push_front((tick, arrows));
            self.changes.truncate(MAX_KEY_CHANGES);
        }
    }

    /// Within the last second, which leaves time for several snapshots to tell what came of it.
    pub fn were_held_lately(&self, now: Tick) -> bool {
        let Some(&(changed, arrows)) = self.changes.front() else { return false };
        arrows != Arrows::NONE || now.since(changed) < TICK_HZ as i64
    }

    fn arrows(&self) -> Arrows {
        self.changes.front().map_or(Arrows::NONE, |&(_, arrows)| arrows)
    }

    /// The changes whose age in ticks fits a byte.
    fn changes_before(&self, now: Tick) -> Vec<(u8, Arrows)> {
        let with_age = |&(tick, arrows)| Some((now.since(tick).try_into().ok()?, arrows));
        self.changes.iter().filter_map(with_age).collect()
    }
}

impl Server {
    /// The players who are nearest to this one. Solid bots fill any places that are left.
    pub(super) fn neighbours_of(&self, own: &Player, all: &[(EntityId, Body)]) -> Vec<Neighbour> {
        let mut others = all.to_vec();
        others.retain(|&(id, _)| match id.kind() {
            EntityKind::Player => id != own.id,
            EntityKind::Bot => self.config.world.rules.collide,
            EntityKind::Motion => false,
        });
        if others.len() > MAX_NEIGHBOURS {
            let centre = own.body.position.units();
            // The bits of a distance sort as it does.
            others.select_nth_unstable_by_key(MAX_NEIGHBOURS, |(id, body)| {
                (!id.is_player(), body.position.units().distance(centre).to_bits())
            });
            others.truncate(MAX_NEIGHBOURS);
        }

        let no_keys = KeyLog::default();
        let neighbour = |(id, body)| {
            let keys = self.player(id).map_or(&no_keys, |player| &player.keys);
            Neighbour { id, body, arrows: keys.arrows(), changes: keys.changes_before(self.tick) }
        };
        others.into_iter().map(neighbour).collect()
    }
}
