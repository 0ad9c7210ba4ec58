//! The page's address, such as `?lesson=5&lang=ja` or `?play&mode=predict&latency=120`.
//!
//! The page's script decodes it into pairs. A name that is not the page's own is a key of a
//! scenario file, and takes the same values. Any other name is ignored, since sites add their own
//! to the links that pass through them.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::refusal::Refusal;
use crate::lab::scenario::{LESSON_COUNT, OtherPlayer, Scenario};
use crate::lab::settings::{Change, Group, Limit, Setting, Settings, ValueKind};
use crate::logs::NO_FILES;
use crate::net::link::NamedLink;

/// A name, in lower case, and its value. A name that stands alone has an empty value.
pub type Pair = (String, String);

pub const LESSON: &str = "lesson";
const PLAY: &str = "play";
/// The moment at which a script is held still, in seconds.
pub const AT: &str = "at";

/// The keys of a scenario that describe a whole run, and need no file.
const RUN_KEYS: [&str; 10] =
    ["seed", "duration", "bots", "phase", PARKED, "start", "spawn", PANE, "keys", PLAYER];
const PARKED: &str = "parked";
// Only these may come twice.
const PANE: &str = "pane";
const PLAYER: &str = "player";

const LESSON_LIMIT: Limit = Limit::whole(1.0, LESSON_COUNT as f64);
pub const MAX_VALUE_CHARACTERS: usize = 2000;
// A script is played through before it is shown, and these keep that to a few seconds.
pub const MAX_BOTS: u16 = 8;
pub const MAX_SCRIPT_SECONDS: u64 = 30;

#[derive(Default)]
pub struct Address {
    /// Counted from 1. `None` is free play.
    pub lesson: Option<usize>,
    pub at: Option<Duration>,
    /// In the order in which they apply.
    pub changes: Vec<Change>,
    /// The pairs whose names are among `RUN_KEYS`.
    pub run_pairs: Vec<Pair>,
    /// The names that mean nothing here.
    pub ignored: Vec<String>,
}

impl Address {
    /// An address that names neither a lesson nor free play is the first lesson's.
    pub fn parse(pairs: &[Pair]) -> Result<Self, Refusal> {
        let mut address = Self::default();
        for (name, value) in pairs.iter().filter(|(name, _)| name != PLAY) {
            address.add(name, value).map_err(|cause| Refusal::new(name, cause))?;
        }
        address.changes.sort_by_key(Change::setting);

        if pairs.iter().any(|(name, _)| name == PLAY) {
            if address.lesson.is_some() {
                return Err(Refusal::new(LESSON, "choose a lesson or play, and not both"));
            }
        } else if let Some((name, _)) = address.run_pairs.first() {
            return Err(Refusal::new(name, "a lesson cannot have it; add play for free play"));
        } else {
            address.lesson.get_or_insert(1);
        }
        Ok(address)
    }

    fn add(&mut self, name: &str, value: &str) -> Result<()> {
        // As with a flag, a switch's name alone turns it on.
        let value = if value.is_empty() && is_switch(name) { "true" } else { value };
        if name == LESSON {
            self.lesson = Some(LESSON_LIMIT.parse(value)? as usize);
        } else if name == AT {
            self.at = Some(Limit::SECONDS.parse_seconds(value)?);
        } else if RUN_KEYS.contains(&name) {
            self.run_pairs.push((name.to_owned(), value.to_owned()));
        } else if let Ok(setting) = Setting::named(name) {
            self.changes.push(setting.parse(value, &NO_FILES)?);
        } else {
            self.ignored.push(name.to_owned());
            return Ok(());
        }
        let is_short = value.chars().count() <= MAX_VALUE_CHARACTERS;
        ensure!(is_short, "it is longer than {MAX_VALUE_CHARACTERS} characters");
        Ok(())
    }

    /// The run for free play. As on the desktop, it has the article's link unless it names another.
    pub fn scenario(&self) -> Result<Scenario, Refusal> {
        // The keys are added one by one, so that a refusal knows which is to blame.
        let mut scenario = Scenario::default();
        let mut pairs = Vec::new();
        for name in RUN_KEYS {
            let count_before = pairs.len();
            pairs.extend(self.run_pairs.iter().filter(|(key, _)| key == name));
            if pairs.len() > count_before {
                scenario = run_of(&pairs).map_err(|cause| Refusal::new(name, cause))?;
            }
        }

        // Panes and a script are for one player, unless more are named.
        if scenario.panes.is_empty() && scenario.script.is_empty() && scenario.others.is_empty() {
            scenario.others.push(OtherPlayer::default());
        }
        scenario.settings = Settings::default();
        if !self.changes.iter().any(is_of_link) {
            scenario.settings.apply(&Change::Link(NamedLink::Article));
        }
        scenario.settings = scenario.settings.with(&self.changes);
        Ok(scenario)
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

/// The run that these pairs describe.
fn run_of(pairs: &[&Pair]) -> Result<Scenario> {
    let mut table = toml::Table::new();
    table.insert("version".to_owned(), 1.into());
    let mut panes = Vec::new();
    let mut players = Vec::new();
    for (name, value) in pairs {
        match name.as_str() {
            PANE => panes.push(value.as_str()),
            PLAYER => players.push(value),
            _ => table.extend([(name.clone(), value.as_str().into())]),
        }
    }
    table.insert(PANE.to_owned(), panes.into());

    let mut scenario = Scenario::from_toml(&table.to_string(), &NO_FILES)
        .map_err(|error| anyhow::Error::msg(error.cause))?;
    scenario.add_players(&players)?;
    ensure!(scenario.bots <= MAX_BOTS, "the page has room for at most {MAX_BOTS} bots");
    ensure!(
        !scenario.has_keys() || scenario.length() <= Duration::from_secs(MAX_SCRIPT_SECONDS),
        "a script in the page lasts at most {MAX_SCRIPT_SECONDS} s"
    );
    Ok(scenario)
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
    change.setting().group() == Group::Link
}

fn is_switch(name: &str) -> bool {
    let kind = Setting::named(name).map(|setting| setting.spec().kind);
    name == PARKED || matches!(kind, Ok(ValueKind::Switch | ValueKind::Modes))
}
