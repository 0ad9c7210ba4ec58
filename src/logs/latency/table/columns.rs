//! Which columns of a table hold the round trip, the time, the host and the status.

use crate::logs::table::{Column, Header, MILLISECOND, Table, TableError, normalize};

/// The surest first.
pub const ROUND_TRIP_NAMES: [&str; 10] = [
    "rtt",
    "roundtrip",
    "roundtriptime",
    "latency",
    "pingtime",
    "ping",
    "delay",
    "responsetime",
    "replytime",
    "time",
];
const HOST_NAMES: [&str; 9] = [
    "destination",
    "target",
    "host",
    "hostname",
    "computername",
    "ip",
    "ipaddress",
    "server",
    "address",
];
const STATUS_NAMES: [&str; 7] =
    ["status", "result", "state", "success", "reachable", "statuscode", "ok"];
/// Two rows rise by chance too often to show a counter.
const MIN_COUNTER_ROWS: usize = 3;

#[derive(Clone, Copy)]
pub struct Columns {
    pub round_trip: Column,
    pub time: Option<Column>,
    pub host: Option<Column>,
    pub status: Option<Column>,
}

impl Columns {
    /// The columns of a header whose round trips are under the earliest of `names`.
    pub fn find(header: &Header, names: &[&str]) -> Result<Option<Self>, TableError> {
        for &name in names {
            let round_trip = match name {
                // `Time` alone is a clock, but `Time (ms)` may be a round trip.
                "time" => header.find_exact("time ms")?,
                _ => header.find_with_unit(&[name], MILLISECOND)?,
            };
            if let Some(round_trip) = round_trip {
                return Self::around(header, round_trip).map(Some);
            }
        }
        Ok(None)
    }

    /// The columns of a header whose round trips are under the name that the user gave.
    pub fn find_chosen(header: &Header, name: &str) -> Result<Option<Self>, TableError> {
        let Some(round_trip) = header.find_exact(name)? else { return Ok(None) };
        Self::around(header, round_trip).map(Some)
    }

    /// Looks for the rest among the other columns. Two for the host or the status count as none.
    fn around(header: &Header, round_trip: Column) -> Result<Self, TableError> {
        let mut others = header.clone();
        others.names[round_trip.index].clear();
        Ok(Self {
            round_trip,
            time: others.find_time()?,
            host: others.find(&HOST_NAMES).unwrap_or(None),
            status: others.find(&STATUS_NAMES).unwrap_or(None),
        })
    }
}

/// Whether a column that is named like a round trip only counts upward.
///
/// `Ping` may number the probes: 1, 2, 3. `Time (ms)` may be a clock: 0, 50, 100.
pub fn is_counter(table: &Table, column: Column) -> bool {
    let counts_upward = match normalize(table.column_name(column)).as_str() {
        "ping" => rises_by_one,
        "timems" => rises_and_never_falls,
        _ => return false,
    };
    let Some(values) = all_numbers(table, column) else { return false };
    values.len() >= MIN_COUNTER_ROWS && counts_upward(&values)
}

fn rises_by_one(values: &[f64]) -> bool {
    values.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
}

fn rises_and_never_falls(values: &[f64]) -> bool {
    values.is_sorted() && values.first() < values.last()
}

/// A column's values. `None` if any cell is not a number.
fn all_numbers(table: &Table, column: Column) -> Option<Vec<f64>> {
    let mut values = Vec::new();
    let outcome = table.for_each_row(|row| {
        let cell = row.cell(column).replace(',', ".");
        let Ok(value) = cell.parse() else { return Err(TableError::NotANumber { cell }) };
        values.push(value);
        Ok(())
    });
    if outcome.is_ok() { Some(values) } else { None }
}
