//! A whole run: its settings, its keys, and the changes on the way.

mod file;
mod panes;
mod presets;
mod script;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::settings::{Change, Settings};
use crate::logs::LatencyLog;
use crate::net::link::Link;
use crate::server::ServerConfig;
use crate::world::{Motion, Position, Recording, TICK, TICK_HZ};

pub use panes::parse_panes;
pub use presets::{Scenarios, built_in_lessons, preset_scenarios};
pub use script::Script;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    pub duration: Option<Duration>,
    /// The moment that a picture of it shows, if not the middle.
    pub still: Option<Duration>,
    pub bots: u16,
    /// Ticks by which the bots and the motions are ahead at the start.
    pub phase: i64,
    pub start: Position,
    pub trace: Option<Arc<LatencyLog>>,
    pub script: Script,
    pub settings: Settings,
    /// What sets each pane apart. There are none, or at least two.
    pub panes: Vec<Vec<Change>>,
    /// In order of time.
    pub changes: Vec<(Duration, Change)>,
    /// Flags. They hold throughout, whatever the changes say.
    pub overrides: Vec<Change>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            seed: 1,
            duration: None,
            still: None,
            bots: 0,
            phase: 0,
            start: Position::centre(),
            trace: None,
            script: Script::default(),
            settings: Settings::default(),
            changes: Vec::new(),
            panes: Vec::new(),
            overrides: Vec::new(),
        }
    }
}

impl Scenario {
    pub fn override_setting(&mut self, change: Change) {
        self.settings.apply(&change);
        self.overrides.retain(|earlier| earlier.setting() != change.setting());
        self.overrides.push(change);
    }

    /// How long an offline run lasts.
    pub fn length(&self) -> Duration {
        self.duration.unwrap_or_else(|| match self.script.is_empty() {
            true => Duration::from_secs(60),
            false => self.script.length().time() + Duration::from_secs(1),
        })
    }

    pub fn server(&self) -> ServerConfig {
        ServerConfig {
            bots: self.bots,
            phase: self.phase,
            first_spawn: self.start,
            world: self.settings.world(),
            ..ServerConfig::default()
        }
    }

    /// The settings at the start, and after each time at which they change.
    pub fn stages(&self) -> impl Iterator<Item = (Duration, Settings)> {
        let mut playhead = Playhead::new(self);
        let later = self.changes.iter().filter_map(move |&(at, _)| {
            let before = playhead.settings.clone();
            playhead.advance(self, at);
            (playhead.settings != before).then(|| (at, playhead.settings.clone()))
        });
        [(Duration::ZERO, self.settings.clone())].into_iter().chain(later)
    }

    pub fn ever(&self, holds: impl Fn(&Settings) -> bool) -> bool {
        self.stages().any(|(_, settings)| holds(&settings))
    }

    pub fn has_motion(&self) -> bool {
        !self.settings.motion.is_empty()
    }

    /// Long enough to meet all of every recorded motion, up to an hour.
    pub fn length_of_motions(&self) -> Duration {
        Duration::from_secs(
            self.recordings()
                .map(|recording| recording.length().0 as u64)
                .max()
                .unwrap_or(0)
                .min(3600),
        )
    }

    pub fn recordings(&self) -> impl Iterator<Item = &Recording> {
        self.settings.motion.iter().filter_map(Motion::recording)
    }

    /// The files that it was read from, apart from its own.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.recordings()
            .map(|recording| &*recording.path)
            .chain(self.trace.as_ref().map(|trace| &*trace.path))
    }

    /// What a user must know of how those files were read, and of the sync rate.
    pub fn notes(&self) -> Vec<String> {
        self.trace
            .iter()
            .flat_map(|trace| trace.caveats())
            .chain(self.recordings().flat_map(Recording::notes))
            .chain(self.uneven_rate())
            .collect()
    }

    /// Why a perfect link may wobble.
    fn uneven_rate(&self) -> Option<String> {
        let rate = self
            .stages()
            .map(|(_, settings)| u64::from(settings.sync_hz))
            .find(|&rate| !TICK_HZ.is_multiple_of(rate))?;
        let [short, long] = [0, 1].map(|more| TICK.ms() * (TICK_HZ / rate + more) as f64);
        Some(format!(
            "Snapshots leave on the server's ticks, so at {rate} Hz they come {short:.0} and {long:.0} ms apart. lerp shows that as wobble, even on a perfect link."
        ))
    }

    pub fn link(&self) -> Link {
        let mut link = Link::new(self.seed, self.trace.as_ref().map(|log| Arc::clone(&log.trace)));
        link.set_conditions(self.settings.conditions());
        link
    }

    /// A scenario with the same seed, bots, trace and panes, and nothing else.
    pub fn blank(&self) -> Self {
        Self {
            seed: self.seed,
            bots: self.bots,
            trace: self.trace.clone(),
            panes: self.panes.clone(),
            ..Self::default()
        }
    }
}

/// A place in a scenario's changes, and the settings in force there.
pub struct Playhead {
    pub settings: Settings,
    changes_made: usize,
}

impl Playhead {
    pub fn new(scenario: &Scenario) -> Self {
        Self { settings: scenario.settings.clone(), changes_made: 0 }
    }

    /// Says whether any change was due.
    pub fn advance(&mut self, scenario: &Scenario, now: Duration) -> bool {
        let made_before = self.changes_made;
        while let Some((at, change)) = scenario.changes.get(self.changes_made)
            && *at <= now
        {
            self.settings.apply(change);
            scenario.overrides.iter().for_each(|flag| self.settings.apply(flag));
            self.changes_made += 1;
        }
        self.changes_made > made_before
    }
}
