//! The players after the first. Each is written as a pane is, and what it does not set is the first's.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::panes::named_values;
use super::script_text::{parse_place, parse_start};
use super::{Scenario, Script};
use crate::lab::settings::{Change, Screens, Setting, Settings};
use crate::logs::{NO_FILES, quoted};
use crate::net::protocol::MAX_GROUP;
use crate::server::choose_spawn;
use crate::world::{Body, Position};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OtherPlayer {
    pub script: Option<Script>,
    /// `None` is a free place near the first player.
    pub start: Option<Body>,
    pub spawn: Option<Position>,
    /// In the order in which they apply. The first player's changes of these pass it by.
    pub settings: Vec<Change>,
    /// Each of its own changes after its time.
    pub changes: Vec<(Duration, Change)>,
}

impl OtherPlayer {
    /// Reads text such as `keys=none:1,left:2,latency=150`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut player = Self::default();
        for (name, value) in named_values(text)? {
            player.set(&name, value.trim())?;
        }
        Ok(player)
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name.trim().to_lowercase().as_str() {
            "keys" => self.script = Some(value.parse()?),
            "start" => self.start = Some(parse_start(value)?),
            "spawn" => self.spawn = Some(parse_place(value)?),
            _ => {
                let setting = Setting::named(name)?;
                ensure!(
                    setting.is_per_player() || setting.is_name(),
                    "{setting} is the same for every player, so set it for the whole run"
                );
                self.settings.push(setting.parse(value, &NO_FILES)?);
                self.settings.sort_by_key(Change::setting);
            }
        }
        Ok(())
    }
}

pub(super) fn check_player_count(count: usize) -> Result<()> {
    let others = MAX_GROUP - 1;
    ensure!(
        count <= MAX_GROUP,
        "a run has at most {MAX_GROUP} players: the first, and {others} more"
    );
    Ok(())
}

impl Scenario {
    /// Adds a player for each text.
    pub fn add_players(&mut self, texts: &[impl AsRef<str>]) -> Result<()> {
        check_player_count(self.player_count() + texts.len())?;
        for text in texts.iter().map(AsRef::as_ref) {
            self.others
                .push(OtherPlayer::parse(text).with_context(|| format!("in {}", quoted(text)))?);
        }
        Ok(())
    }

    pub fn player_count(&self) -> usize {
        1 + self.others.len()
    }

    /// Each player's script, the first's first.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let others = self.others.iter().map(|other| other.script.as_ref().unwrap_or(&self.script));
        std::iter::once(&self.script).chain(others)
    }

    pub fn has_keys(&self) -> bool {
        self.scripts().any(|script| !script.is_empty())
    }

    /// Whether real keys move the second player too, which they do unless it has a script.
    pub fn shares_keyboard(&self) -> bool {
        self.scripts().nth(1).is_some_and(Script::is_empty)
    }

    /// The settings that set this player apart. The first has none.
    pub fn player_settings(&self, index: usize) -> &[Change] {
        index.checked_sub(1).map_or(&[], |index| &self.others[index].settings)
    }

    /// The run as each player has it, with a seed of its own for its link.
    pub fn for_each_player(&self) -> Vec<Self> {
        let mut taken = vec![self.start.position];
        taken.extend(self.others.iter().filter_map(|other| Some(other.start?.position)));

        let mut players = vec![self.clone()];
        for (other, index) in self.others.iter().zip(1..) {
            let mut player = self.with_own(&other.settings);
            player.seed = Some(self.seed().wrapping_add(index));
            player.duration = Some(self.length());
            player.script = other.script.clone().unwrap_or(player.script);
            player.spawn = other.spawn;
            player.start = other.start.unwrap_or_else(|| {
                Body::at(choose_spawn(self.start.position, taken.iter().map(|&at| (at, at))))
            });
            taken.push(player.start.position);

            // Its own changes must outlast what overrides the first player's.
            player.changes = player.net_changes();
            player.overrides.clear();
            player.changes.extend(other.changes.iter().cloned());
            player.changes.sort_by_key(|&(at, _)| at);
            players.push(player);
        }
        players
    }

    /// Panes and lanes take the place of two screens.
    pub fn has_room_for_screens(&self, in_force: &Settings) -> bool {
        self.panes.is_empty() && in_force.lanes.is_empty()
    }

    /// Refuses a screen whose player the run does not have.
    pub fn check_screens(&self) -> Result<()> {
        let count = self.player_count();
        for pane in self.for_each_pane() {
            for (_, Settings { screen, .. }) in pane.stages() {
                let needed = if screen == Screens::All { 2 } else { screen.index() + 1 };
                ensure!(
                    needed <= count,
                    "screen {screen} needs player {needed}, and this run has only {count}"
                );
            }
        }
        Ok(())
    }
}
