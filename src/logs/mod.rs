//! Reading users' files into paths and traces, and saying what is wrong with one.
//!
//! | Where | Job |
//! |---|---|
//! | `files.rs`, `disk.rs` | Where files come from. Only `disk.rs` touches the file system |
//! | `text.rs` | Bytes to text. All that follows works on text |
//! | `table/` | Text to a header and rows, and cells to numbers and times |
//! | `positions/` | Tables of positions: a game's log to score, or a motion to play |
//! | `latency/` | Ping logs and tables of round trips, to replay as a link |
//! | `error.rs` | The file and the line of an error. Each reader has its own enum of causes |
//! | `quoting.rs` | Users' text in messages and in suggested commands |
//!
//! No reader is written for one program. Each goes by a few general rules, and where those leave
//! a doubt it names the cause and the flag that settles it. The core does not import this folder.

mod disk;
mod error;
mod files;
mod latency;
mod positions;
mod quoting;
mod table;
mod text;

pub use disk::{Folder, read_text_file, toml_files_in};
pub use error::{FileError, LineError};
pub use files::{Files, FilesWithOptions, NoFiles};
pub use latency::{LatencyLog, TraceOptions, is_latency_log};
pub use positions::{
    ColumnNames, LoggedEntity, OptionError, PositionLog, PositionOptions, TimeUnit,
    is_position_log, read_frame_log, read_motion, read_true_and_drawn, widest_axes,
};
pub use quoting::{flag_with_value, printable, quoted, quoted_list};
pub use text::{decode, has_undecodable};
