//! The version and the keys of a scenario file. Every released version must go on opening.

use strum::IntoStaticStr;

use crate::lab::settings::{Setting, Settings};

pub const FORMAT_VERSION: u32 = 1;

/// What a file means where it is silent. Format 1 shows the plots unless it says not to.
pub fn unwritten_settings() -> Settings {
    Settings { plots: true, ..Settings::default() }
}

/// A key in a scenario file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Key {
    Version,
    Seed,
    Duration,
    Still,
    From,
    Bots,
    Phase,
    Parked,
    Start,
    Trace,
    Replay,
    Column,
    Host,
    Columns,
    TimeUnit,
    Pane,
    Keys,
    /// The list of `[[change]]` tables.
    Change,
    /// The time of a `[[change]]`.
    At,
    /// Any setting may stand at the top of the file, or in a `[[change]]`.
    Setting(Setting),

    Figure,
    Control,
    Choices,
    /// The list of `[[moment]]` tables. Each has `From` and the five below.
    Moment,
    To,
    Speed,
    Label,
    LabelJa,
    Square,
    /// The list of `[[recommendation]]` tables. Each has the five below.
    Recommendation,
    When,
    WhenJa,
    Use,
    UseJa,
    Lesson,
}

impl Key {
    /// The keys that describe the whole run, and so may stand only at the top of the file.
    pub const TOP_LEVEL: [Self; 23] = [
        Self::Version,
        Self::Seed,
        Self::Duration,
        Self::Still,
        Self::From,
        Self::Bots,
        Self::Phase,
        Self::Parked,
        Self::Start,
        Self::Trace,
        Self::Replay,
        Self::Column,
        Self::Host,
        Self::Columns,
        Self::TimeUnit,
        Self::Pane,
        Self::Keys,
        Self::Change,
        Self::Figure,
        Self::Control,
        Self::Choices,
        Self::Moment,
        Self::Recommendation,
    ];

    /// These keys, and every setting's.
    pub fn with_settings(keys: &[Self]) -> Vec<Self> {
        keys.iter().copied().chain(Setting::all().map(Self::Setting)).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Setting(setting) => setting.name(),
            _ => self.into(),
        }
    }

    /// What parts the items of a list, when this key's value is written as one text.
    pub fn list_separator(self) -> &'static str {
        match self {
            // A file's name may hold commas.
            Self::Setting(Setting::Motion) => "\n",
            _ => ",",
        }
    }
}
