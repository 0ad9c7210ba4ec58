//! A scenario as a window or a clip shows it: one simulation for each pane, all on the same keys.

use std::time::Duration;

use super::player::Player;
use super::scenario::Scenario;
use super::simulation::Simulation;
use crate::world::{Area, Input};

/// A longer run is not played through beforehand, so it shows the whole field.
const MAX_ZOOMED_LENGTH: Duration = Duration::from_secs(180);

pub struct PaneSet {
    pub scenario: Scenario,
    /// Never empty: a scenario that names no panes has one.
    pub panes: Vec<Simulation>,
    /// The moment on show. It may lie between the last two frames.
    time: Duration,
}

impl PaneSet {
    pub fn new(scenario: Scenario, fps: u32) -> Self {
        let mut panes = Vec::new();
        for pane in scenario.for_each_pane() {
            let mut simulation = Simulation::new(pane, fps);
            for player in &mut simulation.players {
                player.is_drawn = true;
            }
            panes.push(simulation);
        }
        Self { scenario, panes, time: Duration::ZERO }
    }

    /// The first pane, which stands for them all where only one can.
    pub fn first(&self) -> &Simulation {
        &self.panes[0]
    }

    /// The moment on show.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Runs one frame in every pane. `keys` are as for `Simulation::step_with`.
    pub fn step(&mut self, keys: &[Input]) {
        for pane in &mut self.panes {
            pane.step_with(keys);
        }
        self.time = self.first().now();
    }

    /// Shows `time`, calling `step` for each frame that it takes to get there.
    pub fn go_to(&mut self, time: Duration, mut step: impl FnMut(&mut Self)) {
        while self.first().frames_run == 0 || self.first().now() < time {
            step(self);
        }
        self.time = time;
    }

    /// Goes on with the settings of another scenario, which has the same panes and players.
    pub fn set_scenario(&mut self, scenario: Scenario) {
        self.scenario = scenario;
        for (pane, own) in self.panes.iter_mut().zip(self.scenario.for_each_pane()) {
            pane.set_scenario(&own);
        }
    }

    /// Plays the whole run, to find the part of the field to zoom in on.
    pub fn zoom_bounds(scenario: &Scenario, fps: u32) -> Option<Area> {
        if scenario.length() > MAX_ZOOMED_LENGTH {
            return None;
        }
        // A lesson's warm-up is never shown.
        let is_lesson = scenario.lesson.figure.is_some();
        let start = if is_lesson { scenario.played_time().start } else { Duration::ZERO };

        let mut bounds = Area::EMPTY;
        for pane in scenario.for_each_pane() {
            let mut simulation = Simulation::new(pane, fps);
            while !simulation.has_ended() {
                simulation.step();
                if simulation.now() >= start {
                    simulation.players.iter().for_each(|player| include_frame(&mut bounds, player));
                }
            }
        }
        if bounds.is_empty() { None } else { Some(bounds.framed()) }
    }
}

/// Includes what the last frame was about: blue in every lane, red, green and the last shot.
fn include_frame(bounds: &mut Area, player: &Player) {
    let Some(session) = player.client.session() else { return };

    let blue = &session.watched_entity().blue;
    for &mode in &player.settings().lanes {
        bounds.include(blue.by_mode[mode].position);
    }
    bounds.include(blue.shown.position);
    if let Some(red) = session.watched_red() {
        bounds.include(red.position);
    }
    bounds.include(session.own.green.drawn.position);
    if let Some(fired) = session.shots.last_fired {
        bounds.include(fired.shot.aim.units());
    }
}
