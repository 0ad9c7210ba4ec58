//! The scenario file, as serde reads and writes it. Every released version must go on opening.
//!
//! Each value is an `Entry`, which `read.rs` parses as its flag would be parsed. So files and flags
//! accept the same values, and refuse the rest in the same words.

use serde::{Deserialize, Serialize};
use toml::{Spanned, Table, Value};

use crate::lab::settings::Settings;

pub const FORMAT_VERSION: i64 = 1;

/// A value, and where it stands in the file.
pub type Entry = Spanned<Value>;

/// What a file means where it is silent. Format 1 shows the plots unless it says not to.
pub fn unwritten_settings() -> Settings {
    Settings { plots: true, ..Settings::default() }
}

/// The keys are written in this order.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ScenarioFile {
    pub version: Option<Entry>,
    pub seed: Option<Entry>,
    pub duration: Option<Entry>,
    pub still: Option<Entry>,
    pub from: Option<Entry>,
    pub bots: Option<Entry>,
    pub phase: Option<Entry>,
    pub parked: Option<Entry>,
    pub start: Option<Entry>,
    pub spawn: Option<Entry>,

    pub trace: Option<Entry>,
    pub replay: Option<Entry>,
    pub column: Option<Entry>,
    pub host: Option<Entry>,
    pub columns: Option<Entry>,
    pub time_unit: Option<Entry>,

    /// Every other key is a setting.
    #[serde(flatten)]
    pub settings: Table,
    pub pane: Option<Spanned<Vec<String>>>,
    pub keys: Option<Entry>,
    pub change: Option<Vec<ChangeTable>>,
    pub player: Option<Vec<PlayerTable>>,

    pub figure: Option<Entry>,
    pub control: Option<Entry>,
    pub choices: Option<Entry>,
    #[serde(skip_serializing)]
    pub moment: Vec<MomentTable>,
    #[serde(skip_serializing)]
    pub recommendation: Vec<RecommendationTable>,
}

#[derive(Serialize, Deserialize)]
pub struct ChangeTable {
    pub at: Entry,
    #[serde(flatten)]
    pub settings: Table,
}

#[derive(Serialize, Deserialize)]
pub struct PlayerTable {
    /// What `--player` takes.
    #[serde(flatten)]
    pub values: Table,
    pub change: Option<Vec<ChangeTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MomentTable {
    pub from: Entry,
    pub to: Entry,
    pub speed: Option<Entry>,
    pub label: Option<Entry>,
    pub label_ja: Option<Entry>,
    pub square: Option<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecommendationTable {
    pub when: Option<Entry>,
    pub when_ja: Option<Entry>,
    pub r#use: Option<Entry>,
    pub use_ja: Option<Entry>,
    pub lesson: Option<Entry>,
}
