//! The two kinds of table that need no header: milliseconds alone, or after a time of day.

use super::columns::Columns;
use super::probes::is_loss_word;
use crate::logs::error::LineError;
use crate::logs::latency::error::LatencyError;
use crate::logs::table::{
    Column, MAX_TITLE_LINES, MILLISECOND, Table, TableError, find_time_of_day, is_number,
    normalize, starts_with_digit, strip_ms,
};
use crate::logs::text::has_undecodable;

const FIRST_COLUMN: Column = Column { index: 0, unit_ms: MILLISECOND };
const SECOND_COLUMN: Column = Column { index: 1, unit_ms: MILLISECOND };
/// The comma comes after the surer two, because it may be a decimal mark: `10:02;29,5`.
const DELIMITERS: [char; 4] = [';', '\t', ',', ' '];
/// A column under one of these names holds seconds since the start, and not round trips.
const CLOCK_NAMES: [&str; 4] = ["times", "timestamp", "elapsed", "seconds"];

pub fn find_headerless_table(text: &str) -> Result<(Table<'_>, Columns), LineError<LatencyError>> {
    let alone = Columns { round_trip: FIRST_COLUMN, time: None, host: None, status: None };
    if let Some(table) = find_clock_and_round_trip(text) {
        let columns = Columns { time: Some(FIRST_COLUMN), round_trip: SECOND_COLUMN, ..alone };
        return Ok((table, columns));
    }

    let body_start = find_bare_column(text).ok_or_else(|| unknown_format_error(text))?;
    let table = Table::one_column(text, body_start);
    if let Some(line) = find_ambiguous_comma(table.body()) {
        let cause = LatencyError::AmbiguousComma { line: line.to_owned() };
        return Err(LineError::at_byte(text, body_start, cause));
    }
    Ok((table, alone))
}

/// Rows such as `10:00:01;31`. A time of day cannot be a round trip, so the order is plain.
fn find_clock_and_round_trip(text: &str) -> Option<Table<'_>> {
    let lines = text.split_inclusive('\n').take(MAX_TITLE_LINES);
    let title_lines = lines.take_while(|line| !starts_with_digit(line));
    let body_start = title_lines.map(str::len).sum();
    let first_row = text[body_start..].lines().next()?;

    let delimiter = DELIMITERS.into_iter().find(|&delimiter| first_row.contains(delimiter))?;
    let (clock, round_trip) = first_row.split_once(delimiter)?;
    let round_trip = strip_ms(round_trip.trim().trim_matches(['"', delimiter]));

    let has_clock = find_time_of_day(clock.trim_matches('"')).is_some();
    let has_round_trip = is_number(round_trip) || is_loss_word(round_trip);
    if !has_clock || !has_round_trip {
        return None;
    }
    Some(Table::two_columns(text, body_start, delimiter as u8))
}

/// The byte at which a column of lines such as `31.5` and `lost` starts, below any title.
fn find_bare_column(text: &str) -> Option<usize> {
    let mut line_start = 0;
    // Losses just above the first number belong to the column, and not to the title.
    let mut losses_start = None;
    for line in text.split_inclusive('\n').take(MAX_TITLE_LINES) {
        let cell = strip_ms(line.trim().trim_matches('"')).trim_start_matches('<');
        if is_number(cell) {
            return Some(losses_start.unwrap_or(line_start));
        }
        if CLOCK_NAMES.contains(&normalize(cell).as_str()) || is_unreadable_row(cell) {
            return None;
        }

        if !is_loss_word(cell) {
            losses_start = None;
        } else if !line.trim().is_empty() {
            losses_start.get_or_insert(line_start);
        }
        line_start += line.len();
    }
    None
}

/// Whether a line that is not one number is data all the same, and must not be skipped as a title:
/// `0.05,29` has two columns, and `1�234` has lost the space in its thousands.
fn is_unreadable_row(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
        && !line.contains(char::is_alphabetic)
        && (line.contains([',', ';', '\t']) || has_undecodable(line))
}

/// The first row, if every row has a comma and the numbers before the commas rise.
///
/// `1,31` and then `2,29` may have decimal commas, or a count beside each round trip.
fn find_ambiguous_comma(body: &str) -> Option<&str> {
    let mut rows = body.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let first_row = *rows.peek()?;

    let mut previous_count = None;
    for row in rows {
        let (before_comma, _) = row.split_once(',')?;
        let count: u64 = before_comma.parse().ok()?;
        if previous_count.is_some_and(|previous| count <= previous) {
            return None;
        }
        previous_count = Some(count);
    }
    Some(first_row)
}

/// Blames the first line that looks like a row, or else the first that is not blank.
fn unknown_format_error(text: &str) -> LineError<LatencyError> {
    let numbered_lines = || text.lines().zip(1..).take(MAX_TITLE_LINES);
    let first_row = numbered_lines().find(|(line, _)| starts_with_digit(line));
    let first_text = numbered_lines().find(|(line, _)| !line.trim().is_empty());
    match first_row.or(first_text) {
        Some((line, line_number)) => {
            LineError::new(line_number, LatencyError::UnknownFormat { line: line.to_owned() })
        }
        None => LineError::new(1, TableError::EmptyFile),
    }
}
