//! The window on a world in memory: a saved run, panes on real keys, or the tour.

use std::time::Duration;

use glam::Vec2;

use super::action_queue::ActionQueue;
use super::run_saver::RunSaver;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Setting;
use crate::lab::{PaneSet, Recorder};
use crate::scene::{Command, Scene, ShownIn, View, compose, key};
use crate::window::{self, App, FrameInput, Shortcuts, WindowOptions};
use crate::world::{Arrows, TICK_HZ, nth_instant};

const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
const NORMAL_SPEED: usize = 4;
/// After the window was blocked, playback resumes instead of leaping.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A lesson repeats until it has been on for about this long, which is time to read it and look.
const LESSON_TIME: Duration = Duration::from_secs(16);

pub enum LabContent {
    Replay(Scenario),
    /// Driven by real keys from the start, unless the scenario has its own.
    Panes(Scenario),
    /// The lessons, and the place of the one to start with.
    Tour(Vec<Scenario>, usize),
}

pub fn open_lab(content: LabContent, fps: u32, options: WindowOptions) -> anyhow::Result<()> {
    window::run(options, move || Ok(LabWindow::new(content, fps)))
}

pub struct LabWindow {
    content: LabContent,
    show: PaneSet,
    action: Option<[Vec2; 2]>,
    /// Real keys have taken the place of the script.
    is_driven: bool,
    actions: ActionQueue,
    recorder: Recorder,
    run_saver: RunSaver,
    shortcuts: Shortcuts,
    /// A place in `SPEEDS`.
    speed: usize,
    is_paused: bool,
    rounds_played: u32,
}

impl App for LabWindow {
    fn frame(&mut self, frame: &mut FrameInput) -> anyhow::Result<Scene> {
        std::mem::take(&mut frame.commands)
            .into_iter()
            .for_each(|command| self.handle(command, frame));
        if frame.arrows.peek() != Arrows::NONE && self.take_over() {
            self.is_paused = false;
        } else if !self.is_driven {
            frame.arrows.take();
        }
        if !self.is_paused {
            self.play(frame);
        }

        let lesson = if let LabContent::Tour(lessons, at) = &self.content {
            Some([at + 1, lessons.len()])
        } else {
            None
        };
        let (speed, is_paused) = (SPEEDS[self.speed], self.is_paused || self.has_ended());
        let shown_in = ShownIn::Lab {
            speed,
            is_paused,
            is_driven: self.is_driven,
            lesson: lesson.map(|[number, _]| number),
        };
        (frame.state.lesson, frame.state.owns_world) = (lesson, true);
        frame.state.notice = self.run_saver.notice(self.show.lead().settings().lang);
        Ok(compose(
            frame.size,
            &View::of(&self.show, shown_in, &frame.state),
            self.action.filter(|_| !self.is_driven),
        ))
    }

    fn is_busy(&self) -> bool {
        self.run_saver.is_rendering()
    }
}

impl LabWindow {
    pub fn new(content: LabContent, fps: u32) -> Self {
        let (scenario, is_driven) = match &content {
            LabContent::Replay(scenario) => (scenario, false),
            LabContent::Panes(scenario) => (scenario, scenario.script.is_empty()),
            LabContent::Tour(lessons, at) => (&lessons[*at], false),
        };
        // Real keys are read once a frame, so there must be a tick in each.
        let fps = if matches!(content, LabContent::Replay(_)) { fps } else { TICK_HZ as u32 };
        Self {
            action: (!is_driven).then(|| PaneSet::survey(scenario, fps)).flatten(),
            show: PaneSet::new(scenario.clone(), fps),
            content,
            is_driven,
            actions: ActionQueue::default(),
            recorder: Recorder::default(),
            run_saver: RunSaver::default(),
            shortcuts: Shortcuts::default(),
            speed: NORMAL_SPEED,
            is_paused: false,
            rounds_played: 0,
        }
    }

    fn play(&mut self, frame: &mut FrameInput) {
        let period = nth_instant(1, self.show.lead().fps.into());
        let elapsed = frame.elapsed.min(LONGEST_FRAME).mul_f64(SPEEDS[self.speed]);
        let mut time = self.show.time() + elapsed;
        // A window that runs at about the run's own rate shows each of its frames, just as it is.
        if elapsed.abs_diff(period) < period / 5 {
            time = nth_instant(self.show.lead().frames_run, self.show.lead().fps.into());
        }
        self.go_to(time, frame);
        if let (true, LabContent::Tour(lessons, at)) = (self.has_ended(), &self.content) {
            self.rounds_played += 1;
            let is_over = self.show.scenario.length() * self.rounds_played >= LESSON_TIME
                && at + 1 < lessons.len();
            if is_over { self.turn_page(1) } else { self.replay(Duration::ZERO) }
        }
    }

    fn go_to(&mut self, time: Duration, frame: &mut FrameInput) {
        let time = if self.is_driven { time } else { time.min(self.show.scenario.length()) };
        self.show.go_to(time, |show| {
            show.step(self.is_driven.then(|| self.actions.input(frame.arrows.take())));
            self.recorder.watch(&show.lead().client, &show.scenario.settings);
        });
    }

    fn has_ended(&self) -> bool {
        !self.is_driven && self.show.time() >= self.show.scenario.length()
    }

    /// Says whether real keys are in charge. In a replay they never are.
    fn take_over(&mut self) -> bool {
        self.is_driven = !matches!(self.content, LabContent::Replay(_));
        self.is_driven
    }

    fn handle(&mut self, command: Command, frame: &mut FrameInput) {
        let (is_tour, lead) = (matches!(self.content, LabContent::Tour(..)), self.show.lead());
        let frame_time =
            |back: u64| nth_instant(lead.frames_run.saturating_sub(back), lead.fps.into());
        let (next, before) = (frame_time(0), frame_time(2));
        match command {
            Command::Key(key::ENTER, _) => self.turn_page(1),
            Command::Key(key::BACKSPACE, _) => self.turn_page(-1),
            Command::Key(key::FRAME_ON, _) => {
                self.is_paused = true;
                self.go_to(next, frame);
            }
            Command::Key(key::FRAME_BACK, _) if !self.is_driven => {
                self.is_paused = true;
                self.replay(before);
            }
            Command::Key(key::PAUSE, _) if !self.has_ended() => self.is_paused ^= true,
            Command::Key(key::PAUSE | key::RESET, _) if is_tour || !self.is_driven => {
                (self.is_paused, self.is_driven) = (false, false);
                self.replay(Duration::ZERO);
            }
            Command::Key(key::SLOWER, _) => self.speed = self.speed.saturating_sub(1),
            Command::Key(key::FASTER, _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Key(key @ (key::SAVE | key::GIF), _) if self.is_driven && !is_tour => {
                self.run_saver.share(self.recorder.scenario(&self.show.scenario), key == key::GIF);
            }
            _ if ActionQueue::action_for(command).is_some() => {
                if self.take_over() {
                    self.actions.handle(command);
                }
            }
            _ => {
                let Some(change) =
                    self.shortcuts.change_for(command, lead.settings(), lead.client.session())
                else {
                    return;
                };
                if let (LabContent::Tour(lessons, _), Setting::Lang | Setting::Theme) =
                    (&mut self.content, change.setting())
                {
                    lessons.iter_mut().for_each(|lesson| lesson.override_setting(change.clone()));
                }
                self.show.override_setting(change);
                if !self.is_driven {
                    self.action = PaneSet::survey(&self.show.scenario, self.show.lead().fps);
                    // A still picture shows the same moment, as if the setting had held all along.
                    if self.is_paused || self.has_ended() {
                        self.replay(self.show.time());
                    }
                }
            }
        }
    }

    fn turn_page(&mut self, pages: isize) {
        if let LabContent::Tour(lessons, at) = &mut self.content {
            let at = at.saturating_add_signed(pages).min(lessons.len() - 1);
            let fresh =
                Self::new(LabContent::Tour(std::mem::take(lessons), at), self.show.lead().fps);
            *self = Self { speed: self.speed, ..fresh };
        }
    }

    /// A run is repeatable and quick, so going back is playing it again.
    fn replay(&mut self, until: Duration) {
        self.show = PaneSet::new(self.show.scenario.clone(), self.show.lead().fps);
        self.show.go_to(until, |show| show.step(None));
    }
}
