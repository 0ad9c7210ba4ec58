//! Tables of positions over time, in 2D or 3D, from any engine. Start at `log.rs`.
//!
//! | File | Job |
//! |---|---|
//! | `options.rs` | `--columns` and `--time-unit` |
//! | `columns.rs`, `suggest.rs` | Finding the columns, and suggesting a flag where that fails |
//! | `rows.rs` | Reading the rows into *tracks*: each entity's true positions and its drawn ones |
//! | `checks.rs` | Noticing a track that cannot mean what it says |
//! | `motion.rs`, `fit.rs`, `axes.rs` | Making one track a motion, and fitting it into the field |

mod axes;
mod checks;
mod columns;
mod fit;
mod log;
mod motion;
mod options;
mod rows;
mod suggest;
#[cfg(test)]
mod tests;

pub use axes::widest_axes;
pub use log::{PositionLog, read_one_file, read_two_files};
pub use motion::read_motion;
pub use options::{ColumnNames, PositionOptions};
pub use rows::LoggedEntity;
