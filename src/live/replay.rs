//! The window that plays a saved run: a simulation, shown at the viewer's pace.

use std::time::Duration;

use macroquad::input::KeyCode;

use crate::lab::Simulation;
use crate::measure::History;
use crate::scenario::Scenario;
use crate::scene::{Medium, Scene, View, compose};
use crate::window::Shortcuts;
use crate::window::{self, App, Event, Frame, WindowOptions};

const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
const NORMAL_SPEED: usize = 4;
/// After the window was blocked, playback resumes instead of leaping.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub fn replay(
    scenario: Scenario,
    fps: u32,
    title: String,
    duration: Option<Duration>,
) -> anyhow::Result<()> {
    let window = WindowOptions { title, side: None, fps: Some(fps as u16), duration };
    window::run(window, move || {
        Ok(ReplayWindow {
            simulation: Simulation::new(scenario, fps),
            history: History::default(),
            shortcuts: Shortcuts::default(),
            speed: NORMAL_SPEED,
            is_paused: false,
            frames_owed: 0.0,
        })
    })
}

struct ReplayWindow {
    simulation: Simulation,
    history: History,
    shortcuts: Shortcuts,
    /// A place in `SPEEDS`.
    speed: usize,
    is_paused: bool,
    frames_owed: f64,
}

impl App for ReplayWindow {
    fn frame(&mut self, frame: &mut Frame) -> anyhow::Result<Scene> {
        std::mem::take(&mut frame.events).into_iter().for_each(|event| self.handle(event, frame));
        if !self.is_paused {
            let seconds = frame.elapsed.min(LONGEST_FRAME).as_secs_f64();
            self.frames_owed += seconds * SPEEDS[self.speed] * f64::from(self.simulation.fps);
            // Rounding to the nearest keeps one step a frame, though the window's frames waver.
            while self.frames_owed >= 0.5 {
                self.frames_owed -= 1.0;
                self.step();
            }
        }
        let has_ended = self.simulation.has_ended();
        let medium =
            Medium::Replay { speed: SPEEDS[self.speed], is_paused: self.is_paused, has_ended };
        Ok(compose(frame.size, &View::of(&self.simulation, &self.history, medium, &frame.state)))
    }
}

impl ReplayWindow {
    fn handle(&mut self, event: Event, frame: &Frame) {
        let frames_run = self.simulation.frames_run;
        match (event, event.fresh_key()) {
            (Event::Key { key: KeyCode::Period, .. }, _) => {
                self.is_paused = true;
                self.step();
            }
            (Event::Key { key: KeyCode::Comma, .. }, _) => {
                self.is_paused = true;
                self.seek(frames_run.saturating_sub(1));
            }
            (_, Some(KeyCode::Space)) if !self.simulation.has_ended() => self.is_paused ^= true,
            (_, Some(KeyCode::Space | KeyCode::R)) => {
                self.is_paused = false;
                self.seek(0);
            }
            (_, Some(KeyCode::Minus | KeyCode::KpSubtract)) => {
                self.speed = self.speed.saturating_sub(1)
            }
            (_, Some(KeyCode::Equal | KeyCode::KpAdd)) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            _ => {
                let Some(change) =
                    self.shortcuts.change_for(event, frame.size, self.simulation.settings())
                else {
                    return;
                };
                self.simulation.overrule(change);
                // A still picture shows the same moment, as if the setting had held all along.
                if self.is_paused || self.simulation.has_ended() {
                    self.seek(frames_run);
                }
            }
        }
    }

    fn step(&mut self) {
        if self.simulation.step_within_scenario() {
            self.history.record(&self.simulation.client);
        }
    }

    /// A run is repeatable and quick, so going back is playing it again.
    fn seek(&mut self, frames: u64) {
        self.simulation = Simulation::new(self.simulation.scenario.clone(), self.simulation.fps);
        self.history = History::default();
        (0..frames).for_each(|_| self.step());
    }
}
