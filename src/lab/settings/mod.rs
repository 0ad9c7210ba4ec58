//! Every setting that can change during a run, and what follows from them.
//!
//! | File | Holds |
//! |---|---|
//! | `list.rs` | The settings. `declare.rs` makes `Settings`, `Setting` and `Change` of that list |
//! | `value.rs`, `limits.rs` | A value as text, and the range of a number |
//! | `spec.rs` | The groups, the kinds of value, and the steps of a button |

mod declare;
mod limits;
mod list;
mod spec;
mod value;

use std::collections::BTreeSet;

use anyhow::Context;
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::client::{ClientConfig, Mode};
use crate::logs::quoted;
use crate::measure::{Score, Setup, round_to_decimals};
use crate::net::link::Conditions;
use crate::net::protocol::SendRule;
use crate::server::WorldConfig;
use crate::smoothing::Seconds;
use crate::world::{EntityId, EntityKind, Motion, Rules, TICK};

pub use limits::Limit;
pub use list::{Change, Setting, Settings};
pub use spec::{Group, Step, ValueKind};
pub use value::parse_choice;

impl Change {
    pub fn is_caption(&self) -> bool {
        matches!(self, Self::Caption(_) | Self::CaptionJa(_))
    }

    pub fn setting(&self) -> Setting {
        self.into()
    }

    /// Whether it gives this setting a value. A named link and a preset each give several.
    pub fn sets(&self, setting: Setting) -> bool {
        match self {
            Self::Link(_) => setting.group() == Group::Link,
            Self::Preset(_) => matches!(setting, Setting::Preset | Setting::SyncHz),
            _ => self.setting() == setting,
        }
    }
}

impl Setting {
    /// The reader's own choices, which follow from free play into the tour and through it.
    pub const PREFERENCES: [Self; 2] = [Self::Lang, Self::Theme];

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// The setting with this key. It may also be written as its flag is, with hyphens.
    pub fn named(name: &str) -> anyhow::Result<Self> {
        let key = name.trim().to_lowercase().replace('-', "_");
        key.parse().ok().with_context(|| format!("{} is not a setting", quoted(name)))
    }

    /// Its key in a scenario file.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn group(self) -> Group {
        self.spec().group
    }

    /// Whether it changes what is simulated or scored, and not only how that is drawn.
    pub fn affects_run(self) -> bool {
        self.group() != Group::Picture || matches!(self, Self::Watch | Self::Lanes)
    }

    /// Whether each player has a value of its own.
    pub fn is_per_player(self) -> bool {
        matches!(self.group(), Group::Run | Group::Link) || self == Self::Watch
    }

    /// Whether, in a pane or a player, it is that one's name and not the whole picture's text.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::Title | Self::TitleJa | Self::Caption | Self::CaptionJa)
    }
}

/// One of the article's comparisons. Green always shows.
#[derive(Clone, Copy)]
pub struct Preset {
    pub shows_server: bool,
    pub shows_client: bool,
    pub sync_hz: u8,
}

impl Preset {
    /// Presets 1 to 3 are the article's three views at 20 Hz. 4 to 6 are the same at 5 Hz.
    pub fn numbered(number: u8) -> Self {
        Self {
            shows_server: !matches!(number, 1 | 4),
            shows_client: !matches!(number, 2 | 5),
            sync_hz: if number <= 3 { 20 } else { 5 },
        }
    }
}

impl Settings {
    pub fn apply(&mut self, change: &Change) {
        self.set(change.clone());
        match change {
            Change::Preset(_) => self.sync_hz = self.preset().sync_hz,
            Change::Link(link) => self.set_conditions(link.conditions()),
            // The old translation would not be of the new text.
            Change::Title(_) => self.title_ja.clear(),
            Change::Caption(_) => self.caption_ja.clear(),
            _ => {}
        }
    }

    /// These settings, after some changes.
    pub fn with<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Self {
        let mut settings = self.clone();
        for change in changes {
            settings.apply(change);
        }
        settings
    }

    /// The fewest changes that turn `earlier` into these settings.
    pub fn changes_from(&self, earlier: &Self) -> Vec<Change> {
        let mut current = earlier.clone();
        let mut changes = Vec::new();
        for setting in Setting::all() {
            let wanted = self.get(setting);
            if wanted != current.get(setting) {
                // A preset or a named link sets others too, which then need no change of their own.
                current.apply(&wanted);
                changes.push(wanted);
            }
        }
        changes
    }

    /// The changes that carry the reader's own choices over to another run.
    pub fn preferences(&self) -> [Change; 2] {
        Setting::PREFERENCES.map(|setting| self.get(setting))
    }

    /// Whether a switch is on, or a list has anything in it.
    pub fn is_on(&self, setting: Setting) -> bool {
        !matches!(self.text_in_force(setting).as_str(), "false" | "none")
    }

    pub fn is_at_default(&self, setting: Setting) -> bool {
        self.text_in_force(setting) == Self::default().text_in_force(setting)
    }

    /// A setting's value as text. For three settings, what is in force is not simply what was set.
    pub fn text_in_force(&self, setting: Setting) -> String {
        match setting {
            Setting::BufferMs => self.buffer().as_millis().round().to_string(),
            Setting::InputDelay => {
                (TICK.as_millis() * self.input_delay_ticks() as f64).round().to_string()
            }
            // The link's numbers may have changed since it was chosen by name.
            Setting::Link => {
                self.conditions().named().map_or("custom".to_owned(), |link| link.to_string())
            }
            _ => self.get(setting).to_string(),
        }
    }

    /// The same, with its unit if it is a number.
    pub fn text_with_unit(&self, setting: Setting) -> String {
        let text = self.text_in_force(setting);
        if let ValueKind::Number { format, .. } = setting.spec().kind
            && let Ok(number) = text.parse()
        {
            return format.replace("{}", &round_to_decimals(number, 2).to_string());
        }
        text
    }

    pub fn preset(&self) -> Preset {
        Preset::numbered(self.preset)
    }

    /// Whether a part of the picture is on, and not hidden by the clean view.
    pub fn shows(&self, is_on: bool) -> bool {
        is_on && !self.clean
    }

    pub fn title_in_use(&self) -> &str {
        self.lang.choose(&self.title, &self.title_ja)
    }

    pub fn caption_in(&self, lang: Lang) -> &str {
        lang.choose(&self.caption, &self.caption_ja)
    }

    /// A recorded motion's distances are given in its file's units, and all others in the field's.
    /// One whose file failed a check has no figures.
    pub fn in_own_units(&self, id: Option<EntityId>, score: Score) -> Score {
        let recording = match id {
            Some(id) if id.kind() == EntityKind::Motion => {
                let index = usize::from(id.number()) - 1;
                self.motion.get(index).and_then(Motion::recording)
            }
            _ => None,
        };
        let Some(recording) = recording else { return score };
        if recording.flaw.is_some() {
            return Score::default();
        }
        let in_file_units = |distance: f64| distance / recording.scale;
        Score {
            path_error: score.path_error.map(in_file_units),
            off_path: score.off_path.map(in_file_units),
            ..score
        }
    }

    /// The jitter buffer of `buffered` and `hermite`.
    pub fn buffer(&self) -> Seconds {
        // One interval more than the longest gap between two snapshots.
        let intervals = match self.send {
            SendRule::Steady => 2.0,
            SendRule::Surprise => 3.0,
        };
        match self.buffer_ms {
            Some(ms) => Seconds::from_millis(ms),
            None => Seconds(intervals / f64::from(self.sync_hz)),
        }
    }

    fn input_delay_ticks(&self) -> usize {
        (Seconds::from_millis(self.input_delay) / TICK).round() as usize
    }

    /// The chosen mode, and those that have a lane.
    pub fn visible_modes(&self) -> BTreeSet<Mode> {
        let mut modes = self.lanes.clone();
        modes.insert(self.mode);
        modes
    }

    pub fn client(&self) -> ClientConfig {
        ClientConfig {
            mode: self.mode,
            sync_hz: self.sync_hz,
            send: self.send,
            buffer: self.buffer(),
            watch: self.watch,
            reconcile: self.reconcile,
            rolls_back: self.mode == Mode::Rollback || self.lanes.contains(&Mode::Rollback),
            input_delay_ticks: self.input_delay_ticks(),
            guess: self.guess,
            velocity: self.velocity,
        }
    }

    pub fn setup(&self) -> Setup {
        Setup {
            sync_hz: self.sync_hz,
            send: self.send,
            buffer: self.buffer(),
            input_delay_ticks: self.input_delay_ticks(),
            link: self.conditions(),
        }
    }

    pub fn world(&self) -> WorldConfig {
        WorldConfig { motions: self.motion.clone(), rules: self.rules() }
    }

    pub fn rules(&self) -> Rules {
        let Self { movement, collide, wall, rewind, .. } = *self;
        Rules { movement, collide, wall, rewind }
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.movement = rules.movement;
        self.collide = rules.collide;
        self.wall = rules.wall;
        self.rewind = rules.rewind;
    }

    pub fn conditions(&self) -> Conditions {
        Conditions {
            latency_ms: self.latency,
            jitter_ms: self.jitter,
            loss_pct: self.loss,
            burst: self.burst,
            duplicate_pct: self.duplicate,
        }
    }

    fn set_conditions(&mut self, conditions: Conditions) {
        self.latency = conditions.latency_ms;
        self.jitter = conditions.jitter_ms;
        self.loss = conditions.loss_pct;
        self.burst = conditions.burst;
        self.duplicate = conditions.duplicate_pct;
    }
}

/// Whose screen is on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Screens {
    /// One's own in a live window, and otherwise all that the run has.
    Auto,
    /// Two, with the server between them.
    All,
    /// Counted from 1.
    #[strum(to_string = "{0}")]
    Player(u16),
}

impl Screens {
    /// The index of the player who stands for the run, where only one can.
    pub fn index(self) -> usize {
        if let Self::Player(number) = self { usize::from(number) - 1 } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum RecordAs {
    Gif,
    Mp4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Lang {
    En,
    Ja,
}

impl Lang {
    /// The text in this language or, if that is empty, in the other.
    pub fn choose<'a>(self, english: &'a str, japanese: &'a str) -> &'a str {
        match self {
            Self::En if !english.is_empty() => english,
            Self::Ja if japanese.is_empty() => english,
            Self::En | Self::Ja => japanese,
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}
