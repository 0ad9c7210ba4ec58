//! Passing each window's screen to the others that show it, with the world to stand between them.
//!
//! A real game has no such thing. These messages skip the simulated link, as red's do.

use std::net::SocketAddr;

use super::Server;
use crate::net::protocol::{MAX_SHOWN_ENTITIES, Secret, ServerMessage};
use crate::world::{Body, EntityId};

/// Enough for 240 frames a second. It bounds what one client can have the server send.
const MAX_SCREENS_PER_TICK: u8 = 4;

impl Server {
    /// A screen also goes to the players that it wants, which is how they learn of that.
    pub(super) fn pass_screen_on(
        &mut self,
        address: SocketAddr,
        token: Secret,
        wanted: Vec<EntityId>,
        screen: &[u8],
    ) {
        let Some(sender) = self.authenticate(address, token) else { return };
        if sender.screens_this_tick >= MAX_SCREENS_PER_TICK {
            return;
        }
        sender.screens_this_tick += 1;
        sender.wanted_screens.clone_from(&wanted);
        let from = sender.id;

        for (&address, player) in &self.players {
            if player.wanted_screens.contains(&from) || wanted.contains(&player.id) {
                let screen = screen.to_vec();
                let message = ServerMessage::Screen { token: player.token, from, screen };
                self.outbox.push_back((address, message.encode()));
            }
        }
    }

    /// Call once a tick. In a crowd, a client is shown the players that it knows screens of first.
    pub(super) fn show_world(&mut self, all: &[(EntityId, Body)]) {
        for (&address, player) in &mut self.players {
            player.screens_this_tick = 0;
            if player.wanted_screens.is_empty() {
                continue;
            }
            let has_screen = |id: EntityId| id == player.id || player.wanted_screens.contains(&id);
            let first = all.iter().filter(|&&(id, _)| has_screen(id));
            let rest = all.iter().filter(|&&(id, _)| !has_screen(id));
            let entities = first.chain(rest).take(MAX_SHOWN_ENTITIES).copied().collect();
            let message = ServerMessage::World { token: player.token, tick: self.tick, entities };
            self.outbox.push_back((address, message.encode()));
        }
    }
}
