//! The authority: a state machine that owns every position and reads no clock and no socket.

mod admission;

mod endpoint;
mod input_queue;
mod lag_compensation;
mod player;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use crate::net::protocol::{
    Challenge, ClientMessage, EncodedEntities, Outcome, Refusal, Secret, ServerMessage,
    Subscription, TIMEOUT, VERSION, Welcome,
};
use crate::world::{
    Body, EntityId, EntityKind, Motion, Npcs, Obstacles, Position, Rules, Tick, overlap,
};
use admission::{Signer, starting_places};
use lag_compensation::LagCompensator;

use player::Player;

pub use endpoint::ServerEndpoint;

pub const MAX_CLIENTS: u16 = 256;
pub const MAX_BOTS: u16 = 1000;

/// What can be changed while the server runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldConfig {
    pub motions: Vec<Motion>,
    pub rules: Rules,
}

#[derive(Clone, Debug)]
pub struct ServerConfig {
    pub bots: u16,
    /// Ticks by which the bots and the motions are ahead at the start.
    pub phase: i64,
    pub max_clients: u16,
    pub first_spawn: Position,
    pub world: WorldConfig,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            bots: 0,
            phase: 0,
            max_clients: 64,
            first_spawn: Position::centre(),
            world: WorldConfig::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    Joined(EntityId, SocketAddr),
    Left(EntityId),
    TimedOut(EntityId),
}

/// Call `handle_datagram` for whatever arrives and `handle_tick` 60 times a second. After either,
/// drain `poll_transmit` and `poll_event`. `now` is the time since tick 0.
pub struct Server {
    config: ServerConfig,
    npcs: Npcs,
    obstacles: Obstacles,
    lag_compensator: LagCompensator,
    signer: Signer,
    spawn_points: Vec<Position>,
    players: BTreeMap<SocketAddr, Player>,
    last_id: EntityId,
    tick: Tick,
    malformed: u64,
    outbox: VecDeque<(SocketAddr, Vec<u8>)>,
    events: VecDeque<ServerEvent>,
}

impl Server {
    pub fn new(config: ServerConfig) -> Self {
        let mut npcs = Npcs::new(config.bots, config.phase);
        npcs.set_motions(&config.world.motions);
        Self {
            npcs,
            obstacles: Obstacles::default(),
            lag_compensator: LagCompensator::default(),
            signer: Signer::default(),
            spawn_points: starting_places(config.first_spawn),
            config,
            players: BTreeMap::new(),
            last_id: EntityId(0),
            tick: Tick(0),
            malformed: 0,
            outbox: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    pub fn set_world(&mut self, world: WorldConfig) {
        self.npcs.set_motions(&world.motions);
        self.config.world = world;
    }

    pub fn handle_datagram(&mut self, now: Duration, from: SocketAddr, payload: &[u8]) {
        let Ok(message) = ClientMessage::decode(payload) else {
            self.malformed += 1;
            return;
        };
        let reply = match message {
            ClientMessage::Hello { version: VERSION, nonce, .. } => {
                self.challenge(now, from, nonce)
            }
            ClientMessage::Hello { nonce, .. } => {
                ServerMessage::Refused { nonce, reason: Refusal::Version { server: VERSION } }
            }
            ClientMessage::Join { nonce, challenge, subscription, .. } => {
                self.join(now, from, nonce, challenge, subscription)
            }
            ClientMessage::Inputs { token, inputs } => match self.hear(now, from, token) {
                Some(player) => return player.handle_inputs(now, &inputs),
                None => ServerMessage::Ended { token },
            },
            ClientMessage::KeepAlive { token } => match self.hear(now, from, token) {
                Some(_) => return,
                None => ServerMessage::Ended { token },
            },
            ClientMessage::Leave { token } => {
                if self.hear(now, from, token).is_some() {
                    self.remove(from);
                }
                return;
            }
        };
        self.outbox.push_back((from, reply.encode()));
    }

    pub fn handle_tick(&mut self, now: Duration, tick: Tick) {
        self.tick = tick;
        self.players.retain(|_, player| {
            let is_alive = now.saturating_sub(player.last_heard) < TIMEOUT;
            if !is_alive {
                self.events.push_back(ServerEvent::TimedOut(player.id));
            }
            is_alive
        });
        if self.players.is_empty() {
            return;
        }
        let rules = self.config.world.rules;
        if rules.collide {
            let solid =
                self.entities().into_iter().filter(|(id, _)| id.kind() != EntityKind::Motion);
            self.obstacles.replace_all(solid.map(|(_, body)| body.position));
        }
        for player in self.players.values_mut() {
            player.step(tick, rules.movement, rules.collide.then_some(&mut self.obstacles));
        }
        let entities = self.entities();
        self.lag_compensator.record(tick, &entities);
        self.judge_shots(now);

        let is_any_due = self.players.values().any(|player| player.is_due_a_snapshot(tick));
        let parts = if is_any_due { EncodedEntities::split(&entities) } else { Vec::new() };
        for (&address, player) in &mut self.players {
            self.outbox
                .extend(player.truth(tick, &entities).map(|truth| (address, truth.encode())));
            if player.is_due_a_snapshot(tick) {
                self.outbox
                    .extend(player.snapshot(now, tick, rules, &parts).map(|part| (address, part)));
            }
        }
    }

    /// Tells every client, so that none has to wait for the time-out.
    pub fn close(&mut self) {
        for (address, player) in std::mem::take(&mut self.players) {
            self.outbox.push_back((address, ServerMessage::Ended { token: player.token }.encode()));
        }
    }

    pub fn poll_transmit(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.outbox.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<ServerEvent> {
        self.events.pop_front()
    }

    /// Every square as of the last tick, sorted by id.
    pub fn entities(&self) -> Vec<(EntityId, Body)> {
        let mut entities: Vec<_> =
            self.players.values().map(|player| (player.id, player.body)).collect();
        entities.sort_unstable_by_key(|&(id, _)| id);
        entities
            .extend(self.npcs.ids().filter_map(|id| Some((id, self.npcs.body(id, self.tick)?))));
        entities
    }

    pub fn body_of(&self, id: EntityId) -> Option<Body> {
        self.npcs
            .body(id, self.tick)
            .or_else(|| Some(self.players.values().find(|player| player.id == id)?.body))
    }

    pub fn client_count(&self) -> usize {
        self.players.len()
    }

    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    fn judge_shots(&mut self, now: Duration) {
        let mut hits = Vec::new();
        for (&address, Player { id, token, gun, .. }) in &mut self.players {
            let verdicts = gun.answer(now, |shot| {
                let verdict = self.lag_compensator.judge(*id, shot, self.config.world.rules.rewind);
                hits.extend(
                    verdict
                        .target
                        .filter(|_| verdict.outcome == Outcome::Hit)
                        .map(|target| (*id, target)),
                );
                verdict
            });
            self.outbox.extend(verdicts.into_iter().map(|verdict| {
                (address, ServerMessage::Verdict { token: *token, verdict }.encode())
            }));
        }
        for (shooter, target) in hits {
            self.players
                .values_mut()
                .filter(|player| player.id == target.id)
                .for_each(|victim| victim.record_hit(now, shooter, target.judged));
        }
    }

    /// The player at `from`, if `token` is its own. Both must match to act on a square.
    fn hear(&mut self, now: Duration, from: SocketAddr, token: Secret) -> Option<&mut Player> {
        let player = self.players.get_mut(&from).filter(|player| player.token == token)?;
        player.last_heard = now;
        Some(player)
    }

    fn challenge(&self, now: Duration, from: SocketAddr, nonce: Secret) -> ServerMessage {
        ServerMessage::Challenge {
            nonce,
            challenge: self.signer.challenge(now.into(), from, nonce),
        }
    }

    fn join(
        &mut self,
        now: Duration,
        from: SocketAddr,
        nonce: Secret,
        challenge: Challenge,
        subscription: Subscription,
    ) -> ServerMessage {
        if !self.signer.accepts(now, from, nonce, challenge) {
            return self.challenge(now, from, nonce);
        }
        let token = self.signer.token(from, nonce);
        let rules = self.config.world.rules;
        let welcome = |id, spawn| {
            let welcome = Welcome { token, id, spawn, server_time: now.into(), rules };
            ServerMessage::Welcome { nonce, welcome }
        };
        match self.players.get(&from) {
            Some(player) if player.token == token => return welcome(player.id, player.spawn),
            Some(player) if player.challenged > challenge.issued => {
                return self.challenge(now, from, nonce);
            }
            // The client has restarted on the same port.
            Some(_) => self.remove(from),
            None => {}
        }
        if self.players.len() >= self.config.max_clients.into() {
            let reason = Refusal::Full { clients: self.config.max_clients };
            return ServerMessage::Refused { nonce, reason };
        }
        let (id, spawn) = (self.free_id(), self.free_home());
        self.players
            .insert(from, Player::new(now, id, token, challenge.issued, spawn, subscription));
        self.events.push_back(ServerEvent::Joined(id, from));
        welcome(id, spawn)
    }

    fn remove(&mut self, address: SocketAddr) {
        self.events
            .extend(self.players.remove(&address).map(|player| ServerEvent::Left(player.id)));
    }

    /// Counts on instead of filling gaps, so that no client mistakes a newcomer for a leaver.
    fn free_id(&mut self) -> EntityId {
        loop {
            self.last_id = EntityId(self.last_id.0 % EntityId::LAST_PLAYER.0 + 1);
            if self.players.values().all(|player| player.id != self.last_id) {
                return self.last_id;
            }
        }
    }

    fn free_home(&self) -> Position {
        let players = || self.players.values();
        let mut unclaimed = self
            .spawn_points
            .iter()
            .copied()
            .filter(|&spawn| players().all(|other| other.spawn != spawn));
        let is_clear = |&spawn: &Position| {
            players().all(|other| !overlap(other.body.position.units(), spawn.units()))
        };
        let best = unclaimed.clone().find(is_clear);
        best.or_else(|| unclaimed.next()).unwrap_or(self.config.first_spawn)
    }
}
