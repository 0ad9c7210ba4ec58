//! A scenario played frame by frame in virtual time, with one server and one client.
//! The same scenario always gives the same frames.

use std::time::Duration;

use super::network::Network;
use super::scenario::{Scenario, SettingsInForce};
use super::score_target::{ScoreTarget, TargetScorer};
use super::settings::{Change, Settings};
use crate::client::{Client, Watch};
use crate::measure::{Meters, Score};
use crate::net::{MemoryQueues, MemoryTransport, Traffic};
use crate::world::{EntityId, Input, Tick, TimedBody, nth_instant};

/// The index in the network of a simulation's only client.
const CLIENT_INDEX: usize = 0;

pub struct Simulation<T: MemoryTransport = MemoryQueues> {
    pub scenario: Scenario,
    pub client: Client,
    pub meters: Meters,
    pub fps: u32,
    pub frames_run: u64,
    in_force: SettingsInForce,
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
        network.add_client(scenario.link());
        Self {
            client: Client::new(scenario.seed),
            meters: Meters::default(),
            in_force: SettingsInForce::new(&scenario),
            scenario,
            fps,
            frames_run: 0,
            network,
            scorers: Vec::new(),
        }
    }

    /// Runs every frame that is left in the scenario.
    pub fn run_to_end(&mut self) {
        while !self.has_ended() {
            self.step();
        }
    }

    /// Runs the next frame, on the scenario's keys.
    pub fn step(&mut self) {
        self.step_with(None);
    }

    /// Runs the next frame. `keys`, if given, take the place of the scenario's.
    ///
    /// Frame n is at n / fps, after any tick or packet that is due at that instant.
    pub fn step_with(&mut self, keys: Option<Input>) {
        let now = self.next_frame_time();
        self.run_network_until(now);
        self.apply_due_changes(now);
        self.run_client_frame(now, keys);
        self.frames_run += 1;

        self.meters.on_frame(&self.client);
        self.score_frame(now);
    }

    /// Runs the server and the link, and gives each scorer the true position at every tick.
    fn run_network_until(&mut self, now: Duration) {
        let own_id = self.client.session().map(|session| session.id);
        self.network.advance(now, |server, tick| {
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

    fn apply_due_changes(&mut self, now: Duration) {
        let has_changed = self.in_force.advance(&self.scenario, now);
        let settings = &self.in_force.settings;
        if has_changed {
            self.network.server_mut().set_world(settings.world());
        }
        self.network.clients[CLIENT_INDEX].link.set_conditions(settings.conditions());
    }

    fn run_client_frame(&mut self, now: Duration, keys: Option<Input>) {
        let script = &self.scenario.script;
        let mut config = self.in_force.settings.client();
        if config.watch == Watch::Auto && keys.is_none() {
            config.watch = self.subject();
        }

        let read_input = |tick| keys.unwrap_or_else(|| script.input_at(tick));
        self.network.run_client_frame(CLIENT_INDEX, &mut self.client, now, &config, read_input);
    }

    /// What a run is about when nobody plays it: the square that its keys move, or else the first
    /// that the server moves.
    fn subject(&self) -> Watch {
        if !self.scenario.script.is_empty() {
            Watch::Me
        } else if self.settings().motion.is_empty() {
            Watch::Entity(EntityId::bot(1))
        } else {
            Watch::Entity(EntityId::motion(1))
        }
    }

    /// Gives each scorer the position at which this frame drew its target.
    fn score_frame(&mut self, now: Duration) {
        let Some(session) = self.client.session() else { return };
        let first_join = self.meters.link.first_join;
        for scorer in &mut self.scorers {
            scorer.score_frame(now.into(), session, self.client.events(), first_join);
        }
    }

    /// Scores `target` from the next frame on.
    pub fn start_scoring(&mut self, target: ScoreTarget) {
        self.scorers.push(TargetScorer::new(target, self.fps));
    }

    /// The score so far. It is empty unless `start_scoring` was called for this target.
    pub fn score(&self, target: ScoreTarget) -> Score {
        match self.scorers.iter().find(|entry| entry.target == target) {
            Some(entry) => self.settings().in_own_units(target.entity, entry.scorer.score()),
            None => Score::default(),
        }
    }

    /// What the server has sent the client so far, lost packets included.
    pub fn traffic(&self) -> Option<Traffic> {
        self.network.clients[CLIENT_INDEX].traffic.mean(self.now())
    }

    pub fn has_ended(&self) -> bool {
        self.next_frame_time() >= self.scenario.length()
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.client.now()
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.in_force.settings
    }

    /// Changes a setting from now on.
    pub fn override_setting(&mut self, change: Change) {
        self.in_force.settings.apply(&change);
        self.scenario.override_setting(change);
        self.network.server_mut().set_world(self.in_force.settings.world());
    }

    /// An entity's true state, straight from the server, which only a simulation can ask.
    pub fn truth(&self, id: EntityId) -> Option<TimedBody> {
        let body = self.network.server().body_of(id)?;
        let last_tick = Tick::at(self.now());
        Some(TimedBody { time: last_tick.time().into(), body })
    }

    fn next_frame_time(&self) -> Duration {
        nth_instant(self.frames_run, self.fps.into())
    }
}
