//! What can be wrong with a table of positions.

use crate::logs::error::{LineError, quoted};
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
