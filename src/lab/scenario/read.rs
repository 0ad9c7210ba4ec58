//! Reading a scenario file.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use super::Scenario;
use super::file::{
    ChangeTable, Entry, FORMAT_VERSION, MomentTable, PlayerTable, RecommendationTable,
    ScenarioFile, unwritten_settings,
};
use super::lesson::{BilingualText, Lesson, LessonControl, MarkedSquare, Moment, Recommendation};
use super::panes::parse_panes;
use super::players::{OtherPlayer, check_player_count};
use super::script_text::{parse_place, parse_start};
use crate::lab::settings::{Change, Limit, Setting, ValueKind, parse_choice};
use crate::logs::{
    Files, LatencyLog, LineError, NO_FILES, PositionOptions, TraceOptions, has_undecodable,
};
use crate::world::TICK;

/// Days of keys fit in this, and a log that is given by mistake is not parsed at length.
const MAX_MEGABYTES: usize = 8;
/// Slow enough to see single frames go by, and no slower.
const DEFAULT_MOMENT_SPEED: f64 = 0.25;

const SYNTAX_ADVICE: &str =
    "; write text in straight quotes, a path with /, a number with no unit, and a switch as true";
const KEY_ADVICE: &str = "check its spelling, and its place: the keys of the whole run go above \
    the first [[change]], and `at` goes in one";

#[derive(Clone, Copy, Default)]
pub struct ReadOptions {
    /// Whether a flag replaces the trace, whose file may then be missing.
    pub skips_trace: bool,
    /// The same for the motions.
    pub skips_motions: bool,
    /// Whether the file is known to be valid UTF-8. If not, a `�` is a character that was lost.
    pub is_utf8: bool,
}

impl Scenario {
    /// Reads a whole file. The traces and motions that it names come from `files`.
    pub fn from_toml(text: &str, files: &Files) -> Result<Self, LineError> {
        Self::parse(text, files, ReadOptions::default())
    }

    pub fn parse(text: &str, files: &Files, options: ReadOptions) -> Result<Self, LineError> {
        let reader = Reader { text, files, options };
        if text.len() > MAX_MEGABYTES * 1_000_000 {
            return Err(reader.error(0, anyhow!("a scenario has at most {MAX_MEGABYTES} MB")));
        }
        reader.scenario()
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    files: &'a Files<'a>,
    options: ReadOptions,
}

impl Reader<'_> {
    fn scenario(self) -> Result<Scenario, LineError> {
        let parser_error = |error: toml::de::Error, advice: &str| {
            let byte = error.span().unwrap_or_default().start;
            self.error(byte, anyhow!("{}{advice}", error.message()))
        };
        let document =
            DeTable::parse(self.text).map_err(|error| parser_error(error, SYNTAX_ADVICE))?;
        if let Some(table) = document.get_ref().values().find(|value| value.get_ref().is_table()) {
            let cause = anyhow!("a table's name takes double brackets, as in [[change]]");
            return Err(self.error(table.span().start, cause));
        }
        let source = DeValue::Table(document.get_ref().clone());
        let mut file = ScenarioFile::deserialize(toml::Deserializer::from(document))
            .map_err(|error| parser_error(error, ""))?;
        let version = file.version.take().unwrap_or(Entry::new(0..0, "".into()));
        if flag_text(version.get_ref(), "") != FORMAT_VERSION.to_string() {
            let cause = anyhow!("this lerplab reads files that have `version = {FORMAT_VERSION}`");
            return Err(self.error(version.span().start, cause));
        }

        if self.options.skips_trace {
            file.trace = None;
        }
        // What `files` already has comes from flags, which overrule the scenario.
        let mut position_options = self.files.options.clone();
        if !self.options.skips_motions {
            position_options = position_options.or(PositionOptions {
                columns: self.optional(&file.columns, str::parse)?,
                time_unit: self.optional(&file.time_unit, str::parse)?,
            });
        }
        let files = Files { source: self.files.source, options: &position_options };
        Reader { files: &files, ..self }.run(&file, &source)
    }

    /// `source` is the file as it was parsed, which knows where each setting stands.
    fn run(self, file: &ScenarioFile, source: &DeValue) -> Result<Scenario, LineError> {
        let mut scenario = Scenario {
            seed: self.optional(&file.seed, |text| Ok(text.parse()?))?,
            duration: self.optional(&file.duration, |text| Limit::DURATION.parse_seconds(text))?,
            still: self.optional(&file.still, parse_time)?,
            from: self.optional(&file.from, parse_time)?,
            bots: self.optional(&file.bots, |text| Limit::BOTS.parse_count(text))?.unwrap_or(0),
            phase: self.optional(&file.phase, parse_phase_ticks)?.unwrap_or(0),
            are_bots_parked: self.optional(&file.parked, |text| Ok(text.parse()?))? == Some(true),
            start: self.optional(&file.start, parse_start)?.unwrap_or_default(),
            spawn: self.optional(&file.spawn, parse_place)?,
            changes: self.changes(&file.change, source)?,
            trace: self.trace(file)?.map(Arc::new),
            position_options: self.files.options.clone(),
            script: self.optional(&file.keys, str::parse)?.unwrap_or_default(),
            settings: unwritten_settings().with(&self.settings(&file.settings, source)?),
            lesson: self.lesson(file)?,
            ..Scenario::default()
        };
        if let Some(panes) = &file.pane {
            let texts = Entry::new(panes.span(), panes.get_ref().clone().into());
            scenario.panes = self.value(&texts, |_| parse_panes(panes.get_ref(), self.files))?;
        }
        for (index, table) in file.player.iter().flatten().enumerate() {
            let source = &source["player"].get_ref()[index];
            check_player_count(scenario.player_count() + 1)
                .map_err(|cause| self.error(source.span().start, cause))?;
            scenario.others.push(self.player(table, source)?);
        }
        Ok(scenario)
    }

    fn player(
        self,
        table: &PlayerTable,
        source: &Spanned<DeValue>,
    ) -> Result<OtherPlayer, LineError> {
        let changes = self.changes(&table.change, source.get_ref())?;
        if let Some((_, shared)) = changes.iter().find(|(_, it)| !it.setting().is_per_player()) {
            let cause = anyhow!(
                "{} is the same for every player, so put it in a [[change]]",
                shared.setting()
            );
            return Err(self.error(source.span().start, cause));
        }
        let mut player = OtherPlayer { changes, ..OtherPlayer::default() };
        for (key, value) in &table.values {
            let entry = Entry::new(source.get_ref()[key.as_str()].span(), value.clone());
            self.value(&entry, |text| player.set(key, text))?;
        }
        Ok(player)
    }

    /// In order of time. `source` is the table that holds them.
    fn changes(
        self,
        tables: &Option<Vec<ChangeTable>>,
        source: &DeValue,
    ) -> Result<Vec<(Duration, Change)>, LineError> {
        let mut changes = Vec::new();
        for (index, table) in tables.iter().flatten().enumerate() {
            let at = self.value(&table.at, parse_time)?;
            let source = source["change"].get_ref()[index].get_ref();
            changes.extend(self.settings(&table.settings, source)?.into_iter().map(|it| (at, it)));
        }
        changes.sort_by_key(|&(at, _)| at);
        Ok(changes)
    }

    /// The settings of one table, in the order in which they apply.
    fn settings(self, table: &Table, source: &DeValue) -> Result<Vec<Change>, LineError> {
        let mut changes = Vec::new();
        for (key, value) in table {
            let span = source[key.as_str()].span();
            let setting = Setting::named(key)
                .map_err(|error| self.error(span.start, anyhow!("{error}; {KEY_ADVICE}")))?;
            let value = match (setting.spec().kind, value) {
                (ValueKind::Motions, _) if self.options.skips_motions => continue,
                (ValueKind::Motions, _) => flag_text(value, "\n").into(),
                // Some saved files have a title such as +1 with no quotes, which is no number.
                (ValueKind::Text, Value::Integer(_) | Value::Float(_)) => {
                    self.text[span.clone()].into()
                }
                _ => value.clone(),
            };
            let entry = Spanned::new(span, value);
            changes.push(self.value(&entry, |text| setting.parse(text, self.files))?);
        }
        changes.sort_by_key(Change::setting);
        Ok(changes)
    }

    fn trace(self, file: &ScenarioFile) -> Result<Option<LatencyLog>, LineError> {
        let options = TraceOptions {
            replay: self.optional(&file.replay, parse_choice)?,
            column: self.text(&file.column)?,
            host: self.text(&file.host)?,
        };
        self.optional(&file.trace, |path| Ok(self.files.source.trace(path, options)?))
    }

    fn lesson(self, file: &ScenarioFile) -> Result<Lesson, LineError> {
        let figure = self.optional(&file.figure, parse_choice)?;
        let mut lesson = Lesson { figure, ..Lesson::default() };
        if let Some(control) = &file.control {
            let setting = self.value(control, Setting::named)?;
            let usual = Entry::new(control.span(), setting.spec().kind.choices().into());
            let entry = file.choices.as_ref().unwrap_or(&usual);
            let choices = self.value(entry, |text| parse_choices(setting, text))?;
            lesson.control = Some(LessonControl { setting, choices });
        }
        for table in &file.moment {
            lesson.moments.push(self.moment(table)?);
        }
        for table in &file.recommendation {
            lesson.recommendations.push(self.recommendation(table)?);
        }
        Ok(lesson)
    }

    fn moment(self, table: &MomentTable) -> Result<Moment, LineError> {
        let start = self.value(&table.from, parse_time)?;
        let end = self.value(&table.to, |text| {
            let end = parse_time(text)?;
            ensure!(start < end, "it must be later than `from`");
            Ok(end)
        })?;
        let speed = self.optional(&table.speed, |text| Limit::SPEED.parse(text))?;
        Ok(Moment {
            time: start..end,
            speed: speed.unwrap_or(DEFAULT_MOMENT_SPEED),
            label: self.bilingual(&table.label, &table.label_ja)?,
            square: self.optional(&table.square, parse_choice)?.unwrap_or(MarkedSquare::Blue),
        })
    }

    fn recommendation(self, table: &RecommendationTable) -> Result<Recommendation, LineError> {
        let lesson = self.optional(&table.lesson, |text| Limit::LESSON.parse_count(text))?;
        Ok(Recommendation {
            when: self.bilingual(&table.when, &table.when_ja)?,
            technique: self.bilingual(&table.r#use, &table.use_ja)?,
            lesson: lesson.map(usize::from),
        })
    }

    fn bilingual(
        self,
        english: &Option<Entry>,
        japanese: &Option<Entry>,
    ) -> Result<BilingualText, LineError> {
        Ok(BilingualText {
            english: self.text(english)?.unwrap_or_default(),
            japanese: self.text(japanese)?.unwrap_or_default(),
        })
    }

    fn text(self, entry: &Option<Entry>) -> Result<Option<String>, LineError> {
        self.optional(entry, |text| Ok(text.to_owned()))
    }

    fn optional<T>(
        self,
        entry: &Option<Entry>,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>, LineError> {
        entry.as_ref().map(|entry| self.value(entry, parse)).transpose()
    }

    /// Parses an entry from the text that its flag would take. An error names its key and line.
    fn value<T>(
        self,
        entry: &Entry,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T, LineError> {
        let text = flag_text(entry.get_ref(), ",");
        let result =
            if self.is_garbled(&text) { Err(anyhow!("it cannot be read")) } else { parse(&text) };
        result.map_err(|error| {
            let byte = entry.span().start;
            let line_start = self.text[..byte].rfind('\n').map_or(0, |end| end + 1);
            let key = self.text[line_start..].split(['=', '\n']).next().unwrap_or_default().trim();
            self.error(byte, error.context(key.to_owned()))
        })
    }

    /// Whether characters were lost, so that a caption would be drawn wrongly, or a path not found.
    fn is_garbled(self, text: &str) -> bool {
        has_undecodable(text) && !self.options.is_utf8
    }

    fn error(self, byte: usize, cause: anyhow::Error) -> LineError {
        let advice = if self.is_garbled(self.text) { "; save the file as UTF-8" } else { "" };
        LineError::at_byte(self.text, byte, format!("{cause:#}{advice}"))
    }
}

/// A list's items are joined with `separator`.
fn flag_text(value: &Value, separator: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let texts: Vec<String> = items.iter().map(|item| flag_text(item, separator)).collect();
            texts.join(separator)
        }
        _ => value.to_string(),
    }
}

fn parse_time(text: &str) -> Result<Duration> {
    Limit::SECONDS.parse_seconds(text)
}

/// The file gives the phase in seconds.
fn parse_phase_ticks(text: &str) -> Result<i64> {
    Ok((Limit::PHASE.parse(text)? / TICK.0).round() as i64)
}

fn parse_choices(setting: Setting, text: &str) -> Result<Vec<Change>> {
    let mut choices = Vec::new();
    for value in text.split_terminator(',') {
        choices.push(setting.parse(value, &NO_FILES)?);
    }
    ensure!(choices.len() >= 2, "a control needs at least two values; list them as `choices`");
    Ok(choices)
}
