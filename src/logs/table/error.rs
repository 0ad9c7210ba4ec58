//! What can be wrong with any table, whatever it holds.

use crate::logs::quoting::quoted;
use crate::logs::text::{UndecodableName, encoding_advice};

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("the file is empty")]
    EmptyFile,
    #[error(transparent)]
    Csv(#[from] csv::Error),
    /// The columns are counted from 1.
    #[error("columns {first} and {second} are both named {}; rename one", quoted(.name))]
    DuplicateColumn { first: usize, second: usize, name: String },
    #[error(transparent)]
    UndecodableColumn(UndecodableName),
    #[error(
        "this row has {in_row} cells and the header {in_header}; \
         with decimal commas, separate the cells by semicolons"
    )]
    TooManyCells { in_row: usize, in_header: usize },

    #[error("{} is not a number{}", quoted(.cell), encoding_advice(.cell))]
    NotANumber { cell: String },
    #[error(
        "{} is ambiguous: `{mark}` could be a decimal mark or group thousands; \
         write it as {} or {}0",
        quoted(.cell),
        .cell.replace(*.mark, ""),
        .cell.replace(*.mark, ".")
    )]
    AmbiguousNumber { cell: String, mark: char },

    #[error("this row has no time")]
    MissingTime,
    #[error("the time {} is years away from the first row's", quoted(.cell))]
    TimeTooFar { cell: String },
    #[error("the time {} is earlier than the row above; sort the rows by time, or keep one run if there are several", quoted(.cell))]
    TimeRunsBackward { cell: String },
}
