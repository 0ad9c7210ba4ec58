//! The window on a world in memory: a saved run, a lesson, or panes or two players on real keys.
//!
//! The world runs in virtual time, so it can be paused, slowed and stepped. It follows the
//! scenario's script until the user takes over with real keys, after which it is *driven*.

use std::time::Duration;

use enum_map::EnumMap;

use super::action_queue::{ActionQueue, action_for};
use super::app::App;
use super::arrow_keys::ArrowKeys;
use super::camera::{follow_own_square, follow_players, follow_script};
use super::guide::Guide;
use super::input::FrameInput;
use super::recording::Recording;
use super::setting_changes::SettingChanges;
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Change, Lang, Settings};
use crate::lab::{PaneSet, Recorder};
use crate::scene::key::KeySet;
use crate::scene::{Command, Scene, ShownIn, Tip, View, WindowState, compose};
use crate::world::{Action, Area, Arrows, EntityId, TICK_HZ, nth_instant};

/// What comes before a run's `from` is played through first, while the window waits.
pub const MAX_START: Duration = Duration::from_secs(600);
/// A lesson is played again for each step of its slider, and scored for only this long. That finds
/// the last movement's wobble, which stands while the square rests.
const LONGEST_REST: Duration = Duration::from_secs(3);
const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
const NORMAL_SPEED_INDEX: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum LabKind {
    /// A saved run, simulated at this rate. Real keys never take over.
    Replay { fps: u32 },
    /// Driven by real keys from the start, unless the scenario has a script.
    FreePlay,
    /// It repeats, and keeps its zoom when real keys take over.
    Lesson,
}

pub struct LabWindow {
    kind: LabKind,
    panes: PaneSet,
    /// The scenario's settings at its start, before the user changed any.
    written_settings: Settings,
    /// The part of the field that the script uses, for the view to zoom in on.
    zoom_bounds: Option<Area>,
    /// The part on show. It follows squares that are driven.
    bounds: Option<Area>,
    /// Whether a setting has changed since the script was last played through.
    is_stale: bool,
    is_driven: bool,
    is_paused: bool,
    /// An index into `SPEEDS`.
    speed_index: usize,
    /// How often a lesson has played to its end.
    pub times_played: u32,
    /// One queue for each player on real keys.
    actions: EnumMap<KeySet, ActionQueue>,
    setting_changes: SettingChanges,
    guide: Guide,
    recording: Recording,
}

impl App for LabWindow {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        self.update(input);
        Ok(self.draw(input))
    }

    fn lang(&self) -> Lang {
        self.settings().lang
    }
}

impl LabWindow {
    pub fn new(kind: LabKind, scenario: Scenario) -> Self {
        let is_driven = kind == LabKind::FreePlay && !scenario.has_keys();
        let fps = match kind {
            LabKind::Replay { fps } => fps,
            // Real keys are read once a frame, so there must be a tick in each.
            LabKind::FreePlay | LabKind::Lesson => TICK_HZ as u32,
        };
        let tips: &[Tip] = match scenario.player_count() {
            1 => &[Tip::Move],
            _ => &[Tip::Move, Tip::SlowSync, Tip::Predict, Tip::Tour],
        };
        let mut window = Self {
            kind,
            zoom_bounds: if is_driven { None } else { PaneSet::zoom_bounds(&scenario, fps) },
            bounds: None,
            actions: EnumMap::default(),
            written_settings: scenario.settings.clone(),
            panes: PaneSet::new(scenario, fps),
            is_driven,
            is_stale: false,
            is_paused: false,
            speed_index: NORMAL_SPEED_INDEX,
            times_played: 0,
            setting_changes: SettingChanges::default(),
            guide: Guide::with_only(tips),
            recording: Recording::default(),
        };
        if !is_driven {
            window.restart_script();
        } else if window.shares_keyboard() {
            // Both join before anything is shown.
            window.play_until(window.panes.scenario.time_to_join(), &mut ArrowKeys::default());
        }
        window
    }

    /// Shows another lesson, at the same speed.
    pub fn open_lesson(&mut self, lesson: Scenario) {
        *self = Self { speed_index: self.speed_index, ..Self::new(LabKind::Lesson, lesson) };
    }

    /// Acts on this frame's keys, and plays on.
    pub fn update(&mut self, input: &mut FrameInput) {
        // A page has nowhere to save to.
        let can_save = self.is_driven && !self.is_lesson() && !input.state.is_page;
        self.recording.update(input, &self.panes.scenario, self.panes.first().now(), can_save);
        for command in std::mem::take(&mut input.commands) {
            self.handle_command(command, &mut input.arrows);
        }
        // A run of any length takes too long to play again in every frame of a slider's drag. A
        // lesson is short, and its slider has few steps.
        let is_dragging = input.state.pointer.pressed_at_px.is_some();
        if self.is_stale && (self.is_lesson() || !is_dragging) {
            self.refresh();
        }

        if input.arrows.peek() != Arrows::NONE {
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
    }

    pub fn draw(&mut self, input: &mut FrameInput) -> Scene {
        input.state.owns_world = true;
        input.state.tip = self.guide.tip();
        let views = self.views(&input.state);
        let bounds = if !self.is_driven {
            follow_script(self.bounds, self.zoom_bounds, &views)
        } else if self.is_lesson() && !views[0].is_small_screen() {
            self.bounds.map(|bounds| follow_own_square(bounds, &views[0]))
        } else {
            follow_players(self.bounds, &views)
        };
        let scene = compose(input.size, &views, bounds);
        let mover =
            views.iter().max_by(|a, b| a.meters.time_moved().0.total_cmp(&b.meters.time_moved().0));
        self.guide = self.guide.updated(mover.unwrap_or(&views[0]));
        self.bounds = bounds;
        scene
    }

    pub fn end_recording(&mut self, input: &mut FrameInput) {
        self.recording.end_clip(input, &self.panes.scenario);
    }

    /// One for each pane, or for each screen.
    pub fn views<'a>(&'a self, window: &'a WindowState) -> Vec<View<'a>> {
        if self.shares_keyboard() {
            return View::for_panes(&self.panes, ShownIn::TwoPlayers, window);
        }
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
        self.panes.first().player().settings()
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
        self.kind == LabKind::Lesson
    }

    /// Whether it is free play for two, which has no buttons for the pace.
    fn shares_keyboard(&self) -> bool {
        self.kind == LabKind::FreePlay && self.is_driven && self.scenario().shares_keyboard()
    }

    fn take_over(&mut self) {
        if !matches!(self.kind, LabKind::Replay { .. }) {
            self.is_driven = true;
            self.is_paused = false;
        }
    }

    /// A driven run has no end.
    fn has_ended(&self) -> bool {
        !self.is_driven && self.panes.time() >= self.scenario().length()
    }

    pub(super) fn handle_command(&mut self, command: Command, arrows: &mut ArrowKeys) {
        if self.shares_keyboard() {
            return self.handle_action_or_change(command);
        }
        match command {
            Command::Seek(time) => self.seek(time),
            Command::FrameForward => {
                self.is_paused = true;
                self.play_until(self.panes.first().next_frame_time(), arrows);
            }
            Command::FrameBack if !self.is_driven => {
                // Frames count from 0, so the one on show is `frames_run - 1`.
                self.pause_at(self.time_of_frame(self.panes.first().frames_run.saturating_sub(2)));
            }
            Command::TogglePause if self.has_ended() => self.restart_script(),
            Command::TogglePause => self.is_paused = !self.is_paused,
            Command::Reset if !self.is_driven => self.restart_script(),
            Command::Slower => self.speed_index = self.speed_index.saturating_sub(1),
            Command::Faster => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
            _ => self.handle_action_or_change(command),
        }
    }

    /// A reset is for both players on real keys, and any other action for the one who is watched.
    fn handle_action_or_change(&mut self, command: Command) {
        let players = &self.panes.first().players;
        let watched = players[0].screens.newest().map(|screen| screen.watched);
        let is_second = self.scenario().shares_keyboard() && watched == Some(EntityId(2));
        let (actor, player) =
            if is_second { (KeySet::Wasd, &players[1]) } else { (KeySet::Arrows, &players[0]) };
        if let Some(action) = action_for(&command, player.client.session()) {
            self.take_over();
            for (key_set, queue) in &mut self.actions {
                if self.is_driven && (key_set == actor || action == Action::Reset) {
                    queue.push(action);
                }
            }
            return;
        }
        let player = self.panes.first().player();
        let session = player.client.session();
        for change in self.setting_changes.changes_for(command, player.settings(), session) {
            self.change_setting(change);
        }
    }

    /// Sets these for the whole run, whatever the scenario changes them to.
    pub fn hold_settings(&mut self, changes: &[Change]) {
        for change in changes {
            self.set_scenario(self.scenario_with(change), change);
        }
    }

    /// Holds it, unless it is a lesson's setting that is put back. That follows the lesson again.
    fn change_setting(&mut self, change: Change) {
        let mut scenario = self.scenario_with(&change);
        if self.is_lesson() {
            let mut released = scenario.clone();
            released.overrides.retain(|other| *other != change);
            released.settings = self.written_settings.with(&released.overrides);
            let now = self.panes.time();
            if released.settings_at(now) == scenario.settings_at(now) {
                scenario = released;
            }
        }
        self.set_scenario(scenario, &change);
    }

    fn scenario_with(&self, change: &Change) -> Scenario {
        let mut scenario = self.scenario().clone();
        scenario.adjust(change.clone());
        scenario
    }

    fn set_scenario(&mut self, scenario: Scenario, cause: &Change) {
        // A slider repeats its value for as long as it is dragged.
        let before = self.scenario();
        let has_changed = before.panes != scenario.panes || before.overrides != scenario.overrides;
        self.is_stale |= has_changed && cause.setting().affects_run() && !self.is_driven;
        self.panes.set_scenario(scenario);
    }

    /// Plays the script through again, with the new settings.
    fn refresh(&mut self) {
        self.is_stale = false;
        if !self.is_lesson() {
            self.zoom_bounds = PaneSet::zoom_bounds(self.scenario(), self.panes.first().fps);
        }
        // These show the same moment, as if the setting had held all along.
        if !self.is_driven && (self.is_lesson() || self.is_paused || self.has_ended()) {
            self.replay_until(self.panes.time());
        }
    }

    /// The run is simulated at a rate that need not be the window's.
    fn time_of_frame(&self, frame: u64) -> Duration {
        nth_instant(frame, self.panes.first().fps.into())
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
        if is_about_one_frame {
            self.panes.first().next_frame_time()
        } else {
            self.panes.time() + step
        }
    }

    fn play_until(&mut self, time: Duration, arrows: &mut ArrowKeys) {
        let time = if self.is_driven { time } else { time.min(self.scenario().length()) };
        self.panes.go_to(time, |panes| {
            let [first, second] = self.actions.as_mut_array();
            let keys = if !self.is_driven {
                Vec::new()
            } else if panes.scenario.shares_keyboard() {
                let first = first.next_input(arrows.take_from(KeySet::Arrows));
                vec![first, second.next_input(arrows.take_from(KeySet::Wasd))]
            } else {
                vec![first.next_input(arrows.take())]
            };
            panes.step(&keys);

            if self.kind == LabKind::FreePlay {
                self.recording.keys.on_frame_in_memory(panes);
            }
            if let Some(clip) = &mut self.recording.clip {
                let window = WindowState { owns_world: true, ..WindowState::default() };
                clip.on_frame(panes.time(), |at| {
                    View::for_panes_at(panes, at, ShownIn::Live, &window)
                });
            }
        });
    }

    /// A run is repeatable and quick, so going back is playing its script again from the start.
    fn replay_until(&mut self, time: Duration) {
        self.is_driven = false;
        self.panes = PaneSet::new(self.scenario().clone(), self.panes.first().fps);
        self.recording.keys = Recorder::default();
        if self.is_lesson() {
            for player in self.panes.panes.iter_mut().flat_map(|pane| &mut pane.players) {
                player.scored_from = time.saturating_sub(LONGEST_REST);
            }
        }
        self.play_until(time, &mut ArrowKeys::default());
    }

    /// Gives the keys back to the script, if they were taken.
    fn seek(&mut self, time: Duration) {
        if self.is_driven || self.is_stale || time < self.panes.time() {
            self.replay_until(time);
        } else {
            self.play_until(time, &mut ArrowKeys::default());
        }
    }

    fn restart_script(&mut self) {
        self.is_paused = false;
        let start = self.scenario().played_time().start;
        self.replay_until(if start <= MAX_START { start } else { Duration::ZERO });
    }
}
