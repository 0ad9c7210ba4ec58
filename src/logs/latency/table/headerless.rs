//! The two kinds of table that need no header: milliseconds alone, or after a time of day.
//!
//! After a time of day there may be a round trip for each *hop* on the way. The last is the link's.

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
const ALONE: Columns = Columns { round_trip: FIRST_COLUMN, time: None, host: None, status: None };
/// The comma comes after the surer two, because it may be a decimal mark: `10:02;29,5`.
const DELIMITERS: [char; 4] = [';', '\t', ',', ' '];
/// A column under one of these names holds seconds since the start, and not round trips.
const CLOCK_NAMES: [&str; 4] = ["times", "timestamp", "elapsed", "seconds"];

pub fn find_headerless_table(text: &str) -> Result<(Table<'_>, Columns), LineError<LatencyError>> {
    if let Some(found) = find_timed_rows(text, None)? {
        return Ok(found);
    }

    let body_start = find_bare_column(text).ok_or_else(|| unknown_format_error(text))?;
    let table = Table::one_column(text, body_start);
    if let Some(line) = find_ambiguous_comma(table.body()) {
        let cause = LatencyError::AmbiguousComma { line: line.to_owned() };
        return Err(LineError::at_byte(text, body_start, cause));
    }
    Ok((table, ALONE))
}

/// Rows such as `10:00:01;31`. A time of day cannot be a round trip, so the order is plain.
///
/// `wanted` is the number of the round trips' column, from 1, if the user has given one.
pub fn find_timed_rows<'a>(
    text: &'a str,
    wanted: Option<&str>,
) -> Result<Option<(Table<'a>, Columns)>, LineError<LatencyError>> {
    let Some((table, hops_listed)) = find_timed_table(text) else { return Ok(None) };
    let count = table.header.names.len();
    let number = match wanted.map(str::parse) {
        Some(Ok(number)) if (2..=count).contains(&number) => number,
        Some(_) => return Ok(None),
        None if count == 2 || count == hops_listed + 1 => count,
        None => {
            let cause = LatencyError::SeveralUnnamedColumns { count };
            return Err(LineError::at_byte(text, table.body_start, cause));
        }
    };
    let round_trip = Column { index: number - 1, unit_ms: MILLISECOND };
    Ok(Some((table, Columns { time: Some(FIRST_COLUMN), round_trip, ..ALONE })))
}

/// The table, and how many lines of its title are numbered 1, 2, 3, as a list of hops is.
fn find_timed_table(text: &str) -> Option<(Table<'_>, usize)> {
    let mut body_start = 0;
    let mut hops_listed = 0;
    for line in text.split_inclusive('\n').take(MAX_TITLE_LINES) {
        if starts_with_digit(line) {
            if let Some((delimiter, count)) = split_timed_row(line.trim_end()) {
                return Some((Table::numbered(text, body_start, delimiter, count), hops_listed));
            }
            hops_listed += 1;
            let first_cell = line.split(DELIMITERS).next()?;
            if first_cell.trim_matches('"').parse() != Ok(hops_listed) {
                return None;
            }
        }
        body_start += line.len();
    }
    None
}

/// The delimiter and the number of cells, if the line is a time of day and then round trips.
fn split_timed_row(line: &str) -> Option<(u8, usize)> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
    let (clock, round_trips) = line.split_once(delimiter)?;
    find_time_of_day(clock.trim_matches('"'))?;

    let mut count = 1;
    for cell in round_trips.trim_matches(delimiter).split(delimiter) {
        let round_trip = strip_ms(cell.trim().trim_matches('"'));
        if !is_number(round_trip) && !is_loss_word(round_trip) {
            return None;
        }
        count += 1;
    }
    Some((delimiter as u8, count))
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
