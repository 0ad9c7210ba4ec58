//! The server: a state machine that decides where everything is. Start at [`Server::handle_tick`].
//!
//! It reads no clock and opens no socket. So `live/server_loop.rs`, in real time, and a simulation
//! in virtual time run the very same code.

mod connections;
mod endpoint;
mod inputs;
mod lag_compensation;
mod player;
mod shot_queue;
mod signer;
mod snapshots;
mod spawn_points;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use crate::net::protocol::{Outcome, ServerMessage};
use crate::world::{Body, EntityId, EntityKind, Motion, Npcs, Obstacles, Position, Rules, Tick};
use lag_compensation::LagCompensator;
use player::Player;
use signer::Signer;
use snapshots::SnapshotScheduler;
use spawn_points::SpawnPoints;

pub use endpoint::ServerEndpoint;
pub use lag_compensation::JudgedShot;
pub use player::PlayerStatus;

pub const MAX_CLIENTS: u16 = 256;
pub const MAX_BOTS: u16 = 1000;
/// How many judged shots the server remembers, for its window.
const MAX_RECENT_SHOTS: usize = 8;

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
    /// Whether the bots stand still, where `phase` puts them.
    pub are_bots_parked: bool,
    pub max_clients: u16,
    pub first_spawn: Position,
    pub world: WorldConfig,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            bots: 0,
            phase: 0,
            are_bots_parked: false,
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

/// Call `handle_datagram` (in `connections.rs`) for whatever arrives, and `handle_tick` 60 times a
/// second. To *send* is to fill an outbox, so after either, drain `poll_transmit` and `poll_event`.
/// `ServerEndpoint` does that. `now` is the time since tick 0.
pub struct Server {
    config: ServerConfig,
    /// The last tick that was run.
    tick: Tick,
    players: BTreeMap<SocketAddr, Player>,
    npcs: Npcs,
    obstacles: Obstacles,
    lag_compensator: LagCompensator,
    /// Newest first.
    recent_shots: VecDeque<JudgedShot>,
    scheduler: SnapshotScheduler,
    signer: Signer,
    spawn_points: SpawnPoints,
    /// The id of the last player to join.
    last_id: EntityId,
    /// How many datagrams could not be decoded.
    malformed: u64,
    outbox: VecDeque<(SocketAddr, Vec<u8>)>,
    events: VecDeque<ServerEvent>,
}

impl Server {
    pub fn new(config: ServerConfig) -> Self {
        let mut npcs = Npcs::new(config.bots, config.phase);
        npcs.are_bots_parked = config.are_bots_parked;
        npcs.set_motions(&config.world.motions);
        Self {
            tick: Tick(0),
            players: BTreeMap::new(),
            npcs,
            obstacles: Obstacles::default(),
            lag_compensator: LagCompensator::default(),
            recent_shots: VecDeque::new(),
            scheduler: SnapshotScheduler::default(),
            signer: Signer::default(),
            spawn_points: SpawnPoints::around(config.first_spawn),
            last_id: EntityId(0),
            malformed: 0,
            outbox: VecDeque::new(),
            events: VecDeque::new(),
            config,
        }
    }

    /// One step of the simulation. The inputs that it uses were queued by `handle_datagram`.
    pub fn handle_tick(&mut self, now: Duration, tick: Tick) {
        self.tick = tick;
        self.remove_silent_players(now);
        if self.players.is_empty() {
            return;
        }

        // 1. Move each player by its next input.
        self.move_players();
        let entities = self.entities();

        // 2. Remember where everything is, so that a shot can be judged against the past.
        self.lag_compensator.record(tick, &entities);
        self.judge_shots(now);

        // 3. Tell each client the true position, for red. A real game would not send this.
        self.send_truths(&entities);

        // 4. Send a snapshot to each client that is due one, at its sync rate or on surprise.
        self.send_snapshots(now, &entities);
    }

    fn move_players(&mut self) {
        let rules = self.config.world.rules;
        if rules.collide {
            let mut solid = self.entities();
            solid.retain(|(id, _)| id.kind() != EntityKind::Motion);
            self.obstacles.replace_all(solid.into_iter().map(|(_, body)| body.position));
        }
        for player in self.players.values_mut() {
            let from = player.body.position;
            player.apply_inputs(self.tick, rules.movement);
            if rules.collide {
                player.resolve_collisions(from, &mut self.obstacles);
            }
        }
    }

    /// Sends each shooter its verdicts, and notes each hit for the victim's next snapshots.
    fn judge_shots(&mut self, now: Duration) {
        let rules = self.config.world.rules;
        let mut hits = Vec::new();
        for (&address, shooter) in &mut self.players {
            let verdicts = shooter.shots.answer(now, |shot| {
                let verdict = self.lag_compensator.judge(shooter.id, shot, rules);
                if let Some(target) = verdict.target
                    && verdict.outcome == Outcome::Hit
                {
                    hits.push((shooter.id, target));
                }
                let judged =
                    JudgedShot { tick: self.tick, shooter: shooter.id, aim: shot.aim, verdict };
                self.recent_shots.push_front(judged);
                self.recent_shots.truncate(MAX_RECENT_SHOTS);
                verdict
            });
            for verdict in verdicts {
                let message = ServerMessage::Verdict { token: shooter.token, verdict };
                self.outbox.push_back((address, message.encode()));
            }
        }
        for (shooter_id, target) in hits {
            if let Some(victim) = self.players.values_mut().find(|player| player.id == target.id) {
                victim.record_hit(now, shooter_id, target.judged);
            }
        }
    }

    fn send_truths(&mut self, entities: &[(EntityId, Body)]) {
        for (&address, player) in &self.players {
            if let Some(truth) = player.truth(self.tick, entities) {
                self.outbox.push_back((address, truth.encode()));
            }
        }
    }

    fn send_snapshots(&mut self, now: Duration, entities: &[(EntityId, Body)]) {
        let tick = self.tick;
        let subscriptions = self.players.values().map(|player| player.subscription);
        let due = self.scheduler.tick(tick, entities, subscriptions);
        for (&address, player) in &mut self.players {
            if let Some(shared) = due.for_client(player.subscription, tick) {
                let payloads = player.snapshot(now, tick, self.config.world.rules, shared);
                self.outbox.extend(payloads.map(|payload| (address, payload)));
            }
        }
    }

    pub fn set_world(&mut self, world: WorldConfig) {
        self.npcs.set_motions(&world.motions);
        self.config.world = world;
    }

    /// The next datagram to send, with its recipient.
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

        // These come in order, and their ids are above every player's.
        for id in self.npcs.ids() {
            if let Some(body) = self.npcs.body(id, self.tick) {
                entities.push((id, body));
            }
        }
        entities
    }

    pub fn body_of(&self, id: EntityId) -> Option<Body> {
        if !id.is_player() {
            return self.npcs.body(id, self.tick);
        }
        let player = self.players.values().find(|player| player.id == id)?;
        Some(player.body)
    }

    /// Sorted by id.
    pub fn player_statuses(&self) -> Vec<PlayerStatus> {
        let mut statuses: Vec<_> = self.players.values().map(Player::status).collect();
        statuses.sort_unstable_by_key(|status| status.id);
        statuses
    }

    /// Newest first.
    pub fn recent_shots(&self) -> Vec<JudgedShot> {
        self.recent_shots.iter().copied().collect()
    }

    pub fn client_count(&self) -> usize {
        self.players.len()
    }

    pub fn malformed(&self) -> u64 {
        self.malformed
    }
}
