//! Tables of positions over time, in 2D or 3D, from any engine. Start at `log.rs`.
//!
//! | File | Job |
//! |---|---|
//! | `options.rs` | `--columns` and `--time-unit` |
//! | `layout.rs`, `advice.rs` | Finding the columns, and suggesting a flag where that fails |
//! | `entities.rs` | Reading the rows into a *track* of positions for each entity |
//! | `doubt.rs` | Noticing a track that cannot mean what it says |
//! | `motion.rs`, `fit.rs`, `axes.rs` | Making one track a motion, and fitting it into the field |

mod advice;
mod axes;
mod doubt;
mod entities;
mod error;
mod fit;
mod layout;
mod log;
mod motion;
mod options;
#[cfg(test)]
mod tests;

pub use axes::widest_axes;
pub use entities::LoggedEntity;
pub use log::{PositionLog, is_position_log, read_frame_log, read_true_and_drawn};
pub use motion::read_motion;
pub use options::{ColumnNames, OptionError, PositionOptions, TimeUnit};
