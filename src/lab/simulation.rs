//! A scenario played frame by frame in virtual time, with one server and its players.
//! The same scenario always gives the same frames.

use std::time::Duration;

use super::network::Network;
use super::player::Player;
use super::scenario::Scenario;
use super::score_target::{ScoreTarget, TargetScorer};
use super::server_squares::ServerSquares;
use super::settings::Change;
use crate::client::{Client, ClientConfig, Watch};
use crate::measure::Score;
use crate::net::{MemoryQueues, MemoryTransport, Traffic};
use crate::world::{Arrows, EntityId, Input, TICK_HZ, Tick, TimedBody, nth_instant};

/// On a dead link, nobody ever joins.
const MAX_JOIN_TIME: Duration = Duration::from_secs(30);

pub struct Simulation<T: MemoryTransport = MemoryQueues> {
    /// Never empty. Each has the link with its index in the network.
    pub players: Vec<Player>,
    /// The index of the player who last pressed a key. With several players, all watch that one: so
    /// one screen shows a square as its own player sees it, and the rest as everyone else does.
    pub mover: usize,
    /// Kept only with several players, whose screens have the server's between them.
    pub server_squares: ServerSquares,
    pub fps: u32,
    pub frames_run: u64,
    network: Network<T>,
    scorers: Vec<TargetScorer>,
}

impl Simulation {
    pub fn new(scenario: Scenario, fps: u32) -> Self {
        Self::over_transport(scenario, fps)
    }
}

impl<T: MemoryTransport> Simulation<T> {
    /// The choice of transport changes nothing in the run.
    pub fn over_transport(scenario: Scenario, fps: u32) -> Self {
        let mut network = Network::new(scenario.server_config(), Duration::ZERO, Tick(0));
        let mut players = Vec::new();
        for index in 0..scenario.player_count {
            let own =
                Scenario { seed: scenario.seed.wrapping_add(index as u64), ..scenario.clone() };
            network.add_client(own.link());
            let client = Client::new(own.seed);
            players.push(Player { is_drawn: false, ..Player::new(own, client) });
        }
        let server_squares = ServerSquares::default();
        Self { players, mover: 0, server_squares, fps, frames_run: 0, network, scorers: Vec::new() }
    }

    /// The first player. The world's settings are its, and so are the scores.
    pub fn player(&self) -> &Player {
        &self.players[0]
    }

    /// Runs every frame that is left in the scenario.
    pub fn run_to_end(&mut self) {
        while !self.has_ended() {
            self.step();
        }
    }

    /// Runs the next frame, on the scenario's keys.
    pub fn step(&mut self) {
        self.step_with(&[]);
    }

    /// Runs the next frame. A player who has an input in `keys` plays that, and not its script.
    ///
    /// Frame n is at n / fps, after any tick or packet that is due at that instant.
    pub fn step_with(&mut self, keys: &[Input]) {
        let now = self.next_frame_time();
        self.run_network_until(now);

        let is_pressing = |input: &Input| input.arrows != Arrows::NONE;
        let has_mover_let_go = !keys.get(self.mover).is_some_and(is_pressing);
        if has_mover_let_go {
            self.mover = keys.iter().position(is_pressing).unwrap_or(self.mover);
        }
        for index in 0..self.players.len() {
            self.run_player_frame(index, now, keys.get(index).copied());
            // The server numbers players as they join, so each waits for the one before.
            let has_ever_joined = self.players[index].meters.link.joins > 0;
            if !has_ever_joined {
                break;
            }
        }
        self.frames_run += 1;
        self.score_frame(now);
    }

    /// Runs the server and the links, and gives each scorer the true position at every tick.
    fn run_network_until(&mut self, now: Duration) {
        let own_id = self.player().client.session().map(|session| session.id);
        self.network.advance(now, |server, tick| {
            if self.players.len() > 1 {
                self.server_squares.record(server);
            }
            for TargetScorer { target, scorer, .. } in &mut self.scorers {
                if let Some(id) = target.entity.or(own_id)
                    && let Some(body) = server.body_of(id)
                {
                    let truth = TimedBody { time: tick.time().into(), body };
                    scorer.truth.push(truth.into());
                }
            }
        });
    }

    fn run_player_frame(&mut self, index: usize, now: Duration, keys: Option<Input>) {
        if self.players[index].begin_frame(now) {
            self.update_world();
        }
        let watch = self.watch_of(&self.players[index], keys.is_some());
        let player = &mut self.players[index];
        self.network.clients[index].link.set_conditions(player.settings().conditions());

        let config = ClientConfig { watch, ..player.settings().client() };
        let read_input = |tick| keys.unwrap_or_else(|| player.scenario.script.input_at(tick));
        self.network.run_client_frame(index, &mut player.client, now, &config, read_input);
        player.measure_frame();
    }

    /// Unless the settings name an entity, several players watch the mover, and one who `is_driven`
    /// by real keys chooses as a live client does. A scripted run is about the square that its
    /// keys move, or else the first that the server moves.
    fn watch_of(&self, player: &Player, is_driven: bool) -> Watch {
        let mover = self.players[self.mover].client.session();
        match (player.settings().watch, mover) {
            (Watch::Auto | Watch::Me, Some(mover)) if self.players.len() > 1 => {
                Watch::Entity(mover.id)
            }
            (Watch::Auto, _) if is_driven => Watch::Auto,
            (Watch::Auto, _) if !player.scenario.script.is_empty() => Watch::Me,
            (Watch::Auto, _) if player.settings().motion.is_empty() => {
                Watch::Entity(EntityId::bot(1))
            }
            (Watch::Auto, _) => Watch::Entity(EntityId::motion(1)),
            (chosen, _) => chosen,
        }
    }

    fn update_world(&mut self) {
        let world = self.player().settings().world();
        self.network.server_mut().set_world(world);
    }

    /// Gives each scorer the position at which this frame drew its target.
    fn score_frame(&mut self, now: Duration) {
        let Player { client, meters, .. } = &self.players[0];
        let Some(session) = client.session() else { return };
        for scorer in &mut self.scorers {
            scorer.score_frame(now.into(), session, client.events(), meters.link.first_join);
        }
    }

    /// Scores `target` from the next frame on.
    pub fn start_scoring(&mut self, target: ScoreTarget) {
        self.scorers.push(TargetScorer::new(target, self.fps));
    }

    /// The score so far. It is empty unless `start_scoring` was called for this target.
    pub fn score(&self, target: ScoreTarget) -> Score {
        match self.scorers.iter().find(|entry| entry.target == target) {
            Some(entry) => {
                self.player().settings().in_own_units(target.entity, entry.scorer.score())
            }
            None => Score::default(),
        }
    }

    /// What the server has sent the first player so far, lost packets included.
    pub fn traffic(&self) -> Option<Traffic> {
        self.network.clients[0].traffic.mean(self.now())
    }

    pub fn has_ended(&self) -> bool {
        self.next_frame_time() >= self.player().scenario.length()
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.player().client.now()
    }

    /// Changes a setting from now on, for every player.
    pub fn override_setting(&mut self, change: &Change) {
        for player in &mut self.players {
            player.override_setting(change);
        }
        self.update_world();
    }

    /// An entity's true state, straight from the server, which only a simulation can ask.
    pub fn truth(&self, id: EntityId) -> Option<TimedBody> {
        let body = self.network.server().body_of(id)?;
        let last_tick = Tick::at(self.now());
        Some(TimedBody { time: last_tick.time().into(), body })
    }

    pub fn next_frame_time(&self) -> Duration {
        nth_instant(self.frames_run, self.fps.into())
    }
}

impl Scenario {
    /// How long its players take to join their server.
    pub fn time_to_join(&self) -> Duration {
        let mut simulation = Simulation::new(self.clone(), TICK_HZ as u32);
        let is_waiting = |player: &Player| player.client.session().is_none();
        while simulation.players.iter().any(is_waiting) && simulation.now() < MAX_JOIN_TIME {
            simulation.step();
        }
        simulation.now()
    }
}
