//! Scenarios as TOML. Every released format version must go on opening.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Scenario;
use super::panes::{format_pane, parse_panes};
use crate::lab::settings::{Change, Limit, Setting, Settings, ValueKind, parse_choice};
use crate::logs::{Files, LatencyLog, LineError, TraceOptions, quoted};
use crate::world::{Position, TICK, clamp_to_field};

const FORMAT_VERSION: u32 = 1;
const RUN_KEYS: [&str; 14] = [
    "version", "seed", "duration", "still", "bots", "phase", "start", "trace", "replay", "column",
    "host", "pane", "keys", "change",
];

impl Scenario {
    /// Traces and motions are read from `files`.
    pub fn from_toml(text: &str, files: &dyn Files) -> Result<Self, LineError> {
        Self::parse(text, files, &[])
    }

    /// The `replaced` keys are passed over, so that a file which one names may be missing.
    pub fn parse(text: &str, files: &dyn Files, replaced: &[&str]) -> Result<Self, LineError> {
        let table = DeTable::parse(text).map_err(|error| {
            let cause = format!("this is not TOML: {}", error.message().replace('\n', "; "));
            LineError::at_byte(text, error.span().map_or(0, |span| span.start), cause)
        })?;
        let top = Section { text, files, replaced, table: table.get_ref() };
        // First, so that a newer file is refused for its version and not for a key that it adds.
        top.read("version", check_version)?.ok_or_else(|| {
            LineError::new(
                1,
                format!("the format version is missing; begin with `version = {FORMAT_VERSION}`"),
            )
        })?;

        let mut scenario = Self::default();
        top.settings(&RUN_KEYS)?.iter().for_each(|change| scenario.settings.apply(change));
        let seed = |text: &str| {
            text.parse().map_err(|_| format!("{} is not a whole number from 0", quoted(text)))
        };
        scenario.seed = top.read("seed", seed)?.unwrap_or(scenario.seed);
        scenario.duration =
            top.read("duration", |text| Limit::DURATION.parse(text))?.map(Duration::from_secs_f64);
        scenario.still =
            top.read("still", |text| Limit::SECONDS.parse(text))?.map(Duration::from_secs_f64);
        scenario.bots = top.read("bots", |text| Limit::BOTS.parse(text))?.unwrap_or(0.0) as u16;
        scenario.phase = (top.read("phase", |text| Limit::PHASE.parse(text))?.unwrap_or(0.0)
            / TICK.0)
            .round() as i64;
        scenario.start = top.read("start", parse_start)?.unwrap_or(scenario.start);
        scenario.script = top.read("keys", str::parse::<super::Script>)?.unwrap_or_default();
        let name = |key| top.read(key, |text| Ok::<_, String>(text.to_owned()));
        let reading = TraceOptions {
            replay: top.read("replay", parse_choice)?,
            column: name("column")?,
            host: name("host")?,
        };
        let trace = |path: &str| LatencyLog::read(&files.read(path)?, reading);
        scenario.trace = top.read("trace", trace)?.map(Arc::new);
        scenario.panes =
            top.read("pane", |text| parse_panes(text.lines(), files))?.unwrap_or_default();
        scenario.changes = top.changes()?;
        Ok(scenario)
    }

    /// A path is written from `folder` if it lies there, and in full if not.
    pub fn to_toml(&self, folder: &Path) -> String {
        let mut text = format!("version = {FORMAT_VERSION}\n");
        write_entry(&mut text, "seed", &self.seed.to_string());
        for (name, time) in [("duration", self.duration), ("still", self.still)] {
            time.inspect(|&time| write_entry(&mut text, name, &rounded_seconds(time)));
        }
        if self.bots > 0 {
            write_entry(&mut text, "bots", &self.bots.to_string());
        }
        if self.phase != 0 {
            write_entry(&mut text, "phase", &format!("{:.3}", TICK.0 * self.phase as f64));
        }
        if self.start != Position::centre() {
            let _ = writeln!(text, "start = {}", self.start.units());
        }
        if let Some(trace) = &self.trace {
            let _ = writeln!(text, "trace = {}", path_from(folder, &trace.path));
            for (name, value) in trace.options.entries() {
                let _ = writeln!(text, "{name} = {}", toml::Value::from(value));
            }
        }

        // These three are written even at their defaults, as a start for editing.
        let basics = [Setting::Preset, Setting::Mode, Setting::SyncHz];
        let basics = Vec::from_iter(basics.map(|setting| self.settings.get(setting)));
        let mut basic = Settings::default();
        basics.iter().for_each(|change| basic.apply(change));
        write_settings(
            &mut text,
            folder,
            basics.into_iter().chain(self.settings.changes_from(&basic)),
        );
        if !self.panes.is_empty() {
            let _ = writeln!(
                text,
                "pane = {}",
                toml::Value::from(Vec::from_iter(self.panes.iter().map(|pane| format_pane(pane))))
            );
        }
        write_entry(&mut text, "keys", &self.script.to_string());

        for ((_, before), (at, settings)) in self.stages().zip(self.stages().skip(1)) {
            let _ = write!(text, "\n[[change]]\nat = {}\n", rounded_seconds(at));
            write_settings(&mut text, folder, settings.changes_from(&before));
        }
        text
    }
}

fn check_version(text: &str) -> Result<(), String> {
    if text == FORMAT_VERSION.to_string() {
        return Ok(());
    }
    Err(format!(
        "{} is not a format that this lerplab reads; it reads version {FORMAT_VERSION}",
        quoted(text)
    ))
}

fn parse_start(text: &str) -> Result<Position, String> {
    let point =
        text.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
    let point = point.filter(|&point| clamp_to_field(point) == point);
    point
        .map(Position::nearest)
        .ok_or_else(|| format!("{} is not a place on the field, such as [480, 270]", quoted(text)))
}

fn rounded_seconds(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}

fn path_from(folder: &Path, path: &Path) -> toml::Value {
    let full = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let path = full(path);
    toml::Value::from(&*path.strip_prefix(full(folder)).unwrap_or(&path).to_string_lossy())
}

fn write_settings(text: &mut String, folder: &Path, changes: impl IntoIterator<Item = Change>) {
    for change in changes {
        let (name, value) = (change.setting().name(), change.to_string());
        let names = ValueKind::Motions.choices();
        let Change::Motion(_) = change else {
            write_entry(text, name, &value);
            continue;
        };
        let item = |item: &str| {
            if names.contains(&item) { item.into() } else { path_from(folder, Path::new(item)) }
        };
        let _ = match &Vec::from_iter(value.lines().map(item))[..] {
            [only] => writeln!(text, "{name} = {only}"),
            items => writeln!(text, "{name} = {}", toml::Value::from(items.to_vec())),
        };
    }
}

fn write_entry(text: &mut String, name: &str, value: &str) {
    // TOML's integers end at 2^63, so a larger seed goes in quotes.
    let is_number =
        value.parse::<i64>().is_ok() || value.contains('.') && value.parse::<f64>().is_ok();
    let is_bare = is_number || value.parse::<bool>().is_ok();
    let _ = if is_bare {
        writeln!(text, "{name} = {value}")
    } else {
        writeln!(text, "{name} = {}", toml::Value::from(value))
    };
}

/// The top of the file, or one `[[change]]`.
struct Section<'a> {
    text: &'a str,
    files: &'a dyn Files,
    replaced: &'a [&'a str],
    table: &'a DeTable<'a>,
}

impl Section<'_> {
    fn fault<T>(&self, at: &Spanned<T>, cause: impl Into<String>) -> LineError {
        LineError::at_byte(self.text, at.span().start, cause)
    }

    /// Hands `parse` the value as a flag would spell it, so that files and flags take the same.
    fn read<T, E: ToString>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, LineError> {
        let Some(value) = self.table.get(name).filter(|_| !self.replaced.contains(&name)) else {
            return Ok(None);
        };
        let is_in_lines = name == "pane" || name == Setting::Motion.name();
        let parsed = as_flag_text(value.get_ref(), if is_in_lines { "\n" } else { "," })
            .and_then(|text| parse(&text).map_err(|error| error.to_string()));
        parsed.map(Some).map_err(|cause| self.fault(value, format!("{name}: {cause}")))
    }

    fn settings(&self, other_keys: &[&str]) -> Result<Vec<Change>, LineError> {
        let known = [other_keys, &Vec::from_iter(Setting::all().map(Setting::name))].concat();
        if let Some(key) = self.table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) {
            let cause = if RUN_KEYS.contains(&key.get_ref().as_ref()) {
                "cannot change during a run; move it above the first [[change]]".to_owned()
            } else {
                format!("is not a key here; choose from {}", known.join(", "))
            };
            return Err(self.fault(key, format!("{} {cause}", quoted(key.get_ref()))));
        }
        let read = |setting: Setting| {
            self.read(setting.name(), |text| setting.parse(text, self.files)).transpose()
        };
        Setting::all().filter_map(read).collect()
    }

    fn changes(&self) -> Result<Vec<(Duration, Change)>, LineError> {
        const FORM: &str = "write each change as `[[change]]`, with its time as `at = SECONDS`";
        let Some(list) = self.table.get("change") else { return Ok(Vec::new()) };
        let mut changes = Vec::new();
        for entry in list.get_ref().as_array().ok_or_else(|| self.fault(list, FORM))?.iter() {
            let table = entry.get_ref().as_table().ok_or_else(|| self.fault(entry, FORM))?;
            let section = Section { table, ..*self };
            let settings = section.settings(&["at"])?;
            let at = section
                .read("at", |text| Limit::SECONDS.parse(text))?
                .ok_or_else(|| self.fault(entry, FORM))?;
            changes
                .extend(settings.into_iter().map(|setting| (Duration::from_secs_f64(at), setting)));
        }
        changes.sort_by_key(|change| change.0);
        Ok(changes)
    }
}

fn as_flag_text(value: &DeValue, separator: &str) -> Result<String, String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())
            .map(|whole| whole.to_string())
            .map_err(|error| error.to_string()),
        DeValue::Float(number) => Ok(number.as_str().to_owned()),
        DeValue::Boolean(is_on) => Ok(is_on.to_string()),
        DeValue::Array(items) => {
            let items: Result<Vec<_>, _> =
                items.iter().map(|item| as_flag_text(item.get_ref(), separator)).collect();
            Ok(items?.join(separator))
        }
        DeValue::Datetime(_) | DeValue::Table(_) => {
            Err(format!("a {} makes no sense here", value.type_str()))
        }
    }
}
