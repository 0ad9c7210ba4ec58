//! The page's address, such as `?lesson=5&lang=ja` or `?play&mode=predict&latency=120`.
//!
//! The page's script decodes it into pairs. A name that is not the page's own is a key of a
//! scenario file, and takes the same values.

use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use crate::lab::scenario::{LESSON_COUNT, OtherPlayer, Scenario};
use crate::lab::settings::{Change, Group, Limit, Setting, Settings, ValueKind};
use crate::logs::NoFiles;
use crate::net::link::NamedLink;

/// A name and its value. A name that stands alone has an empty value.
pub type Pair = (String, String);

const LESSON: &str = "lesson";
const PLAY: &str = "play";
/// The moment at which a script is held still, in seconds.
const AT: &str = "at";

/// The keys of a scenario that describe a whole run, and need no file.
const RUN_KEYS: [&str; 10] =
    ["seed", "duration", "bots", "phase", "parked", "start", "spawn", PANE, PLAYER, "keys"];
// Only these may come twice.
const PANE: &str = "pane";
const PLAYER: &str = "player";

const LESSON_LIMIT: Limit = Limit::whole(1.0, LESSON_COUNT as f64);
// A script is played through before it is shown, and these keep that to a few seconds.
const MAX_BOTS: u16 = 8;
const MAX_LENGTH: Duration = Duration::from_secs(30);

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
    pub fn parse(pairs: &[Pair]) -> Result<Self> {
        let mut address = Self::default();
        let mut is_play = false;
        for (name, value) in pairs {
            let name = name.to_lowercase();
            let in_pair = |cause| anyhow!("{name}: {cause}");
            match name.as_str() {
                PLAY => is_play = true,
                LESSON => {
                    address.lesson = Some(LESSON_LIMIT.parse(value).map_err(in_pair)? as usize)
                }
                AT => address.at = Some(Limit::SECONDS.parse_seconds(value).map_err(in_pair)?),
                key if RUN_KEYS.contains(&key) => address.run_pairs.push((name, value.clone())),
                key => {
                    let setting = Setting::named(key)?;
                    address.changes.push(parse_setting(setting, value).map_err(in_pair)?);
                }
            }
        }
        address.changes.sort_by_key(Change::setting);

        if is_play {
            ensure!(address.lesson.is_none(), "choose {LESSON} or {PLAY}, and not both");
        } else if let Some((name, _)) = address.run_pairs.first() {
            bail!("{name} cannot be set in a lesson; add {PLAY} for free play");
        } else {
            address.lesson.get_or_insert(1);
        }
        Ok(address)
    }

    /// The run for free play. As on the desktop, it has the article's link unless it names another.
    pub fn scenario(&self) -> Result<Scenario> {
        let mut scenario = Scenario::from_toml(&self.run_as_toml(), &NoFiles)
            .map_err(|error| anyhow!(error.cause))?;
        scenario
            .add_players(&self.values_of(PLAYER))
            .map_err(|error| anyhow!("{PLAYER}: {error:#}"))?;
        ensure!(scenario.bots <= MAX_BOTS, "the page has room for at most {MAX_BOTS} bots");
        ensure!(
            !scenario.has_keys() || scenario.length() <= MAX_LENGTH,
            "a script in the page lasts at most {} s",
            MAX_LENGTH.as_secs()
        );

        // Panes and a script are for one player, unless more are named.
        if scenario.panes.is_empty() && scenario.script.is_empty() && scenario.others.is_empty() {
            scenario.others.push(OtherPlayer::default());
        }
        scenario.settings = Settings::default();
        if !self.changes.iter().any(is_of_link) {
            scenario.settings.apply(&Change::Link(NamedLink::Article));
        }
        for change in &self.changes {
            scenario.settings.apply(change);
        }
        scenario.check_screens()?;
        Ok(scenario)
    }

    fn run_as_toml(&self) -> String {
        let mut table = toml::Table::new();
        table.insert("version".to_owned(), 1.into());
        for (name, value) in self.run_pairs.iter().filter(|(name, _)| name != PLAYER) {
            table.insert(name.clone(), value.as_str().into());
        }
        table.insert(PANE.to_owned(), self.values_of(PANE).into());
        table.to_string()
    }

    fn values_of(&self, wanted: &str) -> Vec<&str> {
        let pairs = self.run_pairs.iter().filter(|(name, _)| name == wanted);
        pairs.map(|(_, value)| value.as_str()).collect()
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
    change.setting().group() == Group::Link
}

/// As with a flag, a switch's name alone turns it on.
fn parse_setting(setting: Setting, value: &str) -> Result<Change> {
    let is_switch = matches!(setting.spec().kind, ValueKind::Switch | ValueKind::Modes);
    setting.parse(if is_switch && value.is_empty() { "true" } else { value }, &NoFiles)
}
