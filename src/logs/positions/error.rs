//! What can be wrong with a table of positions.

use super::doubt::Doubt;
use super::options::Role;
use crate::logs::error::LineError;
use crate::logs::quoting::quoted;
use crate::logs::quoting::quoted_list;
use crate::logs::table::TableError;
use crate::logs::text::{UndecodableName, encoding_advice};

#[derive(Debug, thiserror::Error)]
pub enum PositionsError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(
        "no header such as `{example}` names the columns; the file begins {}{}",
        quoted(.first_line),
        encoding_advice(.first_line)
    )]
    NoHeader { example: &'static str, first_line: String },
    #[error(
        "no column is known to hold {missing}; the columns are {}; name them with a flag such as {flag}{}",
        quoted_list(.names),
        encoding_advice(&.names.concat())
    )]
    MissingColumns { missing: String, names: Vec<String>, flag: String },
    #[error(
        "the columns {} hold one place, and a score needs the true and the drawn one; \
         add --truth with the server's file",
        quoted_list(.names)
    )]
    OnlyOnePlace { names: Vec<String> },
    #[error("there is no column {}; the columns are {}", quoted(.name), quoted_list(.names))]
    NoSuchColumn { name: String, names: Vec<String> },
    #[error(
        "--columns {0} does not apply here; a file with both places takes server_x, client_x and so \
         on, and a file with one takes x, y and z"
    )]
    UnusedRole(Role),
    #[error("{cause}, or if they are of several entities, add {flag}")]
    UnsortedEntities { cause: TableError, flag: String },
    #[error(transparent)]
    Doubt(Doubt),
    #[error("{} is not two or three numbers, such as (1.5, 2)", quoted(.0))]
    NotAVector(String),
    #[error("only one of the two places has a z column")]
    MixedDimensions,
    #[error("the file ends without a single row")]
    NoRows,
    #[error("this is entity number {max}, which is more than lerplab reads")]
    TooManyEntities { max: usize },
    #[error(transparent)]
    UndecodableEntity(UndecodableName),
    /// The column is counted from 1.
    #[error("column {column} is empty, though the rest of that place is given")]
    MissingCoordinate { column: usize },
    #[error("a coordinate is beyond {max:e}")]
    CoordinateTooLarge { max: f64 },
}

impl From<LineError<TableError>> for LineError<PositionsError> {
    fn from(error: LineError<TableError>) -> Self {
        Self::new(error.line, error.cause)
    }
}
