//! Finding columns by their names, however those are spelled.

use csv::StringRecord;

use super::quoted;

#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    /// The unit of a column of times, in milliseconds.
    pub unit_ms: f64,
}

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
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub struct Header(pub Vec<String>);

impl Header {
    pub fn new(row: &StringRecord) -> Self {
        Self(row.iter().map(|cell| cell.trim().to_owned()).collect())
    }

    /// The column of times with the earliest of `names`, and with or without a unit after it.
    pub fn timed(&self, names: &[&str], default_unit_ms: f64) -> Result<Option<Column>, String> {
        self.find(names, |cell, name| match plain(cell).strip_prefix(name)? {
            "" => Some(default_unit_ms),
            unit => Some(UNITS_MS.iter().find(|(known, _)| *known == unit)?.1),
        })
    }

    /// The column that is called just this, with the unit of time that its name ends in.
    pub fn exactly(&self, name: &str) -> Result<Option<Column>, String> {
        let last_word = |cell: &str| {
            Some(plain(cell.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty())?))
        };
        let unit_ms = |cell: &str| {
            Some(
                UNITS_MS
                    .iter()
                    .find(|(unit, _)| last_word(cell).is_some_and(|word| word == *unit))?
                    .1,
            )
        };
        self.find(&[&plain(name)], |cell, name| {
            (plain(cell) == name).then(|| unit_ms(cell).unwrap_or(1.0))
        })
    }

    pub fn time(&self) -> Result<Option<Column>, String> {
        self.timed(&TIME_NAMES, 1000.0)
    }

    /// The column with the earliest of `names`. Anything in brackets after it is passed over.
    pub fn named(&self, names: &[&str]) -> Result<Option<Column>, String> {
        self.find(names, |cell, name| {
            (plain(cell.split(['(', '[']).next()?) == name).then_some(1.0)
        })
    }

    /// Two columns that share a name are ambiguous.
    fn find(
        &self,
        names: &[&str],
        unit_ms: impl Fn(&str, &str) -> Option<f64>,
    ) -> Result<Option<Column>, String> {
        for name in names {
            let column = |(index, cell): (usize, &String)| {
                Some(Column { index, unit_ms: unit_ms(cell, name)? })
            };
            let mut matches = self.0.iter().enumerate().filter_map(column);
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
}
