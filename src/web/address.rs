//! The page's address, such as `?lesson=5&lang=ja` or `?play&mode=predict&latency=120`.
//!
//! The page's script decodes it into pairs. A name that is not the page's own is a key of a
//! scenario file, and takes the same values.

use std::time::Duration;

use crate::lab::scenario::{Key, LESSON_COUNT, Scenario, ScenarioError};
use crate::lab::settings::{Change, Group, Limit, Setting, Settings, ValueError, ValueKind};
use crate::logs::{NoFiles, quoted};
use crate::net::link::NamedLink;

/// A name and its value. A name that stands alone has an empty value.
pub type Pair = (String, String);

const LESSON: &str = "lesson";
const PLAY: &str = "play";
/// The moment at which a script is held still, in seconds.
const AT: &str = "at";

/// The keys of a scenario that describe a whole run, and need no file.
const RUN_KEYS: [Key; 8] = [
    Key::Seed,
    Key::Duration,
    Key::Bots,
    Key::Phase,
    Key::Parked,
    Key::Start,
    Key::Pane,
    Key::Keys,
];

const LESSON_LIMIT: Limit = Limit::whole(1.0, LESSON_COUNT as f64);
// A script is played through before it is shown, and these keep that to a few seconds.
const MAX_BOTS: u16 = 8;
const MAX_LENGTH: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum AddressError {
    #[error("{} is not a setting, nor one of {LESSON}, {PLAY}, {AT} and embed", quoted(.0))]
    UnknownName(String),
    #[error("{name}: {cause}")]
    BadValue { name: String, cause: ValueError },
    #[error("{0}")]
    BadRun(ScenarioError),
    #[error("choose {LESSON} or {PLAY}, and not both")]
    LessonAndPlay,
    #[error("{0} cannot be set in a lesson; add {PLAY} for free play")]
    RunKeyInLesson(String),
    #[error("{AT} needs a lesson, or keys to play")]
    NothingToPause,
    #[error("the page has room for at most {MAX_BOTS} bots")]
    TooManyBots,
    #[error("a script in the page lasts at most {} s", MAX_LENGTH.as_secs())]
    TooLong,
}

#[derive(Default)]
pub struct Address {
    /// Counted from 1. `None` is free play.
    pub lesson: Option<usize>,
    pub at: Option<Duration>,
    /// In the order in which they apply.
    pub changes: Vec<Change>,
    /// The pairs whose names are among `RUN_KEYS`.
    pub run_pairs: Vec<Pair>,
}

impl Address {
    /// An address that names neither a lesson nor free play is the first lesson's.
    pub fn parse(pairs: &[Pair]) -> Result<Self, AddressError> {
        let mut address = Self::default();
        let mut is_play = false;
        for (written_name, value) in pairs {
            // A name may be written as its flag is, with hyphens.
            let name = written_name.to_lowercase().replace('-', "_");
            let bad_value = |cause| AddressError::BadValue { name: name.clone(), cause };
            if name == PLAY {
                is_play = true;
            } else if name == LESSON {
                address.lesson = Some(LESSON_LIMIT.parse(value).map_err(bad_value)? as usize);
            } else if name == AT {
                let seconds = Limit::SECONDS.parse(value).map_err(bad_value)?;
                address.at = Some(Duration::from_secs_f64(seconds));
            } else if let Ok(setting) = Setting::named(&name) {
                address.changes.push(parse_setting(setting, value).map_err(bad_value)?);
            } else if RUN_KEYS.iter().any(|key| key.name() == name) {
                address.run_pairs.push((name, value.clone()));
            } else {
                return Err(AddressError::UnknownName(written_name.clone()));
            }
        }
        address.changes.sort_by_key(Change::setting);

        if is_play {
            return if address.lesson.is_some() {
                Err(AddressError::LessonAndPlay)
            } else {
                Ok(address)
            };
        }
        if let Some((name, _)) = address.run_pairs.first() {
            return Err(AddressError::RunKeyInLesson(name.clone()));
        }
        address.lesson.get_or_insert(1);
        Ok(address)
    }

    /// The run for free play. As on the desktop, it has the article's link unless it names another.
    pub fn scenario(&self) -> Result<Scenario, AddressError> {
        let mut scenario = Scenario::from_toml(&self.run_as_toml(), &NoFiles)
            .map_err(|error| AddressError::BadRun(error.cause))?;
        if scenario.bots > MAX_BOTS {
            return Err(AddressError::TooManyBots);
        }
        if !scenario.script.is_empty() && scenario.length() > MAX_LENGTH {
            return Err(AddressError::TooLong);
        }

        scenario.settings = Settings::default();
        if !self.changes.iter().any(is_of_link) {
            scenario.settings.apply(&Change::Link(NamedLink::Article));
        }
        for change in &self.changes {
            scenario.settings.apply(change);
        }
        Ok(scenario)
    }

    fn run_as_toml(&self) -> String {
        let mut table = toml::Table::new();
        table.insert(Key::Version.name().to_owned(), 1.into());
        let mut panes = Vec::new();
        for (name, value) in &self.run_pairs {
            if name == Key::Pane.name() {
                panes.push(value.as_str());
            } else {
                table.insert(name.clone(), value.as_str().into());
            }
        }
        table.insert(Key::Pane.name().to_owned(), panes.into());
        table.to_string()
    }

    /// The pairs that `parse` turns into this address.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut pairs = vec![match self.lesson {
            Some(number) => (LESSON.to_owned(), number.to_string()),
            None => (PLAY.to_owned(), String::new()),
        }];
        pairs.extend(self.run_pairs.iter().cloned());
        for change in &self.changes {
            pairs.push((change.setting().name().to_owned(), change.to_string()));
        }
        if let Some(at) = self.at {
            pairs.push((AT.to_owned(), (at.as_millis() as f64 / 1000.0).to_string()));
        }
        pairs
    }
}

/// The fewest changes that give free play these settings.
pub fn free_play_changes(settings: &Settings) -> Vec<Change> {
    let mut changes = settings.changes_from(&Settings::default());
    let link_changes: Vec<Change> =
        changes.iter().filter(|change| is_of_link(change)).cloned().collect();
    match link_changes[..] {
        [] => changes.push(Change::Link(NamedLink::None)),
        [Change::Link(NamedLink::Article)] => changes.retain(|change| !is_of_link(change)),
        _ => {}
    }
    changes
}

fn is_of_link(change: &Change) -> bool {
    change.setting().spec().group == Group::Link
}

/// As with a flag, a switch's name alone turns it on.
fn parse_setting(setting: Setting, value: &str) -> Result<Change, ValueError> {
    let is_switch = matches!(setting.spec().kind, ValueKind::Switch | ValueKind::Modes);
    setting.parse(if is_switch && value.is_empty() { "true" } else { value }, &NoFiles)
}
