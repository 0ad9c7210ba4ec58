//! A scenario played frame by frame in virtual time. The same scenario gives the same frames.

use std::time::Duration;

use super::network::Network;
use crate::client::{Client, Mode, Watch};
use crate::lab::scenario::{Playhead, Scenario};
use crate::lab::settings::{Change, Settings};
use crate::measure::{Meters, Point, Score, Scorer};
use crate::net::{MemoryQueues, MemoryTransport};
use crate::smoothing::Seconds;
use crate::world::{EntityId, Input, Tick, TimedBody, nth_instant};

const SETTLING: Seconds = Seconds(0.5);

/// What to score: an entity, or one's own if `None`, as a mode draws it, or as shown if `None`.
pub type Subject = (Option<EntityId>, Option<Mode>);

pub struct Simulation<T: MemoryTransport = MemoryQueues> {
    pub scenario: Scenario,
    pub client: Client,
    pub meters: Meters,
    pub fps: u32,
    pub frames_run: u64,
    playhead: Playhead,
    network: Network<T>,
    scorers: Vec<(Subject, Scorer)>,
}

impl Simulation {
    pub fn new(scenario: Scenario, fps: u32) -> Self {
        Self::over_transport(scenario, fps)
    }
}

impl<T: MemoryTransport> Simulation<T> {
    /// The choice of transport changes nothing in the run.
    pub fn over_transport(scenario: Scenario, fps: u32) -> Self {
        let mut network = Network::new(scenario.server(), Duration::ZERO, Tick(0));
        network.seats.push(Network::seat(scenario.link()));
        Self {
            client: Client::new(scenario.seed),
            meters: Meters::default(),
            playhead: Playhead::new(&scenario),
            scenario,
            fps,
            frames_run: 0,
            network,
            scorers: Vec::new(),
        }
    }

    /// Scores these too, from the next frame on.
    pub fn follow(&mut self, subjects: impl IntoIterator<Item = Subject>) {
        self.scorers.extend(subjects.into_iter().map(|subject| (subject, Scorer::default())));
    }

    pub fn score(&self, subject: Subject) -> Score {
        let found = self.scorers.iter().find(|(followed, _)| *followed == subject);
        let score = found.map_or_else(Score::default, |(_, scorer)| scorer.score());
        self.settings().in_own_units(subject.0, score)
    }

    /// Runs the next frame. Frame n is at n / fps, after any tick or packet due at that instant.
    pub fn step(&mut self) {
        self.step_with(None);
    }

    /// The same, on these keys in place of the script.
    pub fn step_with(&mut self, keys: Option<Input>) {
        let now = self.next_frame_time();
        let own = self.client.session().map(|session| session.id);
        self.network.advance(now, |server, tick| {
            for ((id, _), scorer) in &mut self.scorers {
                if let Some(body) = id.or(own).and_then(|id| server.body_of(id)) {
                    scorer.truth.push(TimedBody { time: tick.time().into(), body }.into());
                }
            }
        });
        if self.playhead.advance(&self.scenario, now) {
            self.network.endpoint.server.set_world(self.playhead.settings.world());
        }
        let (settings, script) = (&self.playhead.settings, &self.scenario.script);
        self.network.seats[0].link.set_conditions(settings.conditions());
        let mut config = settings.client();
        // A run with keys is about its own square, also before the first key and after the last.
        if config.watch == Watch::Auto && !script.is_empty() {
            config.watch = Watch::Me;
        }
        self.network.frame(0, &mut self.client, now, &config, |tick| {
            keys.unwrap_or_else(|| script.input_at(tick))
        });
        self.frames_run += 1;

        self.meters.watch(&self.client);
        let Some(session) = self.client.session() else { return };
        for ((id, mode), scorer) in &mut self.scorers {
            if let Some(drawn) = session
                .entities
                .get(id.unwrap_or(session.id))
                .map(|entity| entity.blue.in_lane(*mode))
            {
                let behind = Seconds::from(now) - session.server_time_at_join.into() - drawn.time;
                // A slow link joins late, and a long buffer then has to fill.
                scorer.not_before = self.meters.link.first_join + behind + SETTLING;
                scorer.push(Point::of(now.into(), drawn), behind);
            }
        }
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
    pub fn override_setting(&mut self, change: Change) {
        self.playhead.settings.apply(&change);
        self.scenario.override_setting(change);
        self.network.endpoint.server.set_world(self.playhead.settings.world());
    }

    /// Straight from the server, which only a simulation can ask.
    pub fn truth(&self, id: EntityId) -> Option<TimedBody> {
        let body = self.network.endpoint.server.body_of(id)?;
        Some(TimedBody { time: Tick::at(self.now()).time().into(), body })
    }

    fn next_frame_time(&self) -> Duration {
        nth_instant(self.frames_run, self.fps.into())
    }
}
