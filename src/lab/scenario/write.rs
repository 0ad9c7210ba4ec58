//! Writing a scenario file. It is meant to be edited, so it leaves out what is at its default.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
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
        self.write_position_options(&mut top);
        self.write_initial_settings(&mut top);

        if !self.panes.is_empty() {
            let format = |pane: &Vec<Change>| format_pane(pane, |change| flag_text(change, folder));
            let panes: Vec<String> = self.panes.iter().map(format).collect();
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
        top.set(Key::Trace, portable_path(&log.path, top.folder));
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

    fn write_position_options(&self, top: &mut TableWriter) {
        if let Some(columns) = &self.position_options.columns {
            top.set(Key::Columns, columns.to_string());
        }
        if let Some(unit) = self.position_options.time_unit {
            top.set(Key::TimeUnit, unit.to_string());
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
        && motions.len() > 1
    {
        let names: Vec<String> = motions.iter().map(|motion| motion_text(motion, folder)).collect();
        return names.into();
    }
    let text = flag_text(change, folder);
    let unquoted = match change.setting().spec().kind {
        ValueKind::Number { .. } => text.parse().ok().map(number_value),
        ValueKind::Switch => text.parse().ok().map(Value::Boolean),
        _ => None,
    };
    unquoted.unwrap_or(Value::String(text))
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

/// A whole number is written as `2`, and not as `2.0`.
fn number_value(number: f64) -> Value {
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) }
}

/// In seconds, to the millisecond.
fn seconds_value(time: Duration) -> Value {
    number_value(time.as_millis() as f64 / 1000.0)
}

/// With `/` between its parts, which every system reads.
fn portable_path(path: &Path, folder: &Path) -> String {
    let path = absolute(path);
    let shortest = path.strip_prefix(absolute(folder)).unwrap_or(&path);
    shortest.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The path as it is, if it cannot be made absolute.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
