//! The flags and scenario keys that say how to read a table of positions.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use crate::logs::quoting::quoted;
use crate::logs::table::TimeUnit;

/// The roles of one position's columns: its three axes, and then a whole vector such as `(1.5, 2)`.
pub type PositionRoles = [&'static str; 4];
pub const PLAIN_ROLES: PositionRoles = ["x", "y", "z", "position"];
pub const SERVER_ROLES: PositionRoles = ["server_x", "server_y", "server_z", "server"];
pub const CLIENT_ROLES: PositionRoles = ["client_x", "client_y", "client_z", "client"];

/// From a little over a day to a femtosecond.
const UNITS_PER_SECOND: RangeInclusive<f64> = 1e-5..=1e15;

/// What the user says, where the table's header would otherwise decide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PositionOptions {
    pub columns: Option<ColumnNames>,
    pub time_unit: Option<TimeUnit>,
}

impl PositionOptions {
    /// These, and `others` where these are silent.
    pub fn or(self, others: Self) -> Self {
        Self {
            columns: self.columns.or(others.columns),
            time_unit: self.time_unit.or(others.time_unit),
        }
    }

    pub(super) fn named_columns(&self) -> &[NamedColumn] {
        self.columns.as_ref().map_or(&[], |columns| &columns.0)
    }
}

fn all_roles() -> Vec<&'static str> {
    [&["time", "entity"][..], &PLAIN_ROLES, &SERVER_ROLES, &CLIENT_ROLES].concat()
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedColumn {
    pub role: &'static str,
    /// Or its number, from 1.
    pub name: String,
}

/// As in `time=t,x=px,y=py`. A role may come twice, for two files that name it differently.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnNames(pub(super) Vec<NamedColumn>);

impl FromStr for ColumnNames {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut columns = Vec::new();
        for pair in text.split(',') {
            let (role, name) = match pair.split_once('=') {
                Some((role, name)) if !name.trim().is_empty() => (role.trim(), name.trim()),
                _ => bail!("{} is not ROLE=NAME, as in time=t,x=px,y=py,entity=id", quoted(pair)),
            };
            let known_role = all_roles().into_iter().find(|known| known.eq_ignore_ascii_case(role));
            let role = known_role.with_context(|| {
                format!("{} is not one of {}", quoted(role), all_roles().join(", "))
            })?;
            columns.push(NamedColumn { role, name: name.to_owned() });
        }
        Ok(Self(columns))
    }
}

impl fmt::Display for ColumnNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A comma would end the name, and a name is found without its punctuation.
        let format_pair =
            |column: &NamedColumn| format!("{}={}", column.role, column.name.replace(',', ""));
        let pairs: Vec<String> = self.0.iter().map(format_pair).collect();
        f.write_str(&pairs.join(","))
    }
}

impl FromStr for TimeUnit {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = text.trim().to_lowercase();
        match word.parse() {
            Ok(per_second) if UNITS_PER_SECOND.contains(&per_second) => Ok(Self { per_second }),
            _ => Self::from_word(&word).with_context(|| {
                format!(
                    "{} is not s, ms, us, ns, or how many of the unit make a second",
                    quoted(text)
                )
            }),
        }
    }
}
