//! The settings that set one pane apart from the others, as text such as `sync_hz=5,link=4g`.
//!
//! The text is a row of CSV. A list or a title may go on in the next cells, as in
//! `lanes=lerp,predict,sync_hz=5`, and a cell in double quotes may hold anything.

use anyhow::{Context, Result, bail, ensure};

use crate::lab::settings::{Change, Setting, ValueKind};
use crate::logs::{Files, quoted};

const MAX_PANES: usize = 6;

/// Reads one text for each pane. It is no error to have none.
pub fn parse_panes(texts: &[impl AsRef<str>], files: &Files) -> Result<Vec<Vec<Change>>> {
    let mut panes = Vec::new();
    for text in texts.iter().map(AsRef::as_ref) {
        panes.push(parse_pane(text, files).with_context(|| format!("in {}", quoted(text)))?);
    }
    let count = panes.len();
    ensure!(count != 1 && count <= MAX_PANES, "there must be 2 to {MAX_PANES} panes, not {count}");
    Ok(panes)
}

fn parse_pane(text: &str, files: &Files) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for (name, value) in named_values(text)? {
        changes.push(Setting::named(&name)?.parse(value.trim(), files)?);
    }
    ensure!(!changes.is_empty(), "a pane needs a setting, such as sync_hz=5");
    // A preset and a named link give way to the rest, wherever they stand.
    changes.sort_by_key(Change::setting);
    Ok(changes)
}

/// Each name with its value. A name that is no setting's may have a list, as a player's keys do.
pub fn named_values(text: &str) -> Result<Vec<(String, String)>> {
    let kind_of = |name: &str| Setting::named(name).map_or(ValueKind::Text, |it| it.spec().kind);
    let mut values: Vec<(String, String)> = Vec::new();
    for cell in cells(text) {
        if let Some((name, value)) = cell.split_once('=') {
            values.push((name.to_owned(), value.to_owned()));
            continue;
        }
        match values.last_mut().map(|(name, value)| (kind_of(name), value)) {
            Some((ValueKind::Modes | ValueKind::Text, value)) => *value += &format!(",{cell}"),
            Some((ValueKind::Motions, value)) => *value += &format!("\n{}", cell.trim()),
            _ => bail!("{} is not NAME=VALUE, such as sync_hz=5", quoted(&cell)),
        }
    }
    Ok(values)
}

fn cells(text: &str) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    // A line break may be part of a caption, so it ends nothing.
    builder.has_headers(false).flexible(true).terminator(csv::Terminator::Any(0));

    let mut cells = Vec::new();
    for record in builder.from_reader(text.as_bytes()).records().flatten() {
        cells.extend(record.iter().map(str::to_owned));
    }
    cells
}

/// `format_value` gives a change's value as its flag takes it.
pub fn format_pane(pane: &[Change], format_value: impl Fn(&Change) -> String) -> String {
    let format_cell = |change: &Change| {
        let cell = format!("{}={}", change.setting(), format_value(change));
        let needs_quotes = !matches!(change, Change::Lanes(_)) && cell.contains([',', '\0']);
        if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
    };
    let cells: Vec<String> = pane.iter().map(format_cell).collect();
    cells.join(",")
}
