//! Reading users' files into paths and traces, and saying what is wrong with one.
//!
//! | Where | Job |
//! |---|---|
//! | `files.rs`, `disk.rs` | Where files come from. Only `disk.rs` touches the file system |
//! | `text.rs`, `failure.rs` | Bytes to text, text to words, and the words for a lost probe |
//! | `table/` | Text to a header and rows, and cells to numbers and times |
//! | `positions/` | Tables of positions: a game's log to score, or a motion to play |
//! | `latency/` | Ping logs and tables of round trips, to replay as a link |
//! | `error.rs` | The file and the line of an error |
//! | `quoting.rs` | Users' text in messages and in suggested commands |
//!
//! No reader is written for one program. Each goes by the rules in `docs/score.md` and
//! `docs/ping.md`. Where those do not cover a file, it names the cause and any flag that settles it.
//! The core does not import this folder.

mod disk;
mod error;
mod failure;
mod files;
mod latency;
mod positions;
mod quoting;
mod table;
mod text;

pub use disk::{Folder, read_text_file, toml_files_in};
pub use error::{FileError, LineError};
pub use files::{Files, NO_FILES};
pub use latency::{LatencyLog, TraceOptions};
pub use positions::{
    ColumnNames, LoggedEntity, PositionLog, PositionOptions, read_one_file, read_two_files,
    widest_axes,
};
pub use quoting::{flag_with_value, printable, quoted, quoted_list, shell_word};
pub use table::TimeUnit;
#[cfg(test)]
pub use text::decode;
pub use text::has_undecodable;
