//! The window on a world in memory: a saved run, panes on real keys, or the tour.
//!
//! The world runs in virtual time, so it can be paused, slowed and stepped. It follows the
//! scenario's script until the user takes over with real keys, after which it is *driven*.

use std::time::Duration;

use super::action_queue::{ActionQueue, action_for};
use super::app::App;
use super::arrow_keys::ArrowKeys;
use super::clip_recorder::ClipRecorder;
use super::input::FrameInput;
use super::setting_changes::SettingChanges;
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Change, Lang, Setting};
use crate::lab::{Bounds, PaneSet, Recorder};
use crate::scene::{Command, LessonNumber, Scene, ShownIn, Tip, View, WindowState, compose};
use crate::world::{Arrows, TICK_HZ, nth_instant};

const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
const NORMAL_SPEED_INDEX: usize = 4;
/// After the window was blocked, playback resumes instead of leaping ahead.
const MAX_DELTA_TIME: Duration = Duration::from_millis(250);
/// A lesson repeats until it has been on for about this long, which is time to read it and look.
const LESSON_TIME: Duration = Duration::from_secs(16);

pub enum LabContent {
    /// A saved run. Real keys never take over.
    Replay(Scenario),
    /// Driven by real keys from the start, unless the scenario has a script.
    Panes(Scenario),
    /// The lesson at `index` is on show.
    Tour { lessons: Vec<Scenario>, index: usize },
}

/// The user has asked to save the run so far.
pub struct SaveRequest {
    pub scenario: Scenario,
    /// What was recorded, to write as a GIF beside it.
    pub clip: Option<Vec<Scene>>,
}

pub struct LabWindow {
    content: LabContent,
    panes: PaneSet,
    /// The part of the field that the script uses, for the view to zoom in on.
    zoom_bounds: Option<Bounds>,
    /// Whether a setting has changed since the script was last played through.
    is_stale: bool,
    is_driven: bool,
    is_paused: bool,
    /// An index into `SPEEDS`.
    speed_index: usize,
    /// How often the lesson on show has played to its end.
    times_played: u32,
    actions: ActionQueue,
    setting_changes: SettingChanges,
    recorder: Recorder,
    /// `None` while not recording.
    clip_recorder: Option<ClipRecorder>,
    save_requests: Vec<SaveRequest>,
}

/// On its own the window saves nothing, which is enough for the tour and for a replay.
impl App for LabWindow {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        self.update(input);
        Ok(self.draw(input))
    }
}

impl LabWindow {
    /// `replay_fps` is the rate at which a replay is simulated.
    pub fn new(content: LabContent, replay_fps: u32) -> Self {
        let scenario = match &content {
            LabContent::Replay(scenario) | LabContent::Panes(scenario) => scenario,
            LabContent::Tour { lessons, index } => &lessons[*index],
        };
        let is_driven = matches!(content, LabContent::Panes(_)) && scenario.script.is_empty();
        let fps = match content {
            LabContent::Replay(_) => replay_fps,
            // Real keys are read once a frame, so there must be a tick in each.
            LabContent::Panes(_) | LabContent::Tour { .. } => TICK_HZ as u32,
        };
        Self {
            zoom_bounds: if is_driven { None } else { PaneSet::zoom_bounds(scenario, fps) },
            panes: PaneSet::new(scenario.clone(), fps),
            content,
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
        }
    }

    /// Acts on this frame's keys, and plays on. Returns what the user has asked to save.
    pub fn update(&mut self, input: &mut FrameInput) -> Vec<SaveRequest> {
        for command in std::mem::take(&mut input.commands) {
            self.handle_command(command, &mut input.arrows);
        }
        // That takes too long to do in every frame of a slider's drag.
        if self.is_stale && input.state.pointer.pressed_at_px.is_none() {
            self.refresh();
        }

        let is_arrow_pressed = input.arrows.peek() != Arrows::NONE;
        if is_arrow_pressed && self.can_be_driven() {
            self.is_driven = true;
            self.is_paused = false;
        }
        if !self.is_driven {
            input.arrows.forget_taps();
        }

        if !self.is_paused {
            self.play_until(self.time_after(input.delta_time), &mut input.arrows);
            if self.has_ended() {
                self.continue_tour();
            }
        }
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
        self.save_requests.push(SaveRequest { scenario, clip });
    }

    pub fn draw(&self, input: &mut FrameInput) -> Scene {
        let lesson = match &self.content {
            LabContent::Tour { lessons, index } => {
                Some(LessonNumber { number: index + 1, count: lessons.len() })
            }
            LabContent::Replay(_) | LabContent::Panes(_) => None,
        };
        input.state.lesson = lesson;
        input.state.owns_world = true;
        input.state.recording = self.clip_recorder.as_ref().map(ClipRecorder::elapsed);
        let has_moved = self.panes.first_simulation().meters.time_moved().0 > 0.0;
        input.state.tip = if has_moved { None } else { Some(Tip::Move) };

        let shown_in = ShownIn::Lab {
            speed: SPEEDS[self.speed_index],
            is_paused: self.is_paused || self.has_ended(),
            is_driven: self.is_driven,
            is_tour: self.is_tour(),
        };
        let views = View::for_panes(&self.panes, shown_in, &input.state);
        let zoom_bounds = if self.is_driven { None } else { self.zoom_bounds };
        compose(input.size, &views, zoom_bounds)
    }

    pub fn lang(&self) -> Lang {
        self.panes.first_simulation().settings().lang
    }

    fn is_tour(&self) -> bool {
        matches!(self.content, LabContent::Tour { .. })
    }

    fn can_be_driven(&self) -> bool {
        !matches!(self.content, LabContent::Replay(_))
    }

    /// A driven run has no end.
    fn has_ended(&self) -> bool {
        !self.is_driven && self.panes.time() >= self.panes.scenario.length()
    }

    fn handle_command(&mut self, command: Command, arrows: &mut ArrowKeys) {
        let can_save = self.is_driven && !self.is_tour();
        match command {
            Command::NextLesson => self.move_through_lessons(1),
            Command::PreviousLesson => self.move_through_lessons(-1),
            Command::FrameForward => {
                self.is_paused = true;
                self.play_until(self.next_frame_time(), arrows);
            }
            Command::FrameBack if !self.is_driven => {
                self.is_paused = true;
                self.replay_until(self.previous_frame_time());
            }
            Command::TogglePause if self.has_ended() => self.restart_script(),
            Command::TogglePause => self.is_paused = !self.is_paused,
            Command::Reset if self.is_tour() || !self.is_driven => self.restart_script(),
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
                self.is_driven = true;
                self.actions.push(action);
            }
        } else if let Some(change) =
            self.setting_changes.change_for(command, lead.settings(), session)
        {
            self.change_setting(change);
        }
    }

    fn change_setting(&mut self, change: Change) {
        let lasts_all_tour = matches!(change.setting(), Setting::Lang | Setting::Theme);
        if lasts_all_tour && let LabContent::Tour { lessons, .. } = &mut self.content {
            for lesson in lessons {
                lesson.override_setting(change.clone());
            }
        }
        self.panes.override_setting(change);
        self.is_stale = !self.is_driven;
    }

    /// Plays the script through again, with the new settings.
    fn refresh(&mut self) {
        self.is_stale = false;
        self.zoom_bounds = PaneSet::zoom_bounds(&self.panes.scenario, self.fps());
        // A still picture shows the same moment, as if the setting had held all along.
        if !self.is_driven && (self.is_paused || self.has_ended()) {
            self.replay_until(self.panes.time());
        }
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
        let step = delta_time.min(MAX_DELTA_TIME).mul_f64(SPEEDS[self.speed_index]);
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
            self.recorder.on_frame(&panes.first_simulation().client, &panes.scenario.settings);
            if let Some(clip_recorder) = &mut self.clip_recorder {
                let window = WindowState { owns_world: true, ..WindowState::default() };
                clip_recorder.on_frame(&View::for_panes(panes, ShownIn::Live, &window));
            }
        });
    }

    /// A run is repeatable and quick, so going back is playing it again from the start.
    fn replay_until(&mut self, time: Duration) {
        self.panes = PaneSet::new(self.panes.scenario.clone(), self.fps());
        self.panes.go_to(time, |panes| panes.step(None));
    }

    fn restart_script(&mut self) {
        self.is_paused = false;
        self.is_driven = false;
        self.replay_until(Duration::ZERO);
    }

    /// At the end of a lesson, repeats it or goes on to the next. The last repeats for ever.
    fn continue_tour(&mut self) {
        let LabContent::Tour { lessons, index } = &self.content else { return };
        let has_next_lesson = index + 1 < lessons.len();

        self.times_played += 1;
        let time_on_show = self.panes.scenario.length() * self.times_played;
        if has_next_lesson && time_on_show >= LESSON_TIME {
            self.move_through_lessons(1);
        } else {
            self.replay_until(Duration::ZERO);
        }
    }

    /// Starts the lesson `offset` places on, as far as there are any. Only the speed carries over.
    fn move_through_lessons(&mut self, offset: isize) {
        let LabContent::Tour { lessons, index } = &mut self.content else { return };
        let new_index = index.saturating_add_signed(offset).min(lessons.len() - 1);
        let content = LabContent::Tour { lessons: std::mem::take(lessons), index: new_index };
        *self = Self { speed_index: self.speed_index, ..Self::new(content, self.fps()) };
    }
}
