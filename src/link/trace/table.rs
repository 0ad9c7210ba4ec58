//! CSV as spreadsheets save it, and bare columns of milliseconds.

use std::time::Duration;

use csv::StringRecord;

use super::columns::{Column, Columns, names_a_time};
use super::number::{DecimalMarks, looks_numeric};
use super::ping_line::time_of_day;
use super::{Log, RoundTrip, Timing};
use crate::files::{Fault, quoted};

const DELIMITERS: [u8; 5] = *b",;\t| ";
/// Stands in for a delimiter in a file of one column, where a comma is a decimal mark.
const NO_DELIMITER: u8 = 0;
const MOST_TITLE_LINES: usize = 100;
const LOSS_WORDS: [&str; 14] = [
    "",
    "-",
    "*",
    "x",
    "lost",
    "loss",
    "timeout",
    "timed out",
    "request timed out.",
    "nan",
    "na",
    "n/a",
    "#n/a",
    "null",
];
const DAY_SECONDS: f64 = 86_400.0;
const LONGEST_LOG_SECONDS: f64 = 3650.0 * DAY_SECONDS;

/// Where the rows begin, and how to read them.
#[derive(Clone, Copy)]
struct Layout {
    first_byte: usize,
    delimiter: u8,
    columns: Columns,
}

pub fn read(text: &str) -> Result<Log, Fault> {
    let layout = find_layout(text)?;
    let Columns { round_trip, time, .. } = layout.columns;
    let mut marks = DecimalMarks::new(layout.delimiter);
    for_each_row(text, layout, |row| {
        marks.learn(without_unit(cell(row, round_trip)));
        time.into_iter().for_each(|time| marks.learn(cell(row, time)));
        Ok(())
    })?;

    let mut log = Log::default();
    let mut times = Times::default();
    for_each_row(text, layout, |row| {
        if let Some(column) = time {
            times.push(cell(row, column), column, marks)?;
        }
        log.rows.push(read_round_trip(cell(row, round_trip), round_trip, marks)?);
        Ok(())
    })?;

    if time.is_some() {
        log.timing = Timing::Listed(times.since_first);
    } else if layout.columns.count == 1 && text[layout.first_byte..].trim().contains("\n\n") {
        log.notes.push(
            "Empty lines were skipped. Write `lost` on a line to count a lost probe.".to_owned(),
        );
    }
    Ok(log)
}

fn cell(row: &StringRecord, column: Column) -> &str {
    row.get(column.index).unwrap_or("").trim()
}

fn without_unit(cell: &str) -> &str {
    cell.strip_suffix("ms").unwrap_or(cell).trim_end()
}

fn is_loss(cell: &str) -> bool {
    LOSS_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

fn read_round_trip(
    cell: &str,
    column: Column,
    marks: DecimalMarks,
) -> Result<Option<RoundTrip>, String> {
    if is_loss(cell) {
        return Ok(None);
    }
    let value = match without_unit(cell).strip_prefix('<') {
        Some(bound) => marks.parse(bound.trim_start())? / 2.0,
        None => marks.parse(without_unit(cell))?,
    };
    let unit_ms = if cell.ends_with("ms") { 1.0 } else { column.unit_ms };
    RoundTrip::from_ms(value * unit_ms)
        .map(Some)
        .map_err(|cause| format!("{cause}; leave the cell empty for a lost probe"))
}

#[derive(Default)]
struct Times {
    first_seconds: Option<f64>,
    midnights: f64,
    since_first: Vec<Duration>,
}

impl Times {
    fn push(&mut self, cell: &str, column: Column, marks: DecimalMarks) -> Result<(), String> {
        let clock = cell.split([' ', 'T']).find_map(time_of_day);
        let seconds = match clock {
            _ if cell.is_empty() => return Err("this row has no time".to_owned()),
            Some(seconds) => seconds,
            None => {
                marks.parse(cell.strip_suffix('s').unwrap_or(cell).trim_end())? * column.unit_ms
                    / 1000.0
            }
        };
        let last = self.since_first.last().map_or(0.0, Duration::as_secs_f64);
        let mut elapsed =
            seconds + self.midnights * DAY_SECONDS - *self.first_seconds.get_or_insert(seconds);
        if clock.is_some() && elapsed < last - DAY_SECONDS / 2.0 {
            self.midnights += 1.0;
            elapsed += DAY_SECONDS;
        }
        if !(-LONGEST_LOG_SECONDS..LONGEST_LOG_SECONDS).contains(&elapsed) {
            return Err(format!("the time {} is years away from the first row's", quoted(cell)));
        }
        let time = Duration::from_micros((elapsed * 1e6).round() as u64);
        if elapsed < 0.0 || self.since_first.last().is_some_and(|&last| time < last) {
            return Err(format!(
                "the time {} is earlier than the row above; sort the rows by time",
                quoted(cell)
            ));
        }
        self.since_first.push(time);
        Ok(())
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

fn for_each_row(
    text: &str,
    layout: Layout,
    mut visit: impl FnMut(&StringRecord) -> Result<(), String>,
) -> Result<(), Fault> {
    let body = &text[layout.first_byte..];
    let mut reader = reader(body, layout.delimiter);
    let mut row = StringRecord::new();
    loop {
        let start = reader.position().byte() as usize;
        let fault = |cause: String| {
            let blank_lines = body.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
            Fault::at_byte(text, layout.first_byte + start + blank_lines, cause)
        };
        if !reader.read_record(&mut row).map_err(|error| fault(error.to_string()))? {
            return Ok(());
        }
        let is_filled = |cell: &str| !cell.trim().is_empty();
        // Spreadsheets write a lone empty cell as `""`.
        let is_lone_loss = layout.columns.count == 1 && row.as_slice().is_empty() && row.len() == 1;
        let own_cell = cell(&row, layout.columns.round_trip);
        let is_header_again = own_cell.starts_with(char::is_alphabetic)
            && Columns::of_header(&row).is_ok_and(|found| found.is_some());
        // `#DIV/0!` is no comment, but a spreadsheet's error.
        let is_comment = row.as_slice().starts_with("# ");
        let is_units = own_cell.trim_matches(['(', ')', '[', ']']) == "ms"
            && layout.columns.round_trip.unit_ms == 1.0
            && layout.columns.time.is_none_or(|time| {
                cell(&row, time).trim_matches(['(', ')', '[', ']']) == "s" && time.unit_ms == 1000.0
            });
        if !row.iter().any(is_filled) && !is_lone_loss || is_header_again || is_comment || is_units
        {
            continue;
        }
        if row.iter().skip(layout.columns.count).any(is_filled) {
            let (found, named) = (row.len(), layout.columns.count);
            return Err(fault(format!(
                "this row has {found} cells and the header {named}; with decimal commas, separate the cells by semicolons"
            )));
        }
        visit(&row).map_err(fault)?;
    }
}

/// The header is the last line that names a round trip before the numbers begin.
fn find_layout(text: &str) -> Result<Layout, Fault> {
    let mut header: Option<Layout> = None;
    let mut first_number = None;
    let mut start = 0;
    for (line, number) in text.split_inclusive('\n').zip(1..).take(MOST_TITLE_LINES) {
        let end = start + line.len();
        if let Some(layout) = as_header(line, end).map_err(|cause| Fault::new(number, cause))? {
            header = Some(layout);
        } else if line.trim_start_matches([' ', '"']).starts_with(|c: char| c.is_ascii_digit()) {
            if header.is_some() {
                break;
            }
            first_number = first_number.or(Some((number, line)));
        }
        start = end;
    }
    if let Some(layout) = header.filter(|layout| layout.columns.count > 1) {
        return Ok(layout);
    }
    let columns = header.map_or(Columns::BARE, |layout| layout.columns);
    let first_byte = header.map(|layout| layout.first_byte).or_else(|| start_of_bare_column(text));
    let Some(first_byte) = first_byte else {
        let first_line = text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty());
        return Err(match first_number.or(first_line.map(|(line, number)| (number, line))) {
            None => Fault::new(1, "the file is empty"),
            Some((number, line)) => Fault::new(
                number,
                format!(
                    "{} is not ping output or a number of milliseconds, and no header such as `time_s,rtt_ms` names the columns",
                    quoted(line)
                ),
            ),
        });
    };
    if header.is_none() {
        refuse_two_columns(text, first_byte)?;
    }
    Ok(Layout { first_byte, delimiter: NO_DELIMITER, columns })
}

fn as_header(line: &str, first_byte: usize) -> Result<Option<Layout>, String> {
    // Data rows are passed over without the cost of splitting them.
    if !line.contains(char::is_alphabetic) {
        return Ok(None);
    }
    let mut found = None;
    for delimiter in DELIMITERS
        .into_iter()
        .filter(|&delimiter| line.as_bytes().contains(&delimiter))
        .chain([NO_DELIMITER])
    {
        let Some(Ok(row)) = reader(line, delimiter).records().next() else { continue };
        let Some(columns) = Columns::of_header(&row)? else { continue };
        let layout = Layout { first_byte, delimiter, columns };
        if columns.time.is_some() {
            return Ok(Some(layout));
        }
        // Spaces also separate the words of a title.
        found = found.or(Some(layout).filter(|_| delimiter != b' '));
    }
    Ok(found)
}

/// Skips any title. `None` if the first line that starts with a digit is not one number.
fn start_of_bare_column(text: &str) -> Option<usize> {
    let mut start = 0;
    let mut first_loss = None;
    for line in text.split_inclusive('\n').take(MOST_TITLE_LINES) {
        let cell = without_unit(line.trim().trim_matches('"')).trim_start_matches('<');
        if looks_numeric(cell) {
            return first_loss.or(Some(start));
        } else if names_a_time(cell) {
            return None;
        } else if !line.trim().is_empty() {
            first_loss = if is_loss(cell) { first_loss.or(Some(start)) } else { None };
            if cell.starts_with(|c: char| c.is_ascii_digit())
                && !cell.contains(char::is_alphabetic)
                && cell.contains([',', ';', '\t'])
            {
                return None;
            }
        }
        start += line.len();
    }
    None
}

/// `1,31` then `2,29` may be decimal commas, or a count beside a round trip.
fn refuse_two_columns(text: &str, first_byte: usize) -> Result<(), Fault> {
    let lines = || text[first_byte..].lines().map(str::trim).filter(|line| !line.is_empty());
    let left_part = |line: &str| line.split_once(',')?.0.parse::<u64>().ok();
    let rises = lines().map(left_part).is_sorted_by(|a, b| a < b)
        && lines().all(|line| left_part(line).is_some());
    match lines().next().filter(|_| rises) {
        Some(line) => Err(Fault::at_byte(
            text,
            first_byte,
            format!(
                "{} is ambiguous: it could be two columns or one number with a decimal comma; add the header `time_s,rtt_ms` or `rtt_ms`",
                quoted(line)
            ),
        )),
        None => Ok(()),
    }
}
