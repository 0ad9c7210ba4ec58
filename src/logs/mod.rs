//! Reading users' files into paths and traces, and saying what is wrong with one.
//!
//! The core does not import this. Only `disk.rs` touches the file system: the rest works on text.

mod aligned;
mod disk;
mod error;
mod files;
mod header;
mod latency;
mod motion;
mod number;
mod positions;
mod table;
mod text;
mod times;

pub use disk::{Folder, read_text_file, toml_files_in};
pub use error::{FileError, LineError, quoted};
pub use files::{Files, NoFiles, TextFile};
pub use latency::{LatencyLog, TraceOptions};
pub use motion::read_motion;
pub use positions::{
    DRAWN_PLACE, FRAME_LOG, Positions, TRUE_PLACE, parse_positions, read_positions, widest_axes,
};
pub use text::decode;

use aligned::with_tabs;
use header::{Column, Header, plain};
use number::{DecimalMarks, leading_number, looks_numeric};
use table::{MAX_TITLE_LINES, Row, Table, starts_with_number, without_unit};
use times::{Times, time_of_day};
