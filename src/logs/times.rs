//! A column of times, as numbers or as times of day.

use super::{Column, DecimalMarks, leading_number, quoted};

const DAY_SECONDS: f64 = 86_400.0;
const LONGEST_LOG_SECONDS: f64 = 3650.0 * DAY_SECONDS;

/// `12:34:56.789` or `12:34` as seconds since midnight.
pub fn time_of_day(text: &str) -> Option<f64> {
    let (hours, rest) = leading_number(text)?;
    let (minutes, rest) = leading_number(rest.strip_prefix(':')?)?;
    let seconds = match rest.strip_prefix(':') {
        Some(rest) => leading_number(rest)?.0,
        // With a fraction it is minutes and seconds, as a spreadsheet shortens a time.
        None if text[..text.len() - rest.len()].contains(['.', ',']) => {
            return Some(hours * 60.0 + minutes);
        }
        None => 0.0,
    };
    Some((hours * 60.0 + minutes) * 60.0 + seconds)
}

/// Reads times that must not run backward.
#[derive(Clone, Copy, Default)]
pub struct Times {
    first: Option<f64>,
    last: Option<f64>,
    midnights: f64,
}

impl Times {
    /// The next time, in seconds.
    pub fn read(&mut self, cell: &str, column: Column, marks: DecimalMarks) -> Result<f64, String> {
        let clock =
            cell.contains(':').then(|| cell.split([' ', 'T']).find_map(time_of_day)).flatten();
        let mut seconds = match clock {
            _ if cell.is_empty() => return Err("this row has no time".to_owned()),
            Some(seconds) => seconds + self.midnights * DAY_SECONDS,
            None => {
                marks.parse(cell.strip_suffix('s').unwrap_or(cell).trim_end())? * column.unit_ms
                    / 1000.0
            }
        };
        if clock.is_some() && self.last.is_some_and(|last| seconds < last - DAY_SECONDS / 2.0) {
            self.midnights += 1.0;
            seconds += DAY_SECONDS;
        }
        if !(-LONGEST_LOG_SECONDS..LONGEST_LOG_SECONDS)
            .contains(&(seconds - *self.first.get_or_insert(seconds)))
        {
            return Err(format!("the time {} is years away from the first row's", quoted(cell)));
        }
        if self.last.replace(seconds).is_some_and(|last| seconds < last) {
            return Err(format!(
                "the time {} is earlier than the row above; sort the rows by time",
                quoted(cell)
            ));
        }
        Ok(seconds)
    }
}
