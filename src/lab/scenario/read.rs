//! Reading a scenario file.
//!
//! Each value is first turned into the text that its flag would take, and then parsed as the flag
//! is. So files and flags accept the same values, and refuse the rest in the same words.

use std::sync::Arc;
use std::time::Duration;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Scenario;
use super::error::{EntryError, ScenarioError};
use super::format::{FORMAT_VERSION, Key, unwritten_settings};
use super::panes::parse_panes;
use super::script::Script;
use super::script_text::parse_point;
use super::syntax::explain_syntax_error;
use crate::lab::settings::{
    Change, Limit, Setting, ValueError, ValueKind, parse_choice, parse_switch,
};
use crate::logs::{
    Files, FilesWithOptions, LatencyLog, LineError, PositionOptions, TraceOptions, has_undecodable,
};
use crate::world::{Position, TICK, clamp_to_field};

pub type ReadError = LineError<ScenarioError>;

#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    /// Keys that a flag replaces. A file that one of them names may be missing.
    pub skipped: &'a [Key],
    /// Whether the file is known to be valid UTF-8. If not, a `�` is a character that was lost.
    pub is_utf8: bool,
}

impl Scenario {
    /// Reads a whole file. The traces and motions that it names come from `files`.
    pub fn from_toml(text: &str, files: &dyn Files) -> Result<Self, ReadError> {
        Self::parse(text, files, ReadOptions::default())
    }

    pub fn parse(text: &str, files: &dyn Files, options: ReadOptions) -> Result<Self, ReadError> {
        let document = DeTable::parse(text).map_err(|error| explain_syntax_error(text, error))?;
        let top = Section { text, files, options, table: document.get_ref(), first_byte: 0 };

        // First, so that a newer file is refused for its version and not for a key that it adds.
        if top.read(Key::Version, check_version)?.is_none() {
            return Err(LineError::new(1, ScenarioError::MissingVersion));
        }
        top.check_keys(&Key::with_settings(&Key::TOP_LEVEL))?;

        // What `files` already has comes from flags, which overrule the scenario.
        let position_options = files.position_options().or(top.read_position_options()?);
        let files = FilesWithOptions { files, options: &position_options };
        let top = Section { files: &files, ..top };

        let mut scenario = Self { settings: unwritten_settings(), ..Self::default() };
        scenario.position_options = position_options.clone();
        for change in top.read_settings()? {
            scenario.settings.apply(&change);
        }
        scenario.seed = top.read(Key::Seed, parse_seed)?.unwrap_or(scenario.seed);
        scenario.duration = top.read_seconds(Key::Duration, Limit::DURATION)?;
        scenario.still = top.read_seconds(Key::Still, Limit::SECONDS)?;
        scenario.from = top.read_seconds(Key::From, Limit::SECONDS)?;
        scenario.bots = top.read(Key::Bots, parse_bots)?.unwrap_or(scenario.bots);
        scenario.phase = top.read(Key::Phase, parse_phase_ticks)?.unwrap_or(scenario.phase);
        scenario.are_bots_parked = top.read(Key::Parked, parse_switch)?.unwrap_or_default();
        scenario.start = top.read(Key::Start, parse_start)?.unwrap_or(scenario.start);
        scenario.script = top.read(Key::Keys, str::parse::<Script>)?.unwrap_or_default();
        scenario.trace = top.read_trace()?.map(Arc::new);
        scenario.panes = top.read_panes()?;
        scenario.changes = top.read_timed_changes()?;
        scenario.lesson = top.read_lesson()?;
        Ok(scenario)
    }
}

/// One table of the file: its top, or one such as a `[[change]]`.
pub(super) struct Section<'a> {
    /// The whole file, for finding the line of an error.
    text: &'a str,
    files: &'a dyn Files,
    options: ReadOptions<'a>,
    table: &'a DeTable<'a>,
    /// Where the table begins in `text`.
    first_byte: usize,
}

impl Section<'_> {
    /// Refuses every key but these.
    pub(super) fn check_keys(&self, keys: &[Key]) -> Result<(), ReadError> {
        let choices: Vec<&'static str> = keys.iter().map(|key| key.name()).collect();
        for spanned_name in self.table.keys() {
            let name: &str = spanned_name.get_ref();
            if choices.contains(&name) {
                continue;
            }
            let cause = match Key::TOP_LEVEL.into_iter().find(|key| key.name() == name) {
                Some(key) => ScenarioError::TopLevelKeyInTable(key),
                None => ScenarioError::UnknownKey { name: name.to_owned(), choices },
            };
            return Err(self.error_at(spanned_name, cause));
        }
        Ok(())
    }

    /// Parses the value of `key`. `None` if the key is absent or skipped.
    pub(super) fn read<T, E: Into<EntryError>>(
        &self,
        key: Key,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ReadError> {
        if self.options.skipped.contains(&key) {
            return Ok(None);
        }
        let Some(value) = self.table.get(key.name()) else { return Ok(None) };
        self.check_encoding(value)?;

        let text = self.flag_text(key, value)?;
        match parse(&text) {
            Ok(parsed) => Ok(Some(parsed)),
            Err(cause) => Err(self.bad_entry(key, value, cause.into())),
        }
    }

    fn flag_text(&self, key: Key, value: &Spanned<DeValue>) -> Result<String, ReadError> {
        // Early files have a title such as +1 with no quotes, and as a number it would lose its sign.
        if let Key::Setting(setting) = key
            && matches!(setting.spec().kind, ValueKind::Text)
            && value.get_ref().is_integer()
        {
            return Ok(self.text[value.span()].to_owned());
        }
        to_flag_text(value.get_ref(), key.list_separator())
            .map_err(|cause| self.bad_entry(key, value, cause))
    }

    fn bad_entry(&self, key: Key, value: &Spanned<DeValue>, cause: EntryError) -> ReadError {
        // In `"logs\trace.csv"` the `\t` is a tab, and so the file is not found.
        let written = &self.text[value.span()];
        let has_escape = written.contains('"') && written.replace(r"\\", "").contains('\\');
        let is_of_a_file =
            matches!(cause, EntryError::File(_) | EntryError::Value(ValueError::File(_)));
        if has_escape && is_of_a_file {
            return self.error_at(value, ScenarioError::BackslashInQuotes);
        }
        self.error_at(value, ScenarioError::BadEntry { key, cause })
    }

    /// A caption that was saved in another encoding would be drawn garbled, and a path not found.
    fn check_encoding(&self, value: &Spanned<DeValue>) -> Result<(), ReadError> {
        match value.get_ref() {
            DeValue::String(text) if has_undecodable(text) && !self.options.is_utf8 => {
                Err(self.error_at(value, ScenarioError::NotUtf8))
            }
            DeValue::Array(items) => items.iter().try_for_each(|item| self.check_encoding(item)),
            _ => Ok(()),
        }
    }

    pub(super) fn read_seconds(
        &self,
        key: Key,
        limit: Limit,
    ) -> Result<Option<Duration>, ReadError> {
        let seconds = self.read(key, |text| limit.parse(text))?;
        Ok(seconds.map(Duration::from_secs_f64))
    }

    pub(super) fn read_text(&self, key: Key) -> Result<Option<String>, ReadError> {
        self.read(key, |text| Ok::<_, EntryError>(text.to_owned()))
    }

    /// The settings in this table, in the order in which they apply.
    fn read_settings(&self) -> Result<Vec<Change>, ReadError> {
        let mut changes = Vec::new();
        for setting in Setting::all() {
            let change =
                self.read(Key::Setting(setting), |text| setting.parse(text, self.files))?;
            changes.extend(change);
        }
        Ok(changes)
    }

    fn read_trace(&self) -> Result<Option<LatencyLog>, ReadError> {
        let options = TraceOptions {
            replay: self.read(Key::Replay, parse_choice)?,
            column: self.read_text(Key::Column)?,
            host: self.read_text(Key::Host)?,
        };
        self.read(Key::Trace, |path| {
            let file = self.files.read(path)?;
            LatencyLog::read(&file, options)
        })
    }

    fn read_position_options(&self) -> Result<PositionOptions, ReadError> {
        Ok(PositionOptions {
            columns: self.read(Key::Columns, str::parse)?,
            time_unit: self.read(Key::TimeUnit, str::parse)?,
        })
    }

    /// A list with a text for each pane, or one text with a line for each.
    fn read_panes(&self) -> Result<Vec<Vec<Change>>, ReadError> {
        let Some(value) = self.table.get(Key::Pane.name()) else { return Ok(Vec::new()) };
        self.check_encoding(value)?;

        let mut texts = Vec::new();
        match value.get_ref().as_array() {
            Some(items) => {
                for item in items.iter() {
                    texts.push(self.flag_text(Key::Pane, item)?);
                }
            }
            None => texts.extend(self.flag_text(Key::Pane, value)?.lines().map(str::to_owned)),
        }
        parse_panes(texts.iter().map(String::as_str), self.files)
            .map_err(|cause| self.bad_entry(Key::Pane, value, cause.into()))
    }

    /// The settings of every `[[change]]`, in order of time.
    fn read_timed_changes(&self) -> Result<Vec<(Duration, Change)>, ReadError> {
        let mut timed_changes = self.read_tables(Key::Change, Self::read_change)?.concat();
        timed_changes.sort_by_key(|&(at, _)| at);
        Ok(timed_changes)
    }

    fn read_change(&self) -> Result<Vec<(Duration, Change)>, ReadError> {
        self.check_keys(&Key::with_settings(&[Key::At]))?;
        let changes = self.read_settings()?;
        let Some(at) = self.read_seconds(Key::At, Limit::SECONDS)? else {
            return Err(self.error(ScenarioError::MalformedTable(Key::Change)));
        };
        Ok(changes.into_iter().map(|change| (at, change)).collect())
    }

    /// Reads every `[[key]]` table, in the file's order.
    pub(super) fn read_tables<T>(
        &self,
        key: Key,
        read_table: impl Fn(&Self) -> Result<T, ReadError>,
    ) -> Result<Vec<T>, ReadError> {
        let Some(list) = self.table.get(key.name()) else { return Ok(Vec::new()) };
        let Some(entries) = list.get_ref().as_array() else {
            return Err(self.error_at(list, ScenarioError::MalformedTable(key)));
        };

        let mut items = Vec::new();
        for entry in entries.iter() {
            let Some(table) = entry.get_ref().as_table() else {
                return Err(self.error_at(entry, ScenarioError::MalformedTable(key)));
            };
            items.push(read_table(&Section { table, first_byte: entry.span().start, ..*self })?);
        }
        Ok(items)
    }

    /// An error in this table as a whole.
    pub(super) fn error(&self, cause: ScenarioError) -> ReadError {
        LineError::at_byte(self.text, self.first_byte, cause)
    }

    fn error_at<T>(&self, item: &Spanned<T>, cause: ScenarioError) -> ReadError {
        LineError::at_byte(self.text, item.span().start, cause)
    }
}

/// A TOML value as its flag would take it. A list's items are joined with `separator`.
fn to_flag_text(value: &DeValue, separator: &str) -> Result<String, EntryError> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(integer) => {
            // TOML may write an integer in another base, and a flag may not.
            let number = i128::from_str_radix(integer.as_str(), integer.radix())?;
            Ok(number.to_string())
        }
        DeValue::Float(number) => Ok(number.as_str().to_owned()),
        DeValue::Boolean(is_on) => Ok(is_on.to_string()),
        DeValue::Array(items) => {
            let mut texts = Vec::new();
            for item in items.iter() {
                texts.push(to_flag_text(item.get_ref(), separator)?);
            }
            Ok(texts.join(separator))
        }
        DeValue::Datetime(_) | DeValue::Table(_) => Err(EntryError::WrongType(value.type_str())),
    }
}

fn check_version(text: &str) -> Result<(), EntryError> {
    if text == FORMAT_VERSION.to_string() {
        Ok(())
    } else {
        Err(EntryError::UnknownVersion(text.to_owned()))
    }
}

fn parse_seed(text: &str) -> Result<u64, EntryError> {
    text.parse().map_err(|_| EntryError::NotASeed(text.to_owned()))
}

fn parse_bots(text: &str) -> Result<u16, ValueError> {
    Ok(Limit::BOTS.parse(text)? as u16)
}

/// The file gives the phase in seconds.
fn parse_phase_ticks(text: &str) -> Result<i64, ValueError> {
    let seconds = Limit::PHASE.parse(text)?;
    Ok((seconds / TICK.0).round() as i64)
}

fn parse_start(text: &str) -> Result<Position, EntryError> {
    match parse_point(text, ',') {
        Some(point) if clamp_to_field(point) == point => Ok(Position::nearest(point)),
        _ => Err(EntryError::NotOnField(text.to_owned())),
    }
}
