//! Tables as spreadsheets, shells and game engines save them.
//!
//! `find.rs` finds where a table starts, its separator and its header. This file finds its columns
//! and walks its rows. `number.rs`, `time.rs` and `vector.rs` read cells, and `aligned.rs` turns a
//! table that a shell laid out with spaces into one with tabs.

mod aligned;
mod find;
mod number;
mod time;
mod vector;

use anyhow::{Result, anyhow};
use csv::StringRecord;

use super::error::LineError;
use super::quoting::{quoted, quoted_list};
use super::text::{check_decoded, words};

use vector::is_unclosed;

pub use aligned::aligned_to_tabs;
pub use number::{Numbers, leading_number, strip_ms};
pub use time::{TIME_NAMES, TimeReader, TimeUnit, check_length, parse_time_of_day, past_midnight};
pub use vector::components;

/// What may follow a column's name, besides a unit of time, as in `X (m)`.
const OTHER_UNITS: [&str; 7] = ["", "m", "cm", "mm", "px", "units", "utc"];

/// So many rows are enough to show a file's decimal mark.
const MAX_SAMPLED_ROWS: usize = 10_000;
const TOO_WIDE: &str = "this row has more cells than the table has columns; with decimal commas, \
    separate the cells by semicolons, and give a vector one column";

pub struct Table<'a> {
    /// The whole file.
    pub text: &'a str,
    /// The byte at which the rows begin.
    pub body_start: usize,
    separator: u8,
    /// With no header, the columns are named by their numbers from 1, but times of day by `time`.
    pub names: Vec<String>,
    /// The byte at which the header begins, if there is one.
    pub header_start: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    /// The unit of time that its name ends in.
    pub unit: Option<TimeUnit>,
}

pub struct Row {
    /// A byte within the row, counted from the start of the file.
    byte: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Empty if the row is too short to have that column.
    pub fn cell(&self, column: Column) -> &str {
        self.cells.get(column.index).map_or("", String::as_str)
    }

    pub fn optional_cell(&self, column: Option<Column>) -> &str {
        column.map_or("", |column| self.cell(column))
    }
}

/// A name's letters and digits in lower case, so that `RTT (ms)` and `rtt_ms` are equal.
pub fn normalize(name: &str) -> String {
    words(name).concat()
}

fn is_unit(word: &str) -> bool {
    TimeUnit::from_word(word).is_some() || OTHER_UNITS.contains(&word)
}

impl Table<'_> {
    pub fn column(&self, index: usize) -> Column {
        let unit = words(&self.names[index]).last().and_then(|word| TimeUnit::from_word(word));
        Column { index, unit }
    }

    pub fn name(&self, column: Column) -> &str {
        &self.names[column.index]
    }

    /// The columns that have these names, in their order. Any spelling and unit will do, so `rtt`
    /// finds `RTT (us)`.
    pub fn columns_named(&self, names: &[&str]) -> impl Iterator<Item = Column> + use<> {
        let own_names: Vec<String> = self.names.iter().map(|name| normalize(name)).collect();
        let mut columns = Vec::new();
        for wanted in names.iter().map(|name| normalize(name)) {
            for (index, name) in own_names.iter().enumerate() {
                let Some(suffix) = name.strip_prefix(&wanted) else { continue };
                if is_unit(suffix) {
                    columns.push(Column { index, unit: TimeUnit::from_word(suffix) });
                }
            }
        }
        columns.into_iter()
    }

    pub fn find_column(&self, names: &[&str]) -> Option<Column> {
        self.columns_named(names).next()
    }

    /// The column that the user has asked for, by its name or by its number from 1.
    pub fn choose(&self, wanted: &str) -> Result<Column, LineError> {
        let by_name = self.names.iter().position(|name| normalize(name) == normalize(wanted));
        let by_number = (1..=self.names.len()).position(|number| wanted.parse() == Ok(number));
        let index = by_name.or(by_number).ok_or_else(|| {
            let names = quoted_list(&self.names);
            self.header_error(anyhow!(
                "there is no column {}; the columns are {names}",
                quoted(wanted)
            ))
        })?;
        Ok(self.column(index))
    }

    /// How to read the numbers in these columns. Each must have a name that can be relied on.
    pub fn numbers_in(&self, columns: &[Column]) -> Result<Numbers, LineError> {
        for &column in columns {
            let name = self.name(column);
            check_decoded(name).map_err(|error| self.header_error(error))?;
            if self.names.iter().filter(|other| other.eq_ignore_ascii_case(name)).count() > 1 {
                return Err(self.header_error(anyhow!(
                    "two columns are both named {}; rename one",
                    quoted(name)
                )));
            }
        }

        let mut numbers = Numbers { has_semicolons: self.separator == b';', ..Numbers::default() };
        for row in self.rows().take(MAX_SAMPLED_ROWS) {
            for &column in columns {
                numbers.learn(strip_ms(row.cell(column)));
            }
        }
        Ok(numbers)
    }

    /// Names the header's other columns, since one of them may change what the rows mean.
    pub fn note_unread(&self, read: &[Column]) -> Option<String> {
        self.header_start?;
        let mut unread = self.names.clone();
        unread.retain(|name| !name.is_empty() && read.iter().all(|&own| self.name(own) != name));
        if unread.is_empty() {
            return None;
        }
        Some(format!("These columns are not read: {}.", quoted_list(&unread)))
    }

    /// An error on the header's line, or else on the first row's.
    pub fn header_error(&self, cause: anyhow::Error) -> LineError {
        LineError::at_byte(self.text, self.header_start.unwrap_or(self.body_start), cause)
    }

    /// Empty rows and repeats of the header are skipped.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let body = &self.text[self.body_start..];
        let rows = records(body, self.separator).map(|record| {
            // The csv crate counts the empty lines above a record as part of it.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let from_row = body.get(start..).unwrap_or("").trim_start_matches('\n');
            let cells = cells_of(&record, self.separator, self.names.len());
            Row { byte: self.text.len() - from_row.len(), cells }
        });
        rows.filter(|row| {
            // In a table of one column, spreadsheets write an empty cell as `""`. That is data.
            let is_empty_cell = self.names.len() == 1 && self.text[row.byte..].starts_with('"');
            let is_header_again = self.header_start.is_some() && row.cells == self.names;
            (filled_width(&row.cells) > 0 || is_empty_cell) && !is_header_again
        })
    }

    /// Calls `read_row` for each row, and gives any error its line.
    pub fn read_rows(&self, mut read_row: impl FnMut(&Row) -> Result<()>) -> Result<(), LineError> {
        for row in self.rows() {
            let is_too_wide = filled_width(&row.cells) > self.names.len();
            let outcome = if is_too_wide { Err(anyhow!(TOO_WIDE)) } else { read_row(&row) };
            outcome.map_err(|cause| LineError::at_byte(self.text, row.byte, cause))?;
        }
        Ok(())
    }
}

/// Text in memory is valid UTF-8 and its rows may have any length, so no record fails.
fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// Spaces in a row are one separator. In a record of more than `width` cells, a vector was printed
/// with no quotes and split at its commas, so it is joined again.
fn cells_of(record: &StringRecord, separator: u8, width: usize) -> Vec<String> {
    let mut cells: Vec<String> = Vec::with_capacity(record.len());
    for cell in record {
        match cells.last_mut() {
            _ if separator == b' ' && cell.is_empty() => {}
            Some(open) if record.len() > width && is_unclosed(open) => {
                open.push(separator.into());
                open.push_str(cell.trim_end());
            }
            _ => cells.push(cell.trim().to_owned()),
        }
    }
    cells
}

/// How many cells there are, up to the last that is not empty.
fn filled_width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}
