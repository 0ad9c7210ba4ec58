//! Finding a table in a text: where its rows begin, its separator and its header.
//!
//! The header stands above a row, or above a row of units and a row. Of such lines, it is the one
//! that names the most of the columns that the reader knows.
//!
//! Where no line names any, the rows begin at the first line that has the shape of a usual row.
//! The line above is then the header if it has a name for each cell.

use super::number::{is_number, leading_number, strip_ms};
use super::time::{TimeUnit, parse_time_of_day};
use super::{Table, cells_of, filled_width, is_unit, normalize, records};
use crate::logs::error::LineError;
use crate::logs::failure::marks_loss;

/// How far down a text its table may start.
const MAX_TITLE_LINES: usize = 100;
/// The separator of a table of one column is a byte that no text has.
const NO_SEPARATOR: u8 = 0;
/// The surest first: a comma may be a decimal mark, and a space may part the words of a name.
const SEPARATORS: [u8; 6] = [b'\t', b';', b'|', b',', NO_SEPARATOR, b' '];

const NO_ROWS: &str = "the file is empty or has no rows of numbers; if it is a spreadsheet or an \
    archive, or is in another encoding, save it as CSV in UTF-8";

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// The byte of the file at which it begins.
    start: usize,
}

/// What the rows of one table have in common, and a title seldom has.
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    separator: u8,
    width: usize,
    starts_with_time_of_day: bool,
}

impl<'a> Table<'a> {
    pub fn find(text: &'a str, known_names: &[&str]) -> Result<Self, LineError> {
        let lines = first_lines(text);
        let table =
            Self::by_names(text, &lines, known_names).or_else(|| Self::by_shape(text, &lines));
        table.ok_or(LineError::new(1, NO_ROWS))
    }

    fn by_names(text: &'a str, lines: &[Line], known_names: &[&str]) -> Option<Self> {
        // A column's number is no name, and any row may hold it.
        let mut known_names = known_names.to_vec();
        known_names.retain(|name| !is_number(name));

        let mut best = None;
        let mut most_known = 0;
        for index in 0..lines.len() {
            for separator in SEPARATORS {
                let Some(table) = Self::headed(text, &lines[index..], separator) else { continue };
                let known = table.columns_named(&known_names).count();
                if known > most_known {
                    most_known = known;
                    best = Some(table);
                }
            }
        }
        best
    }

    fn by_shape(text: &'a str, lines: &[Line]) -> Option<Self> {
        let mut rows = lines.to_vec();
        rows.retain(|line| is_row(&line.cells(line.separator())));
        let usual = rows.get(rows.len() / 2)?.shape();
        rows.retain(|row| row.shape() == usual);
        let first = rows[0];

        // `1,31` is one number, unless it stands under two names or the numbers before the commas
        // count upward.
        let above = lines.iter().rfind(|line| line.start < first.start);
        let table_under_names = |separator| {
            let table = Self::under(text, *above?, first, separator)?;
            let cells = first.cells(separator);
            let names_each_cell = table.names.len() == cells.len()
                && filled_width(&table.names) >= filled_width(&cells);
            (names_each_cell && !is_row(&table.names)).then_some(table)
        };
        let is_numbered = usual.separator == NO_SEPARATOR && counts_upward(&rows);
        let separator = if is_numbered { b',' } else { usual.separator };
        table_under_names(b',').or_else(|| table_under_names(separator)).or_else(|| {
            let width = rows.iter().map(|row| filled_width(&row.cells(separator))).max()?;
            let first_name = if usual.starts_with_time_of_day { "time" } else { "1" };
            let mut names = vec![first_name.to_owned()];
            names.extend((2..=width).map(|number| number.to_string()));
            Some(Self { text, body_start: first.start, separator, names, header_start: None })
        })
    }

    /// The table whose header is the first of `lines`. A row of units may follow the header, and a
    /// unit of time then joins its column's name.
    fn headed(text: &'a str, lines: &[Line], separator: u8) -> Option<Self> {
        let &[header, second] = lines.first_chunk()?;
        let units = second.cells(separator);
        if is_row(&units) || !units.iter().all(|cell| is_unit(&normalize(cell))) {
            return Self::under(text, header, second, separator);
        }

        let mut table = Self::under(text, header, *lines.get(2)?, separator)?;
        for (index, word) in units.iter().enumerate().take(table.names.len()) {
            let unit = TimeUnit::from_word(&normalize(word));
            if unit.is_some() && unit != table.column(index).unit {
                table.names[index] += &format!(" {word}");
            }
        }
        Some(table)
    }

    /// The table that begins with these two lines, if the separator makes a row of the second.
    fn under(text: &'a str, header: Line, row: Line, separator: u8) -> Option<Self> {
        let names = header.cells(separator);
        let cells = row.cells(separator);
        let suits_row = match separator {
            NO_SEPARATOR => row.separator() == NO_SEPARATOR,
            // A name of two words would shift every column after it.
            b' ' => cells.len() > 1 && cells.len() == names.len(),
            _ => cells.len() > 1 && names.len() > 1,
        };
        if !suits_row || !is_row(&cells) {
            return None;
        }
        let header_start = Some(header.start);
        Some(Self { text, body_start: row.start, separator, names, header_start })
    }
}

/// The lines that are more than separators. A header may be written as a comment.
fn first_lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n').take(MAX_TITLE_LINES) {
        if line.trim().bytes().any(|byte| !SEPARATORS.contains(&byte)) {
            lines.push(Line { text: line.trim_start_matches("# ").trim_end_matches('\n'), start });
        }
        start += line.len();
    }
    lines
}

impl Line<'_> {
    fn cells(self, separator: u8) -> Vec<String> {
        let record = records(self.text, separator).next().unwrap_or_default();
        cells_of(&record, separator, usize::MAX)
    }

    /// Its separator, as far as the line alone shows.
    fn separator(self) -> u8 {
        let text = strip_ms(self.text.trim().trim_matches('"'));
        let has_only_decimal_commas = |word: &str| is_number(word) || !word.contains(',');
        let separates = |&separator: &u8| match separator {
            b',' => text.contains(", ") || !text.split(' ').all(has_only_decimal_commas),
            NO_SEPARATOR => marks_loss(text),
            _ => text.as_bytes().contains(&separator),
        };
        SEPARATORS.into_iter().find(separates).unwrap_or(NO_SEPARATOR)
    }

    fn shape(self) -> Shape {
        let separator = self.separator();
        let cells = self.cells(separator);
        let time_of_day = cells.first().and_then(|cell| parse_time_of_day(cell));
        Shape { separator, width: cells.len(), starts_with_time_of_day: time_of_day.is_some() }
    }
}

/// Whether any cell begins as a number does, or stands in for one.
fn is_row(cells: &[String]) -> bool {
    let is_value = |cell: &String| {
        let unsigned = cell.trim_start_matches(|c: char| c.is_ascii_punctuation());
        leading_number(unsigned).is_some() || marks_loss(cell)
    };
    cells.iter().any(is_value) || cells == [""]
}

/// Whether each row is a whole number and a comma, and those numbers rise.
fn counts_upward(rows: &[Line]) -> bool {
    let count = |row: &Line| row.text.split_once(',')?.0.parse::<u64>().ok();
    let counts: Option<Vec<u64>> = rows.iter().map(count).collect();
    counts.is_some_and(|counts| counts.is_sorted_by(|earlier, later| earlier < later))
}
