//! Finding a table in a text, with any delimiter and under any title, and walking its rows.

use csv::StringRecord;

use super::error::TableError;
use super::header::{Column, Header, MILLISECOND, normalize};
use super::number::{DecimalMarks, is_number, starts_with_digit, strip_ms};
use super::vector::with_vectors_rejoined;
use crate::logs::error::LineError;
use crate::logs::text::has_undecodable;

/// How far down a text its table may start.
pub const MAX_TITLE_LINES: usize = 100;
/// In the order in which they are tried.
const DELIMITERS: [u8; 5] = *b",;\t| ";
/// Stands in for a delimiter in a file of one column, where a comma is a decimal mark.
const NO_DELIMITER: u8 = 0;
/// What a row of units may say under any column but the time.
const UNITS: [&str; 7] = ["", "ms", "m", "cm", "mm", "px", "units"];

pub struct Table<'a> {
    /// The whole file.
    text: &'a str,
    /// The byte at which the rows begin.
    pub body_start: usize,
    delimiter: u8,
    pub header: Header,
    /// Whether the names stand in the file.
    pub has_header: bool,
}

pub struct Row<'a>(&'a StringRecord);

impl Row<'_> {
    /// The first line after the header is 1.
    pub fn line_in_body(&self) -> usize {
        self.0.position().map_or(1, |position| position.line() as usize)
    }

    /// Empty if the row is too short to have that column.
    pub fn cell(&self, column: Column) -> &str {
        self.0.get(column.index).unwrap_or("").trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(str::trim)
    }
}

impl<'a> Table<'a> {
    /// The table whose header has the columns that `find_columns` looks for, and those columns.
    ///
    /// A title may pass for a header, so the last such line before the numbers is taken.
    pub fn find<Columns, Cause>(
        text: &'a str,
        find_columns: impl Fn(&Header) -> Result<Option<Columns>, Cause>,
    ) -> Result<Option<(Self, Columns)>, LineError<Cause>> {
        let has_time = |header: &Header| !matches!(header.find_time(), Ok(None));
        Self::search(text, has_time, find_columns)
    }

    /// Like `find`, where a time is among the columns that `find_columns` insists on.
    pub fn find_timed<Columns, Cause>(
        text: &'a str,
        find_columns: impl Fn(&Header) -> Result<Option<Columns>, Cause>,
    ) -> Result<Option<(Self, Columns)>, LineError<Cause>> {
        Self::search(text, |_| true, find_columns)
    }

    /// Any table that has several names above some digits, whatever the names are.
    pub fn find_unknown(text: &'a str) -> Option<Self> {
        let accept_any_names = |header: &Header| -> Result<Option<()>, TableError> {
            let has_numbers = header.names.iter().any(|name| is_number(name));
            if header.names.len() > 1 && !has_numbers { Ok(Some(())) } else { Ok(None) }
        };
        let Ok(Some((table, ()))) = Self::find(text, accept_any_names) else { return None };

        let has_digits = table.body().contains(|c: char| c.is_ascii_digit());
        if has_digits { Some(table) } else { None }
    }

    fn search<Columns, Cause>(
        text: &'a str,
        has_time: fn(&Header) -> bool,
        find_columns: impl Fn(&Header) -> Result<Option<Columns>, Cause>,
    ) -> Result<Option<(Self, Columns)>, LineError<Cause>> {
        let mut found = None;
        let mut body_start = 0;
        for (line, line_number) in text.split_inclusive('\n').zip(1..).take(MAX_TITLE_LINES) {
            body_start += line.len();
            let header_line = parse_header_line(line, has_time, &find_columns)
                .map_err(|cause| LineError::new(line_number, cause))?;

            if let Some(HeaderLine { delimiter, header, columns }) = header_line {
                found =
                    Some((Self { text, body_start, delimiter, header, has_header: true }, columns));
            } else if found.is_some() && starts_with_digit(line) {
                break;
            }
        }
        Ok(found)
    }

    /// A table of one column, with no header.
    pub fn one_column(text: &'a str, body_start: usize) -> Self {
        let header = Header { names: vec![String::new()] };
        Self { text, body_start, delimiter: NO_DELIMITER, header, has_header: false }
    }

    /// A table with no header. Its columns are named by their numbers, from 1.
    pub fn numbered(text: &'a str, body_start: usize, delimiter: u8, column_count: usize) -> Self {
        let header =
            Header { names: (1..=column_count).map(|number| number.to_string()).collect() };
        Self { text, body_start, delimiter, header, has_header: false }
    }

    /// The text above the rows: any title, and the header.
    pub fn head(&self) -> &'a str {
        &self.text[..self.body_start]
    }

    /// It is also the number of the header's line.
    pub fn head_line_count(&self) -> usize {
        self.head().lines().count()
    }

    /// The text of the rows.
    pub fn body(&self) -> &'a str {
        &self.text[self.body_start..]
    }

    pub fn column_name(&self, column: Column) -> &str {
        &self.header.names[column.index]
    }

    /// The decimal marks that these columns use.
    pub fn decimal_marks(&self, columns: &[Column]) -> Result<DecimalMarks, LineError<TableError>> {
        let mut marks = DecimalMarks::new(self.delimiter);
        self.for_each_row::<TableError>(|row| {
            for &column in columns {
                marks.learn(strip_ms(row.cell(column)));
            }
            Ok(())
        })?;
        Ok(marks)
    }

    /// Calls `read_row` for each row of data, and gives any error its line.
    ///
    /// Empty rows, comments, a row of units and repeats of the header are skipped.
    pub fn for_each_row<Cause: From<TableError>>(
        &self,
        mut read_row: impl FnMut(Row) -> Result<(), Cause>,
    ) -> Result<(), LineError<Cause>> {
        let mut reader = csv_reader(self.body(), self.delimiter);
        let mut record = StringRecord::new();
        let mut is_first_row = true;
        loop {
            let record_start = reader.position().byte() as usize;
            let error_here = |cause: Cause| self.error_in_record(record_start, cause);
            match reader.read_record(&mut record) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(error) => return Err(error_here(TableError::Csv(error).into())),
            }

            if self.is_filler(&record) {
                continue;
            }
            let is_units = is_first_row && self.is_row_of_units(&record);
            is_first_row = false;
            if is_units {
                continue;
            }

            if record.len() > self.header.names.len() {
                record = with_vectors_rejoined(&record, self.delimiter);
            }
            self.check_width(&record).map_err(|cause| error_here(cause.into()))?;
            read_row(Row(&record)).map_err(error_here)?;
        }
    }

    /// The csv crate counts the blank lines above a record as part of it, and a user does not.
    fn error_in_record<Cause>(&self, record_start: usize, cause: Cause) -> LineError<Cause> {
        let from_record = self.body().bytes().skip(record_start);
        let blank_lines = from_record.take_while(|&byte| byte == b'\n').count();
        LineError::at_byte(self.text, self.body_start + record_start + blank_lines, cause)
    }

    /// Whether a record is empty, a comment, or the header again.
    fn is_filler(&self, record: &StringRecord) -> bool {
        let names = &self.header.names;
        let contents = record.as_slice();

        // In a table of one column, spreadsheets write an empty cell as `""`. That is data.
        if names.len() == 1 && record.len() == 1 && contents.is_empty() {
            return false;
        }

        // A comment needs its space, because `#DIV/0!` is a spreadsheet's error.
        let is_comment = contents.starts_with("# ") || contents.starts_with("```");
        let is_header_again = self.has_header
            && record.iter().zip(names).all(|(cell, name)| cell.trim().eq_ignore_ascii_case(name));
        is_comment || is_header_again || record.iter().all(is_blank)
    }

    /// Whether a record is such as `s,ms`. The time's unit must be the one that its column has.
    fn is_row_of_units(&self, record: &StringRecord) -> bool {
        let time_column = self.header.find_time().unwrap_or(None);
        let is_unit = |(index, cell): (usize, &str)| {
            let unit = normalize(cell);
            match time_column {
                Some(time) if time.index == index && time.unit_ms == MILLISECOND => unit == "ms",
                Some(time) if time.index == index => unit == "s",
                _ => UNITS.contains(&unit.as_str()),
            }
        };
        record.as_slice().contains(char::is_alphabetic) && record.iter().enumerate().all(is_unit)
    }

    fn check_width(&self, record: &StringRecord) -> Result<(), TableError> {
        let in_header = self.header.names.len();
        let mut extra_cells = record.iter().skip(in_header);
        if extra_cells.all(is_blank) {
            Ok(())
        } else {
            Err(TableError::TooManyCells { in_row: record.len(), in_header })
        }
    }
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

struct HeaderLine<Columns> {
    delimiter: u8,
    header: Header,
    columns: Columns,
}

/// Splits a line by each delimiter in turn, until `find_columns` finds its columns.
///
/// A delimiter that also gives a column of times is preferred.
fn parse_header_line<Columns, Cause>(
    line: &str,
    has_time: fn(&Header) -> bool,
    find_columns: impl Fn(&Header) -> Result<Option<Columns>, Cause>,
) -> Result<Option<HeaderLine<Columns>>, Cause> {
    // Rows of numbers are skipped without the cost of splitting them.
    let has_letters = line.contains(char::is_alphabetic) || has_undecodable(line);
    if !has_letters {
        return Ok(None);
    }

    let mut first_without_time = None;
    let delimiters = DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter));
    for delimiter in delimiters.chain([NO_DELIMITER]) {
        let Some(Ok(record)) = csv_reader(line, delimiter).records().next() else { continue };
        let header = Header::new(&record);
        let Some(columns) = find_columns(&header)? else { continue };

        let header_line = HeaderLine { delimiter, header, columns };
        if has_time(&header_line.header) {
            return Ok(Some(header_line));
        }
        // Spaces also separate the words of a title, so they count only with a column of times.
        if first_without_time.is_none() && delimiter != b' ' {
            first_without_time = Some(header_line);
        }
    }
    Ok(first_without_time)
}
