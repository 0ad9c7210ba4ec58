//! Writing a scenario file. It is meant to be edited, so it leaves out what is at its default.

use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;

use toml::{Spanned, Table, Value};

use super::file::{
    ChangeTable, Entry, FORMAT_VERSION, PlayerTable, ScenarioFile, unwritten_settings,
};
use super::panes::format_pane;
use super::{OtherPlayer, Scenario};
use crate::lab::settings::{Change, Setting, ValueKind};
use crate::measure::round_to_decimals;
use crate::world::{Body, Motion, Position, TICK};

/// These are written even at their defaults, as a start for editing.
const ALWAYS_WRITTEN: [Setting; 3] = [Setting::Preset, Setting::Mode, Setting::SyncHz];

impl Scenario {
    /// The text of a file to be saved in `folder`. A path is written from that folder if it lies
    /// there, and in full if not.
    pub fn to_toml(&self, folder: &Path) -> String {
        let trace = self.trace.as_ref().map(|log| log.options.clone()).unwrap_or_default();
        let phase = round_to_decimals(TICK.0 * self.phase as f64, 3);

        let format_pane = |pane: &Vec<_>| format_pane(pane, |change| flag_text(change, folder));
        let panes: Vec<String> = self.panes.iter().map(format_pane).collect();
        let players: Vec<_> = self.others.iter().map(|it| player_table(it, folder)).collect();

        let file = ScenarioFile {
            version: Some(entry(FORMAT_VERSION)),
            seed: Some(entry(plain(self.seed()))),
            duration: self.duration.map(seconds),
            still: self.still.map(seconds),
            from: self.from.map(seconds),
            bots: (self.bots > 0).then(|| entry(plain(self.bots))),
            phase: (self.phase != 0).then(|| entry(phase)),
            parked: self.are_bots_parked.then(|| entry(true)),
            start: (self.start != Body::default()).then(|| entry(start(self.start))),
            spawn: self.spawn.map(|spawn| entry(place(spawn))),
            trace: self.trace.as_ref().map(|log| entry(portable_path(&log.path, folder))),
            replay: trace.replay.map(text),
            column: trace.column.map(text),
            host: trace.host.map(text),
            columns: self.position_options.columns.as_ref().map(text),
            time_unit: self.position_options.time_unit.map(text),
            settings: settings_table(&self.initial_changes(), folder),
            pane: (!panes.is_empty()).then(|| Spanned::new(0..0, panes)),
            keys: Some(text(&self.script)),
            change: change_tables(&self.net_changes(), folder),
            player: (!players.is_empty()).then_some(players),
            ..ScenarioFile::default()
        };
        toml::to_string(&file).expect("every entry is already a TOML value")
    }

    fn initial_changes(&self) -> Vec<Change> {
        let mut changes = ALWAYS_WRITTEN.map(|setting| self.settings.get(setting)).to_vec();
        changes.extend(self.settings.changes_from(&unwritten_settings().with(&changes)));
        changes
    }
}

fn player_table(player: &OtherPlayer, folder: &Path) -> PlayerTable {
    let mut values = Table::new();
    values.extend(player.start.map(|body| ("start".to_owned(), start(body).into())));
    values.extend(player.spawn.map(|spawn| ("spawn".to_owned(), place(spawn).into())));
    values.extend(settings_table(&player.settings, folder));
    values.extend(player.script.iter().map(|keys| ("keys".to_owned(), keys.to_string().into())));
    PlayerTable { values, change: change_tables(&player.changes, folder) }
}

/// A table for each time at which the settings change, if they ever do.
fn change_tables(changes: &[(Duration, Change)], folder: &Path) -> Option<Vec<ChangeTable>> {
    let mut tables = Vec::new();
    for together in changes.chunk_by(|(at, _), (next_at, _)| at == next_at) {
        let (at, _) = together[0];
        let settings = settings_table(together.iter().map(|(_, change)| change), folder);
        tables.push(ChangeTable { at: seconds(at), settings });
    }
    (!tables.is_empty()).then_some(tables)
}

fn place(position: Position) -> Vec<Value> {
    position.units().to_array().map(plain).to_vec()
}

fn start(body: Body) -> Vec<Value> {
    let mut numbers = place(body.position);
    let degrees = round_to_decimals(f64::from(body.heading.angle().0).to_degrees(), 2);
    if degrees != 0.0 {
        numbers.push(plain(degrees));
    }
    numbers
}

fn settings_table<'a>(changes: impl IntoIterator<Item = &'a Change>, folder: &Path) -> Table {
    let mut table = Table::new();
    for change in changes {
        let text = flag_text(change, folder);
        let value = match change.setting().spec().kind {
            ValueKind::Number { .. } | ValueKind::Switch => plain(text),
            ValueKind::Motions if text.contains('\n') => Vec::from_iter(text.lines()).into(),
            _ => text.into(),
        };
        table.insert(change.setting().to_string(), value);
    }
    table
}

/// The value as its flag would take it in `folder`.
fn flag_text(change: &Change, folder: &Path) -> String {
    match change {
        Change::Motion(motions) if !motions.is_empty() => {
            let names: Vec<String> =
                motions.iter().map(|motion| motion_text(motion, folder)).collect();
            names.join("\n")
        }
        _ => change.to_string(),
    }
}

fn motion_text(motion: &Motion, folder: &Path) -> String {
    let Some(recording) = motion.recording() else { return motion.name() };
    let path = portable_path(&recording.path, folder);
    // A file may be named as a built-in motion is, or begin with a space that a pane would trim.
    let is_a_word = Motion::built_in(&path).is_some() || path.eq_ignore_ascii_case("none");
    if is_a_word || path.starts_with(char::is_whitespace) { format!("./{path}") } else { path }
}

/// With `/` between its parts, which every system reads.
fn portable_path(path: &Path, folder: &Path) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or(path.to_owned());
    let path = absolute(path);
    let shortest = path.strip_prefix(absolute(folder)).unwrap_or(&path);
    shortest.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn entry(value: impl Into<Value>) -> Entry {
    Spanned::new(0..0, value.into())
}

fn text(value: impl ToString) -> Entry {
    entry(value.to_string())
}

/// To the millisecond.
fn seconds(time: Duration) -> Entry {
    entry(plain(time.as_millis() as f64 / 1000.0))
}

/// Without quotes if TOML can read it so. It cannot read `auto`, or a seed above 2^63.
fn plain(value: impl ToString) -> Value {
    let text = value.to_string();
    text.parse().unwrap_or(Value::String(text))
}
