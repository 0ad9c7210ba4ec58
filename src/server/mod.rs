//! The server: a state machine that decides where everything is. Start at [`Server::handle_tick`].
//!
//! It reads no clock and opens no socket. So `live/server_loop.rs`, in real time, and a simulation
//! in virtual time run the very same code.

mod connections;
mod endpoint;
mod lag_compensation;
mod neighbours;
mod npcs;
mod player;
mod screens;
mod shot_queue;
mod signer;
mod snapshots;
mod spawn_points;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use crate::net::protocol::{
    MAX_NEIGHBOURS_BYTES, Outcome, SHARED_RATES_HZ, SendRule, ServerMessage, Verdict,
};
use crate::world::{Body, EntityId, EntityKind, Motion, Obstacles, Position, Rules, Tick};
use lag_compensation::LagCompensator;
use player::Player;
use signer::Signer;
use snapshots::SnapshotScheduler;

pub use endpoint::ServerEndpoint;
pub use lag_compensation::JudgedShot;
pub use player::PlayerStatus;
pub use spawn_points::{Seat, choose_spawn};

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
    /// For the players of a scenario, by their addresses.
    pub seats: BTreeMap<SocketAddr, Seat>,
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
            seats: BTreeMap::new(),
            world: WorldConfig::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum ServerEvent {
    #[strum(to_string = "{0} joined from {1}")]
    Joined(EntityId, SocketAddr),
    #[strum(to_string = "{0} left")]
    Left(EntityId),
    #[strum(to_string = "{0} left (timed out)")]
    TimedOut(EntityId),
}

/// Call `handle_datagram` (in `connections.rs`) for whatever arrives, and `handle_tick` 60 times a
/// second. To *send* is to fill an outbox, so after either, drain `poll_transmit` and `poll_event`.
/// `ServerEndpoint` does that. `now` is the time since tick 0.
#[derive(Default)]
pub struct Server {
    config: ServerConfig,
    /// The last tick that was run.
    tick: Tick,
    /// Fewer than `tick` says, if some were skipped. It wraps after two years.
    pub ticks_run: u32,
    players: BTreeMap<SocketAddr, Player>,
    /// Added to each motion's own count of teleports.
    motion_teleports: u8,
    lag_compensator: LagCompensator,
    /// Newest first.
    pub recent_shots: Vec<JudgedShot>,
    scheduler: SnapshotScheduler,
    signer: Signer,
    /// The id of the last player to join.
    last_id: EntityId,
    /// How many datagrams could not be decoded.
    pub malformed: u64,
    outbox: VecDeque<(SocketAddr, Vec<u8>)>,
    events: VecDeque<ServerEvent>,
}

impl Server {
    pub fn new(config: ServerConfig) -> Self {
        Self { config, ..Self::default() }
    }

    /// One step of the simulation. The inputs that it uses were queued by `handle_datagram`.
    pub fn handle_tick(&mut self, now: Duration, tick: Tick) {
        self.tick = tick;
        self.ticks_run = self.ticks_run.wrapping_add(1);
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
        for (&address, player) in &self.players {
            if let Some(truth) = player.truth(self) {
                self.outbox.push_back((address, truth.encode()));
            }
        }
        self.show_world(&entities);

        // 4. Send a snapshot to each client that is due one, at its sync rate or on surprise.
        self.send_snapshots(now, &entities);
    }

    fn move_players(&mut self) {
        let rules = self.config.world.rules;
        let bots = self.npcs().filter(|(id, _)| id.kind() == EntityKind::Bot).map(|(_, bot)| bot);
        let solid = self.players.values().map(|player| player.body).chain(bots);
        let mut obstacles = Obstacles::new(rules, solid);

        // The order decides who gives way in a collision, so a client must be able to know it.
        let mut players: Vec<&mut Player> = self.players.values_mut().collect();
        players.sort_by_key(|player| player.id);
        for player in players {
            let from = player.body.position;
            player.apply_inputs(self.tick, rules);
            if let Some(obstacles) = &mut obstacles {
                obstacles.resolve(from, &mut player.body);
            }
        }
    }

    /// Sends each shooter its verdicts, and notes each hit for the victim's next snapshots.
    fn judge_shots(&mut self, now: Duration) {
        let rules = self.config.world.rules;
        let mut judged = Vec::new();
        for (&address, player) in &mut self.players {
            let verdicts = player.shots.answer(now, |shot| {
                let verdict =
                    self.lag_compensator.judge(player.id, player.body.position, shot, rules);
                judged.push(JudgedShot {
                    tick: self.tick,
                    shooter: player.id,
                    aim: shot.aim,
                    verdict,
                });
                verdict
            });
            for verdict in verdicts {
                let message = ServerMessage::Verdict { token: player.token, verdict };
                self.outbox.push_back((address, message.encode()));
            }
        }
        for shot in judged {
            if let Verdict { outcome: Outcome::Hit, target: Some(target), .. } = shot.verdict
                && let Some(victim) =
                    self.players.values_mut().find(|player| player.id == target.id)
            {
                victim.record_hit(now, shot.shooter, target.judged);
            }
            self.recent_shots.insert(0, shot);
            self.recent_shots.truncate(MAX_RECENT_SHOTS);
        }
    }

    fn send_snapshots(&mut self, now: Duration, entities: &[(EntityId, Body)]) {
        let tick = self.tick;
        let asked: BTreeSet<_> =
            self.players.values().map(|player| player.schedule(false)).collect();
        let surprise_rates = asked.range((SendRule::Surprise, 0)..).count();
        let schedule_of = |player: &Player| player.schedule(surprise_rates > SHARED_RATES_HZ.len());
        let schedules = self.players.values().map(schedule_of).collect();
        let has_rollback = self.players.values().any(|player| player.subscription.neighbours);
        let spare_bytes = if has_rollback { MAX_NEIGHBOURS_BYTES } else { 0 };
        let due = self.scheduler.tick(tick, entities, schedules, spare_bytes);

        let mut neighbours = BTreeMap::new();
        for player in self.players.values() {
            if player.subscription.neighbours && due.contains_key(&schedule_of(player)) {
                neighbours.insert(player.id, self.neighbours_of(player, entities));
            }
        }
        for (&address, player) in &mut self.players {
            if let Some(shared) = due.get(&schedule_of(player)) {
                let near = neighbours.remove(&player.id).unwrap_or_default();
                let payloads = player.snapshot(now, tick, self.config.world.rules, shared, near);
                self.outbox.extend(payloads.map(|payload| (address, payload)));
            }
        }
    }

    fn player(&self, id: EntityId) -> Option<&Player> {
        self.players.values().find(|player| player.id == id)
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
        let players = self.players.values().map(|player| (player.id, player.body));
        let mut entities: Vec<_> = players.chain(self.npcs()).collect();
        entities.sort_by_key(|&(id, _)| id);
        entities
    }

    /// Sorted by id.
    pub fn player_statuses(&self) -> Vec<PlayerStatus> {
        let mut statuses: Vec<_> = self.players.values().map(Player::status).collect();
        statuses.sort_unstable_by_key(|status| status.id);
        statuses
    }

    pub fn client_count(&self) -> usize {
        self.players.len()
    }
}
