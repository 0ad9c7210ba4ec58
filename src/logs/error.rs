//! Errors that point at a user's file, and at a line in it.

use std::error::Error;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Something is wrong with a file that the user named. It makes the exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: Box<dyn Error + Send + Sync>,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

/// What is wrong with a text, and on which line.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl LineError {
    pub fn new(line: usize, cause: impl Display) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// An error on the line that holds the `byte`th byte of `text`.
    pub fn at_byte(text: &str, byte: usize, cause: impl Display) -> Self {
        let line_breaks = text.bytes().take(byte).filter(|&byte| byte == b'\n').count();
        Self::new(line_breaks + 1, cause)
    }
}
