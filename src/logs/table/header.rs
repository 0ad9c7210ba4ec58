//! Finding columns by their names, however those are spelled.

use csv::StringRecord;

use super::error::TableError;
use crate::logs::text::{
    UNDECODABLE, UndecodableName, has_undecodable, is_undecodable_microseconds,
};

// Units of time, in milliseconds.
pub const SECOND: f64 = 1000.0;
pub const MILLISECOND: f64 = 1.0;
pub const MICROSECOND: f64 = 0.001;
const NANOSECOND: f64 = 0.000_001;

/// What the column of each row's time may be called, the surest first.
const TIME_NAMES: [&str; 8] =
    ["time", "t", "timestamp", "elapsed", "elapsedtime", "datetime", "seconds", "sec"];

#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    /// The unit of a column of times, in milliseconds. Other columns ignore it.
    pub unit_ms: f64,
}

/// A name's letters and digits in lower case, so that `RTT (ms)`, `rtt_ms` and `RttMs` are equal.
pub fn normalize(name: &str) -> String {
    name.chars().filter(|&c| is_part_of_word(c)).flat_map(char::to_lowercase).collect()
}

/// An undecodable character counts as a letter. If it were dropped, `µs` would be read as `s`.
fn is_part_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == UNDECODABLE
}

/// The names of a table's columns. Each search takes normalized names, and tries them in order.
#[derive(Clone)]
pub struct Header {
    pub names: Vec<String>,
}

impl Header {
    pub fn new(record: &StringRecord) -> Self {
        Self { names: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    }

    /// The column of each row's time. It is in seconds unless its name says otherwise.
    pub fn find_time(&self) -> Result<Option<Column>, TableError> {
        self.find_with_unit(&TIME_NAMES, SECOND)
    }

    /// A column whose name may end in a unit of time: `rtt` finds `RTT` and `rtt_us`.
    pub fn find_with_unit(
        &self,
        wanted: &[&str],
        default_unit_ms: f64,
    ) -> Result<Option<Column>, TableError> {
        self.find_first(wanted, |name, wanted| match normalize(name).strip_prefix(wanted)? {
            "" => Some(default_unit_ms),
            unit => parse_unit_ms(unit),
        })
    }

    /// A column whose name may end in brackets, which are ignored: `x` finds `X (m)`.
    pub fn find(&self, wanted: &[&str]) -> Result<Option<Column>, TableError> {
        self.find_first(wanted, |name, wanted| {
            let before_brackets = name.split(['(', '[']).next()?;
            if normalize(before_brackets) == wanted { Some(MILLISECOND) } else { None }
        })
    }

    /// The column with this whole name, in any spelling. Its last word may be a unit: `Wert (s)`.
    pub fn find_exact(&self, wanted: &str) -> Result<Option<Column>, TableError> {
        let column = self.find_first(&[&normalize(wanted)], |name, wanted| {
            if normalize(name) != wanted {
                return None;
            }
            Some(unit_ms_of_last_word(name).unwrap_or(MILLISECOND))
        });

        let has_matched = !matches!(column, Ok(None));
        if has_matched && has_undecodable(wanted) {
            return Err(TableError::UndecodableColumn(UndecodableName(wanted.to_owned())));
        }
        column
    }

    /// The column that matches the earliest of `wanted`. Two that match it are an error.
    ///
    /// `unit_if_match` is given a column's name and a wanted name.
    fn find_first(
        &self,
        wanted: &[&str],
        unit_if_match: impl Fn(&str, &str) -> Option<f64>,
    ) -> Result<Option<Column>, TableError> {
        for &wanted in wanted {
            let mut matches = self.names.iter().enumerate().filter_map(|(index, name)| {
                let unit_ms = unit_if_match(name, wanted)?;
                Some(Column { index, unit_ms })
            });
            let Some(first) = matches.next() else { continue };
            if let Some(second) = matches.next() {
                return Err(TableError::DuplicateColumn {
                    first: first.index + 1,
                    second: second.index + 1,
                    name: wanted.to_owned(),
                });
            }
            return Ok(Some(first));
        }
        Ok(None)
    }
}

/// The unit of time that a name ends in, as `Wert (s)` does.
pub fn unit_ms_of_last_word(name: &str) -> Option<f64> {
    let last_word = name.split(|c| !is_part_of_word(c)).rfind(|word| !word.is_empty())?;
    parse_unit_ms(&normalize(last_word))
}

fn parse_unit_ms(unit: &str) -> Option<f64> {
    match unit {
        "s" | "sec" | "secs" | "seconds" => Some(SECOND),
        "ms" | "msec" | "millis" | "milliseconds" => Some(MILLISECOND),
        // The micro sign and the Greek letter look alike.
        "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => Some(MICROSECOND),
        "ns" | "nsec" | "nanos" | "nanoseconds" => Some(NANOSECOND),
        _ if is_undecodable_microseconds(unit) => Some(MICROSECOND),
        _ => None,
    }
}
