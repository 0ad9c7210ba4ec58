//! A column of times, written as numbers or as times of day.

use super::error::TableError;
use super::header::Column;
use super::number::{DecimalMarks, leading_number};

const DAY_SECONDS: f64 = 86_400.0;
/// Ten years.
const MAX_LOG_SECONDS: f64 = 3650.0 * DAY_SECONDS;

/// Reads the times of one row after another. They must not run backward.
#[derive(Default)]
pub struct TimeReader {
    first_seconds: Option<f64>,
    previous_seconds: Option<f64>,
}

impl TimeReader {
    /// The next row's time, in seconds.
    pub fn read(
        &mut self,
        cell: &str,
        column: Column,
        marks: DecimalMarks,
    ) -> Result<f64, TableError> {
        if cell.is_empty() {
            return Err(TableError::MissingTime);
        }
        let seconds = match find_time_of_day(cell) {
            Some(time_of_day) => count_on_past_midnight(time_of_day, self.previous_seconds),
            None => {
                let number = cell.strip_suffix('s').unwrap_or(cell).trim_end();
                marks.parse(number)? * column.unit_ms / 1000.0
            }
        };

        let since_first = seconds - *self.first_seconds.get_or_insert(seconds);
        if !(-MAX_LOG_SECONDS..MAX_LOG_SECONDS).contains(&since_first) {
            return Err(TableError::TimeTooFar { cell: cell.to_owned() });
        }
        if self.previous_seconds.is_some_and(|previous| seconds < previous) {
            return Err(TableError::TimeRunsBackward { cell: cell.to_owned() });
        }
        self.previous_seconds = Some(seconds);
        Ok(seconds)
    }
}

/// A time of day as seconds since the first day began, given the time before it on that count. One
/// that falls back by more than half a day is on the next day.
pub fn count_on_past_midnight(time_of_day: f64, previous_seconds: Option<f64>) -> f64 {
    let Some(previous) = previous_seconds else { return time_of_day };
    let days = ((previous - time_of_day) / DAY_SECONDS - 0.5).ceil().max(0.0);
    time_of_day + days * DAY_SECONDS
}

/// The time of day in a cell that may have a date too, as `2026-01-01T12:34:56` has.
pub fn find_time_of_day(cell: &str) -> Option<f64> {
    if !cell.contains(':') {
        return None;
    }
    let seconds = cell.split([' ', 'T', '前', '後']).find_map(parse_time_of_day)?;

    // On a twelve-hour clock, each half of the day begins with 12.
    let lower_case = cell.to_lowercase().replace('.', "");
    let words = || lower_case.split(|c: char| !c.is_alphabetic());
    let says = |marks: [&str; 2]| words().any(|word| marks.contains(&word));
    let half_day = DAY_SECONDS / 2.0;
    Some(if says(["pm", "午後"]) {
        seconds % half_day + half_day
    } else if says(["am", "午前"]) {
        seconds % half_day
    } else {
        seconds
    })
}

/// A leading `12:34:56.789` or `12:34`, as seconds since midnight.
pub fn parse_time_of_day(text: &str) -> Option<f64> {
    let (first, rest) = leading_number(text)?;
    let (second, rest) = leading_number(rest.strip_prefix(':')?)?;
    if let Some(rest) = rest.strip_prefix(':') {
        let (third, _) = leading_number(rest)?;
        return Some(to_seconds(first, second, third));
    }

    // With a fraction, as in `34:56.7`, a spreadsheet has left out the hours.
    let both_numbers = &text[..text.len() - rest.len()];
    if both_numbers.contains(['.', ',']) {
        Some(to_seconds(0.0, first, second))
    } else {
        Some(to_seconds(first, second, 0.0))
    }
}

fn to_seconds(hours: f64, minutes: f64, seconds: f64) -> f64 {
    (hours * 60.0 + minutes) * 60.0 + seconds
}
