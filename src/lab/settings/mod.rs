//! Every setting that can change during a run.
//!
//! | File | Holds |
//! |---|---|
//! | `mod.rs` | `Settings`: the values in force, and what follows from them |
//! | `change.rs` | `Setting`, which names one, and `Change`, which is a new value for one |
//! | `text.rs` | A value as text, in a flag or a file |
//! | `spec.rs` | Each setting's help, and the steps of its buttons |

mod change;
mod error;
mod limits;
mod spec;
mod text;

use std::collections::BTreeSet;

use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::client::{ClientConfig, Mode, Watch};
use crate::measure::{Score, Setup};
use crate::net::link::{Conditions, NamedLink};
use crate::net::protocol::SendRule;
use crate::server::WorldConfig;
use crate::smoothing::Seconds;
use crate::world::{EntityId, EntityKind, Motion, Movement, Rules};

pub use change::{Change, Setting};
pub use error::ValueError;
pub use limits::Limit;
pub use spec::{Group, Step, ValueKind};
pub use text::{parse_choice, parse_switch};

/// `Setting::spec` has each one's help.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// One of the article's six comparisons. See `Preset`.
    pub preset: u8,
    /// The named link that was last chosen. The five numbers below may have changed since.
    pub link: NamedLink,
    pub mode: Mode,
    pub sync_hz: u8,
    pub send: SendRule,
    /// `None` stands for two sync intervals, or three on surprise.
    pub buffer_ms: Option<f64>,
    /// In milliseconds.
    pub latency: f64,
    /// In milliseconds.
    pub jitter: f64,
    /// In per cent.
    pub loss: f64,
    /// The mean length of a run of losses.
    pub burst: f64,
    /// In per cent.
    pub duplicate: f64,
    pub motion: Vec<Motion>,
    pub movement: Movement,
    pub collide: bool,
    pub rewind: bool,
    pub reconcile: bool,
    pub guess: bool,
    pub velocity: bool,
    pub title: String,
    pub title_ja: String,
    pub caption: String,
    pub caption_ja: String,
    pub watch: Watch,
    /// The modes to show side by side. If it is empty, there are no lanes.
    pub lanes: BTreeSet<Mode>,
    pub lang: Lang,
    pub hud: bool,
    pub plots: bool,
    pub trails: bool,
    pub markers: bool,
    pub clean: bool,
    pub diagram: bool,
    pub timeline: bool,
    pub lag_bar: bool,
    pub details: bool,
    pub zoom: bool,
    pub theme: Theme,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preset: 3,
            link: NamedLink::None,
            mode: Mode::Lerp,
            sync_hz: 20,
            send: SendRule::Steady,
            buffer_ms: None,
            latency: 0.0,
            jitter: 0.0,
            loss: 0.0,
            burst: 1.0,
            duplicate: 0.0,
            motion: Vec::new(),
            movement: Movement::Direct,
            collide: false,
            rewind: true,
            reconcile: true,
            guess: true,
            velocity: true,
            title: String::new(),
            title_ja: String::new(),
            caption: String::new(),
            caption_ja: String::new(),
            watch: Watch::Auto,
            lanes: BTreeSet::new(),
            lang: Lang::En,
            hud: true,
            plots: false,
            trails: false,
            markers: false,
            clean: false,
            diagram: false,
            timeline: false,
            lag_bar: false,
            details: false,
            zoom: false,
            theme: Theme::Dark,
        }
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
    /// One whose file is in doubt has no figures.
    pub fn in_own_units(&self, id: Option<EntityId>, score: Score) -> Score {
        let recording = match id {
            Some(id) if id.kind() == EntityKind::Motion => {
                let index = usize::from(id.number()) - 1;
                self.motion.get(index).and_then(Motion::recording)
            }
            _ => None,
        };
        let Some(recording) = recording else { return score };
        if recording.doubt.is_some() {
            return Score::default();
        }
        let in_file_units = |distance| recording.in_file_units(distance);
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
            guess: self.guess,
            velocity: self.velocity,
        }
    }

    pub fn setup(&self) -> Setup {
        Setup {
            sync_hz: self.sync_hz,
            send: self.send,
            buffer: self.buffer(),
            link: self.conditions(),
        }
    }

    pub fn world(&self) -> WorldConfig {
        let rules = Rules { movement: self.movement, collide: self.collide, rewind: self.rewind };
        WorldConfig { motions: self.motion.clone(), rules }
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.movement = rules.movement;
        self.collide = rules.collide;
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
