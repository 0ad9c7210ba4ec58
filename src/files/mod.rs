//! Reading a user's files, however they were saved, and saying what is wrong with one.

mod aligned;
mod header;
mod number;
mod positions;
mod table;
mod text;
mod times;

use std::fmt;
use std::path::Path;

pub use aligned::with_tabs;
pub use header::{Column, Header, plain};
pub use number::{DecimalMarks, leading_number, looks_numeric};
pub use positions::{
    DRAWN_PLACE, FRAME_LOG, Positions, TRUE_PLACE, Visit, parse_positions, read_positions,
    widest_axes,
};
pub use table::{MOST_TITLE_LINES, Row, Table, starts_with_number, without_unit};
pub use text::{decode, read_text};
pub use times::{Times, time_of_day};

/// A bad flag or file, as opposed to any other failure. It makes the exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

impl BadInput {
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

/// What is wrong with a text, and on which line.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    pub fn at_byte(text: &str, byte: usize, cause: impl Into<String>) -> Self {
        Self::new(1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count(), cause)
    }
}

/// A piece of a user's text, made short and safe to print.
pub fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(MOST_CHARS).collect();
    format!("`{start}{}`", if chars.next().is_some() { "..." } else { "" })
}
