//! A scenario played frame by frame in virtual time, with one server and its players.
//! The same scenario always gives the same frames.

use std::time::Duration;

use super::network::Network;
use super::player::Player;
use super::scenario::{OtherPlayer, Scenario};
use super::score_target::{ScoreTarget, TargetScorer};
use super::server_squares::ServerSquares;
use crate::client::{Client, ClientConfig, Watch};
use crate::logs::NO_FILES;
use crate::measure::Score;
use crate::net::{MemoryQueues, MemoryTransport, Traffic, client_address};
use crate::server::Seat;
use crate::world::{EntityId, Input, TICK_HZ, Tick, TimedBody, nth_instant};

/// On a dead link, nobody ever joins.
const MAX_JOIN_TIME: Duration = Duration::from_secs(30);

pub struct Simulation<T: MemoryTransport = MemoryQueues> {
    /// Never empty. Each has the link with its index in the network.
    pub players: Vec<Player>,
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
        let scenarios = scenario.for_each_player();
        let mut config = scenario.server_config();
        for (index, own) in scenarios.iter().enumerate() {
            let spawn = own.spawn.unwrap_or(own.start.position);
            let seat = Seat { id: EntityId(index as u16 + 1), start: own.start, spawn };
            config.seats.insert(client_address(index), seat);
        }

        let mut network = Network::new(config, Duration::ZERO, Tick(0));
        let mut players = Vec::new();
        for own in scenarios {
            network.add_client(own.link());
            let client = Client::new(own.seed());
            let mut player = Player::new(own, client);
            player.is_drawn = false;
            players.push(player);
        }
        let server_squares = ServerSquares::default();
        Self { players, server_squares, fps, frames_run: 0, network, scorers: Vec::new() }
    }

    /// The player whose screen is logged and scored.
    pub fn player(&self) -> &Player {
        &self.players[self.player_index()]
    }

    pub fn player_index(&self) -> usize {
        self.players[0].scenario.settings.screen.index().min(self.players.len() - 1)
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

        for index in 0..self.players.len() {
            self.run_player_frame(index, now, keys.get(index).copied());
        }
        if let [first, second, ..] = &mut self.players[..] {
            first.meters.sight.compare(now.into(), second.meters.sight.has_sight);
            second.meters.sight.compare(now.into(), first.meters.sight.has_sight);
        }
        self.frames_run += 1;
        self.score_frame(now);
    }

    /// Runs the server and the links, and gives each scorer the true position at every tick.
    fn run_network_until(&mut self, now: Duration) {
        let own_id = self.player().client.session().map(|session| session.id);
        self.network.advance(now, |server, tick| {
            if self.players.len() > 1 {
                self.server_squares.record(tick.time().into(), server.entities());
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
        let watch = watch_of(&self.players[index], keys.is_some());
        let player = &mut self.players[index];
        self.network.clients[index].link.set_conditions(player.settings().conditions());

        let config = ClientConfig { watch, ..player.settings().client() };
        let read_input = |tick| keys.unwrap_or_else(|| player.scenario.script.input_at(tick));
        self.network.run_client_frame(index, &mut player.client, now, &config, read_input);
        player.measure_frame();
    }

    fn update_world(&mut self) {
        let world = self.players[0].settings().world();
        self.network.server_mut().set_world(world);
    }

    /// Gives each scorer the position at which this frame drew its target.
    fn score_frame(&mut self, now: Duration) {
        let Player { client, meters, .. } = &self.players[self.player_index()];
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

    /// What the server has sent that player so far, lost packets included.
    pub fn traffic(&self) -> Option<Traffic> {
        self.network.clients[self.player_index()].traffic.mean(self.now())
    }

    pub fn has_ended(&self) -> bool {
        self.next_frame_time() >= self.player().scenario.length()
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.player().client.now()
    }

    /// Goes on with the settings of another scenario, which has the same players.
    pub fn set_scenario(&mut self, scenario: &Scenario) {
        for (player, own) in self.players.iter_mut().zip(scenario.for_each_player()) {
            player.set_scenario(own);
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

/// A player on real keys, or among others, chooses as a live client does. A lone script is about
/// the square that its keys move, or else the first that the server moves.
fn watch_of(player: &Player, is_driven: bool) -> Watch {
    let scenario = &player.scenario;
    match player.settings().watch {
        Watch::Auto if is_driven || !scenario.others.is_empty() => Watch::Auto,
        Watch::Auto if scenario.has_keys() => Watch::Me,
        Watch::Auto if player.settings().motion.is_empty() => Watch::Entity(EntityId::bot(1)),
        Watch::Auto => Watch::Entity(EntityId::motion(1)),
        chosen => chosen,
    }
}

/// Each call of the result runs a frame of the server and of every player. Each of `players` is
/// written as `--player` takes it, and there is no limit to them.
pub fn frames_of(toml: &str, players: &[String]) -> anyhow::Result<impl FnMut() + use<>> {
    let mut scenario = Scenario::from_toml(toml, &NO_FILES)?;
    for player in players {
        scenario.others.push(OtherPlayer::parse(player)?);
    }
    let mut simulation = Simulation::new(scenario, TICK_HZ as u32);
    Ok(move || simulation.step())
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
