//! Writing a scenario file. It is meant to be edited, so it leaves out what is at its default.

use std::path::{Path, PathBuf};
use std::time::Duration;

use toml::{Table, Value};

use super::Scenario;
use super::format::{FORMAT_VERSION, Key, unwritten_settings};
use super::panes::format_pane;
use crate::lab::settings::{Change, Setting, ValueKind};
use crate::measure::round_to_decimals;
use crate::world::{Motion, Position, TICK};

/// These are written even at their defaults, as a start for editing.
const ALWAYS_WRITTEN: [Setting; 3] = [Setting::Preset, Setting::Mode, Setting::SyncHz];

impl Scenario {
    /// The text of a file to be saved in `folder`. A path is written from that folder if it lies
    /// there, and in full if not.
    pub fn to_toml(&self, folder: &Path) -> String {
        let mut top = TableWriter::new(folder);
        top.set(Key::Version, FORMAT_VERSION);
        self.write_run(&mut top);
        self.write_trace(&mut top);
        self.write_initial_settings(&mut top);

        if !self.panes.is_empty() {
            let panes: Vec<String> = self.panes.iter().map(|pane| format_pane(pane)).collect();
            top.set(Key::Pane, panes);
        }
        top.set(Key::Keys, self.script.to_string());

        let changes = self.change_tables(folder);
        if !changes.is_empty() {
            top.set(Key::Change, changes);
        }
        top.table.to_string()
    }

    fn write_run(&self, top: &mut TableWriter) {
        match i64::try_from(self.seed) {
            Ok(seed) => top.set(Key::Seed, seed),
            // TOML's integers end at 2^63, so a larger seed goes in quotes.
            Err(_) => top.set(Key::Seed, self.seed.to_string()),
        }
        if let Some(duration) = self.duration {
            top.set(Key::Duration, seconds_value(duration));
        }
        if let Some(still) = self.still {
            top.set(Key::Still, seconds_value(still));
        }
        if let Some(from) = self.from {
            top.set(Key::From, seconds_value(from));
        }
        if self.bots > 0 {
            top.set(Key::Bots, i64::from(self.bots));
        }
        if self.phase != 0 {
            let seconds = TICK.0 * self.phase as f64;
            top.set(Key::Phase, round_to_decimals(seconds, 3));
        }
        if self.are_bots_parked {
            top.set(Key::Parked, true);
        }
        if self.start != Position::centre() {
            let start = self.start.units().as_dvec2();
            top.set(Key::Start, vec![number_value(start.x), number_value(start.y)]);
        }
    }

    fn write_trace(&self, top: &mut TableWriter) {
        let Some(log) = &self.trace else { return };
        top.set(Key::Trace, path_value(&log.path, top.folder));
        if let Some(replay) = log.options.replay {
            top.set(Key::Replay, replay.to_string());
        }
        if let Some(column) = &log.options.column {
            top.set(Key::Column, column.as_str());
        }
        if let Some(host) = &log.options.host {
            top.set(Key::Host, host.as_str());
        }
    }

    fn write_initial_settings(&self, top: &mut TableWriter) {
        let mut written = unwritten_settings();
        for setting in ALWAYS_WRITTEN {
            let change = self.settings.get(setting);
            top.set_setting(&change);
            written.apply(&change);
        }
        for change in self.settings.changes_from(&written) {
            top.set_setting(&change);
        }
    }

    /// A `[[change]]` for each time at which the settings change.
    fn change_tables(&self, folder: &Path) -> Vec<Table> {
        let mut tables = Vec::new();
        let mut previous = self.settings.clone();
        for (at, settings) in self.stages().skip(1) {
            let mut writer = TableWriter::new(folder);
            writer.set(Key::At, seconds_value(at));
            for change in settings.changes_from(&previous) {
                writer.set_setting(&change);
            }
            tables.push(writer.table);
            previous = settings;
        }
        tables
    }
}

/// Fills one table of the file. Keys are written in the order in which they are set.
struct TableWriter<'a> {
    table: Table,
    /// Where the file will be saved.
    folder: &'a Path,
}

impl<'a> TableWriter<'a> {
    fn new(folder: &'a Path) -> Self {
        Self { table: Table::new(), folder }
    }

    fn set(&mut self, key: Key, value: impl Into<Value>) {
        self.table.insert(key.name().to_owned(), value.into());
    }

    fn set_setting(&mut self, change: &Change) {
        self.set(Key::Setting(change.setting()), setting_value(change, self.folder));
    }
}

/// The text that the setting's flag takes, without quotes if it is a number or a switch.
fn setting_value(change: &Change, folder: &Path) -> Value {
    if let Change::Motion(motions) = change
        && !motions.is_empty()
    {
        return motions_value(motions, folder);
    }
    let text = change.to_string();
    let unquoted = match change.setting().spec().kind {
        ValueKind::Number { .. } => text.parse().ok().map(number_value),
        ValueKind::Switch => text.parse().ok().map(Value::Boolean),
        _ => None,
    };
    unquoted.unwrap_or(Value::String(text))
}

/// One motion stands alone, and several make a list.
fn motions_value(motions: &[Motion], folder: &Path) -> Value {
    let motion_value = |motion: &Motion| match motion.recording() {
        Some(recording) => path_value(&recording.path, folder),
        None => Value::String(motion.name()),
    };
    match motions {
        [only] => motion_value(only),
        _ => Value::Array(motions.iter().map(motion_value).collect()),
    }
}

/// A whole number is written as `2`, and not as `2.0`.
fn number_value(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) }
}

/// In seconds, to the millisecond.
fn seconds_value(time: Duration) -> Value {
    number_value(time.as_millis() as f64 / 1000.0)
}

fn path_value(path: &Path, folder: &Path) -> Value {
    let path = absolute(path);
    let shortest = path.strip_prefix(absolute(folder)).unwrap_or(&path);
    Value::String(shortest.to_string_lossy().into_owned())
}

/// The path as it is, if it cannot be made absolute.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
