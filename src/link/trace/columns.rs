//! Finding the round trip and the time among a table's column names.

use csv::StringRecord;

use crate::files::quoted;

#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    /// The column's unit, in milliseconds.
    pub unit_ms: f64,
}

#[derive(Clone, Copy)]
pub struct Columns {
    pub round_trip: Column,
    pub time: Option<Column>,
    pub count: usize,
}

const ROUND_TRIP_NAMES: [&str; 7] =
    ["rtt", "roundtrip", "roundtriptime", "ping", "latency", "delay", "responsetime"];
const TIME_NAMES: [&str; 8] =
    ["time", "t", "timestamp", "elapsed", "elapsedtime", "datetime", "seconds", "sec"];
const UNITS_MS: [(&str, f64); 10] = [
    ("ms", 1.0),
    ("msec", 1.0),
    ("millis", 1.0),
    ("milliseconds", 1.0),
    ("s", 1000.0),
    ("sec", 1000.0),
    ("secs", 1000.0),
    ("seconds", 1000.0),
    ("us", 0.001),
    ("µs", 0.001),
];

/// `RTT (ms)`, `rtt_ms` and `RttMs` are one name.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The column with the earliest of `names`. Two that share it are ambiguous.
fn find(header: &[String], names: &[&str], default_unit_ms: f64) -> Result<Option<Column>, String> {
    for name in names {
        let mut matches = header.iter().enumerate().filter_map(|(index, cell)| {
            let unit_ms = match cell.strip_prefix(name)? {
                "" => default_unit_ms,
                unit => UNITS_MS.iter().find(|(known, _)| *known == unit)?.1,
            };
            Some(Column { index, unit_ms })
        });
        match (matches.next(), matches.next()) {
            (Some(first), Some(second)) => {
                let (first, second) = (first.index + 1, second.index + 1);
                return Err(format!(
                    "columns {first} and {second} are both named {}; rename one",
                    quoted(name)
                ));
            }
            (Some(only), None) => return Ok(Some(only)),
            _ => {}
        }
    }
    Ok(None)
}

/// A column under such a name holds seconds since the start, not round trips.
pub fn names_a_time(name: &str) -> bool {
    ["times", "timestamp", "elapsed", "seconds"].contains(&plain(name).as_str())
}

impl Columns {
    /// A bare column of milliseconds.
    pub const BARE: Self =
        Self { round_trip: Column { index: 0, unit_ms: 1.0 }, time: None, count: 1 };

    /// `None` if the row names no round trip, and so is not the header.
    pub fn of_header(row: &StringRecord) -> Result<Option<Self>, String> {
        let header: Vec<_> = row.iter().map(plain).collect();
        let Some(round_trip) = find(&header, &ROUND_TRIP_NAMES, 1.0)? else { return Ok(None) };
        Ok(Some(Self { round_trip, time: find(&header, &TIME_NAMES, 1000.0)?, count: row.len() }))
    }
}
