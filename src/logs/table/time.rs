//! Times: their units, times of day, and a column of them.

use std::fmt;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::number::{Numbers, leading_number};
use super::{Column, Table};
use crate::logs::quoting::quoted;
use crate::logs::text::words;

/// What the column of each row's time may be called, the surest first.
pub const TIME_NAMES: [&str; 8] =
    ["time", "t", "timestamp", "elapsed", "elapsedtime", "datetime", "seconds", "sec"];

const DAY_SECONDS: f64 = 86_400.0;
/// Ten years.
const MAX_LOG_SECONDS: f64 = 3650.0 * DAY_SECONDS;
/// Seconds since 1970, for most of this century.
const UNIX_TIMES: Range<f64> = 1e9..4e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeUnit {
    /// How many of it make a second.
    pub per_second: f64,
}

impl TimeUnit {
    pub const SECOND: Self = Self { per_second: 1.0 };
    pub const MILLISECOND: Self = Self { per_second: 1e3 };
    /// How many of each make a second, and its spellings in lower case. The micro sign and the
    /// Greek letter look alike.
    const NAMED: [(f64, &[&str]); 4] = [
        (1.0, &["s", "sec", "secs", "seconds"]),
        (1e3, &["ms", "msec", "millis", "milliseconds", "мс", "ミリ秒", "毫秒"]),
        (1e6, &["us", "µs", "μs", "usec", "micros", "microseconds"]),
        (1e9, &["ns", "nsec", "nanos", "nanoseconds"]),
    ];

    pub fn from_word(word: &str) -> Option<Self> {
        let &(per_second, _) = Self::NAMED.iter().find(|(_, names)| names.contains(&word))?;
        Some(Self { per_second })
    }

    pub fn to_ms(self, value: f64) -> f64 {
        value * 1000.0 / self.per_second
    }
}

impl fmt::Display for TimeUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|&&(per_second, _)| per_second == self.per_second) {
            Some((_, names)) => f.write_str(names[0]),
            None => self.per_second.fmt(f),
        }
    }
}

impl Table<'_> {
    /// The unit of a column of times, if its name or its first time shows it: by being a time of
    /// day, or a date of this century in Unix time.
    pub fn time_unit(&self, column: Column, numbers: Numbers) -> Option<TimeUnit> {
        let row = self.rows().next()?;
        if parse_time_of_day(row.cell(column)).is_some() {
            return Some(TimeUnit::SECOND);
        }
        column.unit.or_else(|| {
            let first = numbers.parse(row.cell(column)).ok()?;
            let mut units = TimeUnit::NAMED[1..].iter();
            let &(per_second, _) =
                units.find(|(count, _)| UNIX_TIMES.contains(&(first / count)))?;
            Some(TimeUnit { per_second })
        })
    }
}

/// Reads the times of one row after another. They must not run backward.
#[derive(Default)]
pub struct TimeReader {
    previous_seconds: Option<f64>,
}

impl TimeReader {
    /// The next row's time, in seconds.
    pub fn read(&mut self, cell: &str, numbers: Numbers, unit: TimeUnit) -> Result<f64> {
        let seconds = match parse_time_of_day(cell) {
            Some(time_of_day) => past_midnight(time_of_day, self.previous_seconds),
            None => numbers.parse(cell)? / unit.per_second,
        };
        ensure!(
            self.previous_seconds <= Some(seconds),
            "the time {} is earlier than the row above; sort the rows by time, or keep one run if \
             there are several. For positions of several entities, add --columns entity=NAME",
            quoted(cell)
        );
        self.previous_seconds = Some(seconds);
        Ok(seconds)
    }
}

/// Refuses times, given in order, that span more than any log can.
pub fn check_length(seconds: &[f64]) -> Result<()> {
    ensure!(
        seconds.last().is_none_or(|last| last - seconds[0] < MAX_LOG_SECONDS),
        "the times span over ten years; check their unit, and the first and the last row"
    );
    Ok(())
}

/// A time of day as seconds since the first day began, given the time before it on that count. One
/// that falls back by more than half a day is on the next day.
pub fn past_midnight(time_of_day: f64, previous_seconds: Option<f64>) -> f64 {
    let Some(previous) = previous_seconds else { return time_of_day };
    let days = ((previous - time_of_day) / DAY_SECONDS - 0.5).ceil().max(0.0);
    time_of_day + days * DAY_SECONDS
}

/// `12:34`, `1:02:03 PM` or `2026-01-01T12:34:56.789`, as seconds since midnight.
pub fn parse_time_of_day(text: &str) -> Option<f64> {
    let clock = text.split([' ', 'T']).find(|word| word.contains(':'))?;
    let (hours, rest) = leading_number(clock)?;
    let (minutes, rest) = leading_number(rest.strip_prefix(':')?)?;
    let seconds = match rest.strip_prefix(':') {
        Some(rest) => leading_number(rest)?.0,
        // `34:56.7` is minutes and seconds, and must not pass for hours and minutes.
        None if clock.contains(['.', ',']) => return None,
        None => 0.0,
    };

    // On a twelve-hour clock, each half of the day begins with 12.
    let ending = words(text).concat();
    let hours = if ending.ends_with("pm") {
        hours % 12.0 + 12.0
    } else if ending.ends_with("am") {
        hours % 12.0
    } else {
        hours
    };
    Some((hours * 60.0 + minutes) * 60.0 + seconds)
}
