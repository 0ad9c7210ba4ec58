//! A scenario: all that it takes to play a run again. It holds the settings at the start, the keys,
//! and the changes on the way.
//!
//! | File | Holds |
//! |---|---|
//! | `script.rs`, `script_text.rs` | The keys, tick by tick and as text |
//! | `panes.rs` | Each pane's own settings, as text |
//! | `players.rs` | The players after the first |
//! | `lesson.rs` | A lesson's figure, control and moments |
//! | `file.rs`, `read.rs`, `write.rs` | The scenario file, which is TOML |
//! | `notes.rs` | What to know before trusting a run |
//! | `built_in.rs` | The scenarios that are embedded in the binary |

mod built_in;
mod file;
mod lesson;
mod notes;
mod panes;
mod players;
mod read;
mod script;
mod script_text;
mod write;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::settings::{Change, Group, Setting, Settings};
use crate::logs::{LatencyLog, PositionOptions};
use crate::net::link::Link;
use crate::net::protocol::SendRule;
use crate::server::ServerConfig;
use crate::world::{Body, Motion, Position, Recording};

pub use built_in::{LESSON_COUNT, Scenarios, built_in_lessons, preset_scenarios};
pub use lesson::{Lesson, LessonControl, MarkedSquare, Recommendation};
pub use panes::{format_pane, parse_panes};
pub use players::OtherPlayer;
pub use read::ReadOptions;
pub use script::Script;

pub const DEFAULT_SEED: u64 = 1;
/// How long a run lasts if it has neither a duration nor keys.
const DEFAULT_LENGTH: Duration = Duration::from_secs(60);
/// How long a run without a duration goes on after its last key.
const TIME_AFTER_KEYS: Duration = Duration::from_secs(1);
/// A recorded motion lengthens a run up to this.
const MAX_MOTION_LENGTH: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// The seed of all randomness. `None` is the default one.
    pub seed: Option<u64>,
    /// `None` leaves it to `length`.
    pub duration: Option<Duration>,
    /// The moment that a still picture shows. `None` is the middle of the run.
    pub still: Option<Duration>,
    /// The moment at which a clip or a lesson begins. What comes before it warms up the figures.
    pub from: Option<Duration>,
    /// The players after the first, whose keys and settings are the scenario's own.
    pub others: Vec<OtherPlayer>,
    pub bots: u16,
    /// Ticks by which the bots and the motions are ahead at the start.
    pub phase: i64,
    /// Whether the bots stand still, where `phase` puts them.
    pub are_bots_parked: bool,
    /// Where the player's square starts.
    pub start: Body,
    /// Where a reset puts it. `None` is its start.
    pub spawn: Option<Position>,
    /// A recorded link to replay.
    pub trace: Option<Arc<LatencyLog>>,
    /// How the files of its motions are read.
    pub position_options: PositionOptions,
    pub script: Script,
    /// The settings at the start.
    pub settings: Settings,
    /// The settings that set each pane apart. There are no panes, or at least two.
    pub panes: Vec<Vec<Change>>,
    /// Each change after its time, in order of time.
    pub changes: Vec<(Duration, Change)>,
    /// Settings from flags and buttons. They hold throughout, whatever the changes say.
    pub overrides: Vec<Change>,
    pub lesson: Lesson,
}

impl Scenario {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    /// Sets a setting for the whole run.
    pub fn override_setting(&mut self, change: Change) {
        self.settings.apply(&change);
        self.overrides.retain(|earlier| !change.sets(earlier.setting()));
        self.overrides.push(change);
    }

    /// Like `override_setting`, but where a lesson's panes differ in the setting of its control, it
    /// sets that of the last pane. The others stay, to be compared with.
    pub fn adjust(&mut self, change: Change) {
        match self.controlled_pane_setting(change.setting()) {
            Some(own) => *own = change,
            None => self.override_setting(change),
        }
    }

    fn controlled_pane_setting(&mut self, setting: Setting) -> Option<&mut Change> {
        if self.lesson.control.as_ref()?.setting != setting {
            return None;
        }
        self.panes.last_mut()?.iter_mut().find(|own| own.setting() == setting)
    }

    /// The settings that set this pane apart. A run without panes has none.
    pub fn pane_settings(&self, index: usize) -> &[Change] {
        self.panes.get(index).map_or(&[], Vec::as_slice)
    }

    /// The run as each pane has it. A run without panes is one.
    pub fn for_each_pane(&self) -> impl Iterator<Item = Self> {
        (0..self.panes.len().max(1)).map(|index| self.with_own(self.pane_settings(index)))
    }

    /// The run with a pane's or a player's own settings, which hold throughout.
    fn with_own(&self, own: &[Change]) -> Self {
        let mut scenario = self.clone();
        for change in own.iter().filter(|change| !change.setting().is_name()) {
            scenario.override_setting(change.clone());
            // Its own link takes the place of the recorded one, instead of adding to it.
            if change.setting() == Setting::Link {
                scenario.trace = None;
            }
        }
        scenario
    }

    /// How long an offline run lasts.
    pub fn length(&self) -> Duration {
        let end_of_keys = self.scripts().map(Script::length).max().unwrap_or_default();
        match self.duration {
            Some(duration) => duration,
            None if self.has_keys() => end_of_keys.time() + TIME_AFTER_KEYS,
            None => DEFAULT_LENGTH,
        }
    }

    /// The part of the run that the tour or a replay plays.
    pub fn played_time(&self) -> Range<Duration> {
        let end = self.length();
        self.from.filter(|&from| from < end).unwrap_or_default()..end
    }

    /// When a lesson's last caption begins, if that is an invitation to use its control.
    pub fn invitation_time(&self) -> Option<Duration> {
        self.lesson.control.as_ref()?;

        let &(at, _) = self.changes.iter().rfind(|(_, change)| change.is_caption())?;
        Some(at).filter(|&at| self.played_time().start < at && at < self.length())
    }

    pub fn server_config(&self) -> ServerConfig {
        ServerConfig {
            bots: self.bots,
            phase: self.phase,
            are_bots_parked: self.are_bots_parked,
            first_spawn: self.start.position,
            world: self.settings.world(),
            ..ServerConfig::default()
        }
    }

    /// The simulated link, as it is at the start.
    pub fn link(&self) -> Link {
        let trace = self.trace.as_ref().map(|log| Arc::clone(&log.trace));
        let mut link = Link::new(self.seed(), trace);
        link.set_conditions(self.settings.conditions());
        link
    }

    /// The stretches of the run in which no setting changes: when each begins, and its settings.
    /// The first begins at zero.
    pub fn stages(&self) -> impl Iterator<Item = (Duration, Settings)> {
        let first = (Duration::ZERO, self.settings.clone());

        let mut in_force = SettingsInForce::new(self);
        let later = self.changes.iter().filter_map(move |&(at, _)| {
            let before = in_force.settings.clone();
            in_force.advance(self, at);
            if in_force.settings == before {
                return None;
            }
            Some((at, in_force.settings.clone()))
        });
        std::iter::once(first).chain(later)
    }

    /// The fewest changes that give the same stages with no overrides.
    fn net_changes(&self) -> Vec<(Duration, Change)> {
        let mut changes = Vec::new();
        let mut previous = self.settings.clone();
        for (at, stage) in self.stages().skip(1) {
            changes.extend(stage.changes_from(&previous).into_iter().map(|change| (at, change)));
            previous = stage;
        }
        changes
    }

    /// The settings in force at `time`.
    pub fn settings_at(&self, time: Duration) -> Settings {
        let mut in_force = SettingsInForce::new(self);
        in_force.advance(self, time);
        in_force.settings
    }

    /// Whether the settings meet `condition` at any time in the run.
    pub fn at_any_time(&self, condition: impl Fn(&Settings) -> bool) -> bool {
        self.stages().any(|(_, settings)| condition(&settings))
    }

    /// Whether the server sends on surprise at any time in the run.
    pub fn sends_on_surprise(&self) -> bool {
        self.at_any_time(|settings| settings.send == SendRule::Surprise)
    }

    /// Whether any pane has a setting of its own in this group.
    pub fn panes_differ_in(&self, group: Group) -> bool {
        self.panes.iter().flatten().any(|change| change.setting().group() == group)
    }

    /// Whether a motion plays at the start.
    pub fn has_motion(&self) -> bool {
        !self.settings.motion.is_empty()
    }

    /// Whether a motion plays at any time, in any pane.
    pub fn ever_has_motion(&self) -> bool {
        self.all_motion_lists().any(|motions| !motions.is_empty())
    }

    /// Whether a motion from a file plays at any time, in any pane.
    pub fn has_recorded_motion(&self) -> bool {
        self.all_recordings().next().is_some()
    }

    /// The length of the longest recorded motion, in whole seconds and up to an hour.
    pub fn longest_motion(&self) -> Duration {
        let recordings = self.settings.motion.iter().filter_map(Motion::recording);
        let seconds = recordings.map(|recording| recording.length().0 as u64);
        let longest = Duration::from_secs(seconds.max().unwrap_or(0));
        longest.min(MAX_MOTION_LENGTH)
    }

    /// The motions at the start, after each change of them, and in each pane that has its own.
    fn all_motion_lists(&self) -> impl Iterator<Item = &Vec<Motion>> {
        let timed = self.changes.iter().map(|(_, change)| change);
        let later = timed.chain(self.panes.iter().flatten()).filter_map(|change| match change {
            Change::Motion(motions) => Some(motions),
            _ => None,
        });
        std::iter::once(&self.settings.motion).chain(later)
    }

    fn all_recordings(&self) -> impl Iterator<Item = &Recording> {
        self.all_motion_lists().flatten().filter_map(Motion::recording)
    }

    /// The files that its motions and its trace were read from.
    pub fn input_files(&self) -> impl Iterator<Item = &Path> {
        let motions = self.all_recordings().map(|recording| &*recording.path);
        let trace = self.trace.as_ref().map(|log| &*log.path);
        motions.chain(trace)
    }
}

/// How far a run has come through its scenario's changes, and the settings in force there.
pub struct SettingsInForce {
    pub settings: Settings,
    changes_applied: usize,
}

impl SettingsInForce {
    pub fn new(scenario: &Scenario) -> Self {
        Self { settings: scenario.settings.clone(), changes_applied: 0 }
    }

    /// Applies every change that is due by `now`. Returns true if there was any.
    pub fn advance(&mut self, scenario: &Scenario, now: Duration) -> bool {
        let applied_before = self.changes_applied;
        while let Some((at, change)) = scenario.changes.get(self.changes_applied)
            && *at <= now
        {
            self.settings.apply(change);
            for overriding in &scenario.overrides {
                self.settings.apply(overriding);
            }
            self.changes_applied += 1;
        }
        self.changes_applied > applied_before
    }
}
