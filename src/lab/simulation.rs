//! A scenario played frame by frame in virtual time. The same scenario gives the same frames.

use std::time::Duration;

use glam::Vec2;

use super::network::Network;
use super::{Playhead, Scenario, Setting, Settings};
use crate::client::Client;
use crate::server::ServerConfig;
use crate::world::{EntityId, Position, Tick, nth_instant};

pub struct Simulation {
    pub scenario: Scenario,
    pub client: Client,
    pub fps: u32,
    pub frames_run: u64,
    playhead: Playhead,
    network: Network,
}

impl Simulation {
    pub fn new(scenario: Scenario, fps: u32) -> Self {
        let config = ServerConfig {
            bots: scenario.bots,
            first_home: scenario.start,
            ..ServerConfig::default()
        };
        let mut network = Network::new(config, Duration::ZERO, Tick(0));
        network.seats.push(Network::seat(scenario.link()));
        let (client, playhead) = (Client::new(scenario.seed), Playhead::new(&scenario));
        Self { scenario, client, fps, frames_run: 0, playhead, network }
    }

    /// Runs the next frame. Frame n is at n / fps, after any tick or packet due at that instant.
    pub fn step(&mut self) {
        let now = self.next_frame_time();
        self.network.advance(now);
        self.playhead.advance(&self.scenario, now);
        let settings = self.playhead.settings;
        self.network.seats[0].link.set_conditions(settings.link);
        let script = &self.scenario.script;
        self.network
            .frame(0, &mut self.client, now, settings.tuning(), |tick| script.input_at(tick));
        self.frames_run += 1;
    }

    /// Runs the next frame unless the scenario is over, and says whether it did.
    pub fn step_within_scenario(&mut self) -> bool {
        let has_more = !self.has_ended();
        if has_more {
            self.step();
        }
        has_more
    }

    pub fn has_ended(&self) -> bool {
        self.next_frame_time() >= self.scenario.length()
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.client.now()
    }

    pub fn settings(&self) -> &Settings {
        &self.playhead.settings
    }

    /// Changes a setting from now on.
    pub fn overrule(&mut self, setting: Setting) {
        self.scenario.overrule(setting);
        self.playhead.settings.apply(setting);
    }

    /// Straight from the server, which only a simulation can ask.
    pub fn true_position(&self, id: EntityId) -> Option<Vec2> {
        self.network.station.server.position_of(id).map(Position::units)
    }

    fn next_frame_time(&self) -> Duration {
        nth_instant(self.frames_run, self.fps.into())
    }
}
