//! The flags and scenario keys that say how to read a table of positions.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::{Display, EnumString, VariantNames};

use crate::logs::quoting::quoted;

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

#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("{} is not ROLE=NAME, as in time=t,x=px,y=py,entity=id", quoted(.0))]
    NotRoleAndName(String),
    #[error("{} is not one of {}", quoted(.0), Role::VARIANTS.join(", "))]
    UnknownRole(String),
    #[error("{} is not s, ms, us, ns, or how many of the unit make a second", quoted(.0))]
    UnknownUnit(String),
}

/// What a column holds. `Position`, `Server` and `Client` are whole vectors, such as `(1.5, 2)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Time,
    Entity,
    X,
    Y,
    Z,
    Position,
    ServerX,
    ServerY,
    ServerZ,
    Server,
    ClientX,
    ClientY,
    ClientZ,
    Client,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedColumn {
    pub role: Role,
    pub name: String,
}

/// As in `time=t,x=px,y=py`. A role may come twice, for two files that name it differently.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnNames(pub(super) Vec<NamedColumn>);

impl FromStr for ColumnNames {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let mut columns = Vec::new();
        for pair in text.split(',') {
            let (role, name) = match pair.split_once('=') {
                Some((role, name)) if !name.trim().is_empty() => (role.trim(), name.trim()),
                _ => return Err(OptionError::NotRoleAndName(pair.to_owned())),
            };
            let role =
                role.to_lowercase().parse().map_err(|_| OptionError::UnknownRole(role.into()))?;
            columns.push(NamedColumn { role, name: name.to_owned() });
        }
        Ok(Self(columns))
    }
}

impl fmt::Display for ColumnNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format_pair = |column: &NamedColumn| format!("{}={}", column.role, column.name);
        let pairs: Vec<String> = self.0.iter().map(format_pair).collect();
        f.write_str(&pairs.join(","))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeUnit {
    /// How many of it make a second.
    pub(super) per_second: f64,
}

impl TimeUnit {
    pub(super) const NAMED: [(&str, Self); 4] = [
        ("s", Self { per_second: 1.0 }),
        ("ms", Self { per_second: 1e3 }),
        ("us", Self { per_second: 1e6 }),
        ("ns", Self { per_second: 1e9 }),
    ];
    /// From a little over a day to a femtosecond.
    const PER_SECOND_RANGE: RangeInclusive<f64> = 1e-5..=1e15;

    pub(super) fn as_millis(self) -> f64 {
        1000.0 / self.per_second
    }
}

impl FromStr for TimeUnit {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let word = text.trim().to_lowercase().replace(['µ', 'μ'], "u");
        if let Some(&(_, unit)) = Self::NAMED.iter().find(|(name, _)| *name == word) {
            return Ok(unit);
        }
        match word.parse() {
            Ok(per_second) if Self::PER_SECOND_RANGE.contains(&per_second) => {
                Ok(Self { per_second })
            }
            _ => Err(OptionError::UnknownUnit(text.to_owned())),
        }
    }
}

impl fmt::Display for TimeUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, unit)| unit == self) {
            Some((name, _)) => f.write_str(name),
            None => self.per_second.fmt(f),
        }
    }
}
