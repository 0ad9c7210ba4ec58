//! The server's answer to each message: joining, inputs and leaving.
//!
//! The order of the messages is drawn at the top of `net/protocol/mod.rs`.

use std::net::SocketAddr;
use std::time::Duration;

use super::player::Player;
use super::spawn_points::{Seat, choose_spawn};
use super::{Server, ServerEvent};
use crate::net::protocol::{
    Challenge, ClientMessage, Refusal, Secret, SendRule, ServerMessage, Subscription, TIMEOUT,
    VERSION,
};
use crate::world::{Body, EntityId};

impl Server {
    /// Takes one datagram from anyone. Inputs are only queued here; `handle_tick` applies them.
    pub fn handle_datagram(&mut self, now: Duration, from: SocketAddr, payload: &[u8]) {
        let Ok(message) = ClientMessage::decode(payload) else {
            self.malformed += 1;
            return;
        };
        match message {
            ClientMessage::Inputs { token, .. } | ClientMessage::KeepAlive { token } => {
                let Some(player) = self.authenticate(from, token) else {
                    return self.send(from, ServerMessage::Ended { token });
                };
                player.last_heard = now;
                if let ClientMessage::Inputs { inputs, .. } = message {
                    player.receive_inputs(now, &inputs);
                }
            }
            ClientMessage::Leave { token } => {
                if self.authenticate(from, token).is_some() {
                    self.remove_player(from);
                }
            }
            // A report goes around the simulated link, so it must not hold off the time-out.
            ClientMessage::Report { token, report } => {
                if let Some(player) = self.authenticate(from, token) {
                    player.link = Some(report);
                }
            }
            ClientMessage::Screen { token, wanted, screen } => {
                self.pass_screen_on(from, token, wanted, &screen);
            }
            ClientMessage::Hello { version: VERSION, nonce, .. } => {
                self.send(from, self.signer.challenge(now, from, nonce));
            }
            ClientMessage::Hello { nonce, .. } => {
                let reason = Refusal::Version { server: VERSION };
                self.send(from, ServerMessage::Refused { nonce, reason });
            }
            ClientMessage::Join { nonce, challenge, subscription, .. } => {
                let reply = self.join(now, from, nonce, challenge, subscription);
                self.send(from, reply);
            }
        }
    }

    /// Tells every client that the server is closing, so that none has to wait for the time-out.
    pub fn close(&mut self) {
        for (address, player) in std::mem::take(&mut self.players) {
            self.send(address, ServerMessage::Ended { token: player.token });
        }
    }

    pub(super) fn remove_silent_players(&mut self, now: Duration) {
        let silent = self.players.extract_if(.., |_, player| now >= player.last_heard + TIMEOUT);
        self.events.extend(silent.map(|(_, player)| ServerEvent::TimedOut(player.id)));
    }

    /// The player at `from`, if `token` is its own.
    pub(super) fn authenticate(&mut self, from: SocketAddr, token: Secret) -> Option<&mut Player> {
        self.players.get_mut(&from).filter(|player| player.token == token)
    }

    /// Admits the sender of a `Join` if it can, and returns the reply.
    fn join(
        &mut self,
        now: Duration,
        from: SocketAddr,
        nonce: Secret,
        challenge: Challenge,
        subscription: Subscription,
    ) -> ServerMessage {
        if !self.signer.accepts(now, from, nonce, challenge) {
            return self.signer.challenge(now, from, nonce);
        }
        let token = self.signer.token(from, nonce);
        let rules = self.config.world.rules;

        if let Some(player) = self.players.get(&from) {
            // The client is asking again because its welcome has not arrived.
            if player.token == token {
                return player.welcome(now, nonce, rules);
            }
            // A replay of an old `Join` must not displace the player who is there now.
            if challenge.issued < player.challenge_issued {
                return self.signer.challenge(now, from, nonce);
            }
            // Otherwise the client has restarted on the same port.
            self.remove_player(from);
        }

        if self.players.len() >= self.config.max_clients.into() {
            let reason = Refusal::Full { clients: self.config.max_clients };
            return ServerMessage::Refused { nonce, reason };
        }

        let mut seat = self.config.seats.get(&from).copied().unwrap_or_else(|| self.free_seat());
        seat.start.position = rules.beside_wall(seat.start.position);
        let player = Player::new(now, seat, token, challenge.issued, subscription);
        let welcome = player.welcome(now, nonce, rules);
        self.players.insert(from, player);
        if subscription.send == SendRule::Surprise {
            // A fresh sender leaves nothing out, so the newcomer sees every square at once.
            self.scheduler = Default::default();
        }
        self.events.push_back(ServerEvent::Joined(seat.id, from));
        welcome
    }

    fn free_seat(&mut self) -> Seat {
        let taken = self.players.values().map(|player| (player.seat.spawn, player.body.position));
        let spawn = choose_spawn(self.config.first_spawn, taken);
        Seat { id: self.next_free_id(), start: Body::at(spawn), spawn }
    }

    /// Ids count upward and wrap. Reusing one at once would make a client draw the player who
    /// left gliding over to the one who joined.
    fn next_free_id(&mut self) -> EntityId {
        loop {
            self.last_id = EntityId(self.last_id.0 % EntityId::LAST_PLAYER.0 + 1);
            if self.player(self.last_id).is_none() {
                return self.last_id;
            }
        }
    }

    fn remove_player(&mut self, address: SocketAddr) {
        if let Some(player) = self.players.remove(&address) {
            self.events.push_back(ServerEvent::Left(player.id));
        }
    }

    fn send(&mut self, to: SocketAddr, message: ServerMessage) {
        self.outbox.push_back((to, message.encode()));
    }
}
