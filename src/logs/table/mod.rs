//! Tables as spreadsheets, shells and game engines save them.
//!
//! `rows.rs` finds the header and walks the rows under it, and `header.rs` finds columns by name.
//! `number.rs`, `times.rs` and `vector.rs` read cells. `aligned.rs` turns a table that is laid
//! out with spaces into one that the others can read.

mod aligned;
mod error;
mod header;
mod number;
mod rows;
mod times;
mod vector;

pub use aligned::aligned_to_tabs;
pub use error::TableError;
pub use header::{
    Column, Header, MICROSECOND, MILLISECOND, SECOND, normalize, unit_ms_of_last_word,
};
pub use number::{DecimalMarks, is_number, leading_number, starts_with_digit, strip_ms};
pub use rows::{MAX_TITLE_LINES, Row, Table};
pub use times::{TimeReader, count_on_past_midnight, find_time_of_day, parse_time_of_day};
pub use vector::{components, without_brackets};
