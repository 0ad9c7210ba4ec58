//! Tables as spreadsheets, shells and game engines save them.
//!
//! `rows.rs` finds the header and walks the rows under it, and `header.rs` finds columns by name.
//! `number.rs` and `times.rs` read cells. `aligned.rs` turns a table that is laid out with spaces
//! into one that the others can read.

mod aligned;
mod error;
mod header;
mod number;
mod rows;
mod times;

pub use aligned::aligned_to_tabs;
pub use error::TableError;
pub use header::{Column, Header, MICROSECOND, MILLISECOND, SECOND, normalize};
pub use number::{DecimalMarks, is_number, leading_number, starts_with_digit, strip_ms};
pub use rows::{MAX_TITLE_LINES, Row, Table};
pub use times::{TimeReader, find_time_of_day, parse_time_of_day};
