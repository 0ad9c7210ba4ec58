//! The window on a world in memory: a saved run, panes on real keys, or one lesson.
//!
//! The world runs in virtual time, so it can be paused, slowed and stepped. It follows the
//! scenario's script until the user takes over with real keys, after which it is *driven*.

use std::time::Duration;

use super::action_queue::{ActionQueue, action_for};
use super::arrow_keys::ArrowKeys;
use super::clip_recorder::ClipRecorder;
use super::input::FrameInput;
use super::setting_changes::SettingChanges;
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Change, Settings};
use crate::lab::{Bounds, LeftOut, PaneSet, Recorder};
use crate::scene::{Command, Scene, ShownIn, Tip, View, WindowState, compose};
use crate::world::{Arrows, TICK_HZ, nth_instant};

const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
const NORMAL_SPEED_INDEX: usize = 4;

pub enum LabContent {
    /// A saved run. Real keys never take over.
    Replay(Scenario),
    /// Driven by real keys from the start, unless the scenario has a script.
    Panes(Scenario),
    /// It repeats, and keeps its zoom when real keys take over.
    Lesson(Scenario),
}

/// Which of those a window has.
#[derive(Clone, Copy, PartialEq)]
enum ContentKind {
    Replay,
    Panes,
    Lesson,
}

/// The user has asked to save the run so far.
pub struct SaveRequest {
    pub scenario: Scenario,
    /// What was recorded, to write as a GIF beside it.
    pub clip: Option<Vec<Scene>>,
    pub left_out: LeftOut,
}

pub struct LabWindow {
    kind: ContentKind,
    panes: PaneSet,
    /// The part of the field that the script uses, for the view to zoom in on.
    zoom_bounds: Option<Bounds>,
    /// `zoom_bounds`, panned to keep a driven square in view.
    panned_bounds: Option<Bounds>,
    /// Whether a setting has changed since the script was last played through.
    is_stale: bool,
    is_driven: bool,
    is_paused: bool,
    /// An index into `SPEEDS`.
    speed_index: usize,
    /// How often a lesson has played to its end.
    pub times_played: u32,
    actions: ActionQueue,
    setting_changes: SettingChanges,
    recorder: Recorder,
    /// `None` while not recording.
    clip_recorder: Option<ClipRecorder>,
    save_requests: Vec<SaveRequest>,
}

impl LabWindow {
    /// `replay_fps` is the rate at which a replay is simulated.
    pub fn new(content: LabContent, replay_fps: u32) -> Self {
        let (kind, scenario) = match content {
            LabContent::Replay(scenario) => (ContentKind::Replay, scenario),
            LabContent::Panes(scenario) => (ContentKind::Panes, scenario),
            LabContent::Lesson(scenario) => (ContentKind::Lesson, scenario),
        };
        let is_driven = kind == ContentKind::Panes && scenario.script.is_empty();
        // Real keys are read once a frame, so there must be a tick in each.
        let fps = if kind == ContentKind::Replay { replay_fps } else { TICK_HZ as u32 };
        let mut window = Self {
            kind,
            zoom_bounds: if is_driven { None } else { PaneSet::zoom_bounds(&scenario, fps) },
            panned_bounds: None,
            panes: PaneSet::new(scenario, fps),
            is_driven,
            is_stale: false,
            is_paused: false,
            speed_index: NORMAL_SPEED_INDEX,
            times_played: 0,
            actions: ActionQueue::default(),
            setting_changes: SettingChanges::default(),
            recorder: Recorder::default(),
            clip_recorder: None,
            save_requests: Vec::new(),
        };
        if kind == ContentKind::Lesson {
            window.restart_script();
        }
        window
    }

    /// Shows another lesson, at the same speed.
    pub fn open_lesson(&mut self, lesson: Scenario) {
        let window = Self::new(LabContent::Lesson(lesson), self.fps());
        *self = Self { speed_index: self.speed_index, ..window };
    }

    /// Acts on this frame's keys, and plays on. Returns what the user has asked to save.
    pub fn update(&mut self, input: &mut FrameInput) -> Vec<SaveRequest> {
        for command in std::mem::take(&mut input.commands) {
            self.handle_command(command, &mut input.arrows);
        }
        // A run of any length takes too long to play again in every frame of a slider's drag. A
        // lesson is short, and its slider has few steps.
        let is_dragging = input.state.pointer.pressed_at_px.is_some();
        if self.is_stale && (self.is_lesson() || !is_dragging) {
            self.refresh();
        }

        let is_arrow_pressed = input.arrows.peek() != Arrows::NONE;
        if is_arrow_pressed && self.can_be_driven() {
            self.take_over();
        }
        if !self.is_driven {
            input.arrows.forget_taps();
        }

        if !self.is_paused {
            let step = input.playback_step();
            self.play_until(self.time_after(step), &mut input.arrows);
            if self.is_lesson() && self.has_ended() && !step.is_zero() {
                self.times_played += 1;
                self.restart_script();
            }
        }
        self.follow_driven_square();
        if self.clip_recorder.as_ref().is_some_and(ClipRecorder::is_full) {
            self.stop_recording();
        }
        std::mem::take(&mut self.save_requests)
    }

    /// The next `update` returns what was recorded. Returns false if nothing is waiting for it.
    pub fn stop_recording(&mut self) -> bool {
        if let Some(clip_recorder) = self.clip_recorder.take() {
            self.request_save(clip_recorder.finish());
        }
        !self.save_requests.is_empty()
    }

    fn request_save(&mut self, clip: Option<Vec<Scene>>) {
        let scenario = self.recorder.scenario(&self.panes.scenario);
        self.save_requests.push(SaveRequest { scenario, clip, left_out: self.recorder.left_out });
    }

    pub fn draw(&self, input: &mut FrameInput) -> Scene {
        input.state.owns_world = true;
        input.state.recording = self.clip_recorder.as_ref().map(ClipRecorder::elapsed);
        let has_moved = self.panes.first_simulation().meters.time_moved().0 > 0.0;
        input.state.tip = if has_moved { None } else { Some(Tip::Move) };

        let bounds = if self.is_driven { self.panned_bounds } else { self.zoom_bounds };
        compose(input.size, &self.views(&input.state), bounds)
    }

    /// One for each pane.
    pub fn views<'a>(&'a self, window: &'a WindowState) -> Vec<View<'a>> {
        let lesson_speed =
            if self.is_driven { 1.0 } else { self.scenario().lesson.speed_at(self.panes.time()) };
        let shown_in = ShownIn::Lab {
            speed: SPEEDS[self.speed_index] * lesson_speed,
            is_paused: self.is_paused || self.has_ended(),
            is_driven: self.is_driven,
            is_tour: self.is_lesson(),
        };
        View::for_panes(&self.panes, shown_in, window)
    }

    /// With the user's changes.
    pub fn scenario(&self) -> &Scenario {
        &self.panes.scenario
    }

    /// The first pane's, as they are now.
    pub fn settings(&self) -> &Settings {
        self.panes.first_simulation().settings()
    }

    pub fn is_driven(&self) -> bool {
        self.is_driven
    }

    /// Holds the script still at this moment.
    pub fn pause_at(&mut self, time: Duration) {
        self.is_paused = true;
        self.seek(time);
    }

    /// The moment at which the script is held still, if it is.
    pub fn paused_at(&self) -> Option<Duration> {
        if self.is_paused && !self.is_driven { Some(self.panes.time()) } else { None }
    }

    fn is_lesson(&self) -> bool {
        self.kind == ContentKind::Lesson
    }

    fn can_be_driven(&self) -> bool {
        self.kind != ContentKind::Replay
    }

    fn take_over(&mut self) {
        self.is_driven = true;
        self.is_paused = false;
    }

    /// A driven run has no end.
    fn has_ended(&self) -> bool {
        !self.is_driven && self.panes.time() >= self.panes.scenario.length()
    }

    fn handle_command(&mut self, command: Command, arrows: &mut ArrowKeys) {
        let can_save = self.is_driven && !self.is_lesson();
        match command {
            Command::Seek(time) => self.seek(time),
            Command::FrameForward => {
                self.is_paused = true;
                self.play_until(self.next_frame_time(), arrows);
            }
            Command::FrameBack if !self.is_driven => self.pause_at(self.previous_frame_time()),
            Command::TogglePause if self.has_ended() => self.restart_script(),
            Command::TogglePause => self.is_paused = !self.is_paused,
            Command::Reset if !self.is_driven => self.restart_script(),
            Command::Slower => self.speed_index = self.speed_index.saturating_sub(1),
            Command::Faster => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
            Command::SaveRun if can_save => self.request_save(None),
            Command::ToggleRecording if self.clip_recorder.is_some() => {
                self.stop_recording();
            }
            Command::ToggleRecording if can_save => {
                self.clip_recorder = Some(ClipRecorder::start(self.panes.first_simulation().now()));
            }
            _ => self.handle_action_or_change(command),
        }
    }

    fn handle_action_or_change(&mut self, command: Command) {
        let lead = self.panes.first_simulation();
        let session = lead.client.session();
        if let Some(action) = action_for(&command, session) {
            if self.can_be_driven() {
                self.take_over();
                self.actions.push(action);
            }
        } else if let Some(change) =
            self.setting_changes.change_for(command, lead.settings(), session)
        {
            self.change_setting(change);
        }
    }

    pub fn change_setting(&mut self, change: Change) {
        // A slider repeats its value for as long as it is dragged.
        let scenario = self.scenario();
        let panes_before = scenario.panes.clone();
        let overrides_before = scenario.overrides.clone();
        let affects_run = change.setting().affects_run();
        self.panes.adjust(change);
        let scenario = self.scenario();
        let has_changed = scenario.panes != panes_before || scenario.overrides != overrides_before;
        self.is_stale |= has_changed && affects_run && !self.is_driven;
    }

    /// Plays the script through again, with the new settings.
    fn refresh(&mut self) {
        self.is_stale = false;
        if !self.is_lesson() {
            self.zoom_bounds = PaneSet::zoom_bounds(&self.panes.scenario, self.fps());
        }
        // These show the same moment, as if the setting had held all along.
        if !self.is_driven && (self.is_lesson() || self.is_paused || self.has_ended()) {
            self.replay_until(self.panes.time());
        }
    }

    /// A lesson keeps its scale when it is taken over, so its view pans instead.
    fn follow_driven_square(&mut self) {
        if !self.is_driven || !self.is_lesson() {
            self.panned_bounds = None;
            return;
        }
        let window = WindowState::default();
        let view = self.views(&window)[0];
        let Some(session) = view.client.session() else { return };

        // The last of these has its way. That is green, which leads, unless it has parted for good.
        let squares = match (view.watches_self(), session.parting) {
            (false, _) => [None, None],
            (true, None) => [view.watched_blue(), view.green()],
            (true, Some(_)) => [view.green(), view.watched_blue()],
        };
        let mut bounds = self.panned_bounds.or(self.zoom_bounds);
        for square in squares.into_iter().flatten() {
            bounds = bounds.map(|bounds| bounds.panned_to(Bounds::at(square.position)));
        }
        self.panned_bounds = bounds;
    }

    /// The rate at which the run is simulated, which need not be the window's.
    fn fps(&self) -> u32 {
        self.panes.first_simulation().fps
    }

    fn time_of_frame(&self, frame: u64) -> Duration {
        nth_instant(frame, self.fps().into())
    }

    fn next_frame_time(&self) -> Duration {
        self.time_of_frame(self.panes.first_simulation().frames_run)
    }

    /// Frames count from 0, so the one on show is `frames_run - 1`.
    fn previous_frame_time(&self) -> Duration {
        self.time_of_frame(self.panes.first_simulation().frames_run.saturating_sub(2))
    }

    /// The moment of the run to show once `delta_time` of real time has passed.
    fn time_after(&self, delta_time: Duration) -> Duration {
        let mut step = delta_time.mul_f64(SPEEDS[self.speed_index]);
        if !self.is_driven {
            step = self.scenario().lesson.time_after(self.panes.time(), step) - self.panes.time();
        }
        let frame_period = self.time_of_frame(1);
        // A window that runs at about the run's own rate shows each of its frames, just as it is.
        let is_about_one_frame = step.abs_diff(frame_period) < frame_period / 5;
        if is_about_one_frame { self.next_frame_time() } else { self.panes.time() + step }
    }

    fn play_until(&mut self, time: Duration, arrows: &mut ArrowKeys) {
        let time = if self.is_driven { time } else { time.min(self.panes.scenario.length()) };
        self.panes.go_to(time, |panes| {
            let real_keys =
                if self.is_driven { Some(self.actions.next_input(arrows.take())) } else { None };
            panes.step(real_keys);
            record_frame(&mut self.recorder, panes, self.kind);
            if let Some(clip_recorder) = &mut self.clip_recorder {
                let window = WindowState { owns_world: true, ..WindowState::default() };
                clip_recorder.on_frame(&View::for_panes(panes, ShownIn::Live, &window));
            }
        });
    }

    /// A run is repeatable and quick, so going back is playing it again from the start.
    fn replay_until(&mut self, time: Duration) {
        self.panes = PaneSet::new(self.panes.scenario.clone(), self.fps());
        self.recorder = Recorder::default();
        self.skip_to(time);
    }

    /// Plays the script on, with no clip recorded.
    fn skip_to(&mut self, time: Duration) {
        self.panes.go_to(time, |panes| {
            panes.step(None);
            record_frame(&mut self.recorder, panes, self.kind);
        });
    }

    /// Gives the keys back to the script, if they were taken.
    fn seek(&mut self, time: Duration) {
        let time = time.min(self.scenario().length());
        if self.is_driven || self.is_stale || time < self.panes.time() {
            self.is_driven = false;
            self.replay_until(time);
        } else {
            self.skip_to(time);
        }
    }

    fn restart_script(&mut self) {
        self.is_paused = false;
        self.is_driven = false;
        let start =
            if self.is_lesson() { self.scenario().lesson_time().start } else { Duration::ZERO };
        self.replay_until(start);
    }
}

/// Only panes can be saved. What is recorded is the settings that they share.
fn record_frame(recorder: &mut Recorder, panes: &PaneSet, kind: ContentKind) {
    if kind == ContentKind::Panes {
        let client = &panes.first_simulation().client;
        recorder.on_frame(client, &panes.scenario.settings_at(client.now()));
    }
}
