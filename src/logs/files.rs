//! Where the files that a scenario or a flag names come from.

use std::path::{Path, PathBuf};

use super::error::{FileError, LineError};
use super::latency::{LatencyLog, TraceOptions};
use super::positions::PositionOptions;
use super::text::has_undecodable;
use crate::world::Motion;

pub struct TextFile {
    pub path: PathBuf,
    /// With `\n` for every kind of line ending.
    pub text: String,
    /// Whether the file's bytes were valid UTF-8, so that no character can have been lost.
    pub is_utf8: bool,
}

impl TextFile {
    /// An error in this file, with advice if the encoding of its line may be to blame.
    pub(super) fn error(&self, error: LineError) -> FileError {
        let mut message = error.to_string();
        if self.text.lines().nth(error.line - 1).is_some_and(has_undecodable) {
            message += "; some characters are not UTF-8, so save the file as UTF-8";
        }
        FileError::new(&self.path, message)
    }
}

/// On the desktop this is a `Folder`. The built-in lessons and the page use `NO_FILES`.
///
/// The readers of logs are reached only through here, so the page is built without them.
pub trait Source {
    fn motion(&self, name: &str, options: &PositionOptions) -> Result<Motion, FileError>;

    fn trace(&self, name: &str, options: TraceOptions) -> Result<LatencyLog, FileError>;
}

/// Files, with the columns and the unit of time that the user has said they have.
pub struct Files<'a> {
    pub source: &'a dyn Source,
    pub options: &'a PositionOptions,
}

pub const NO_FILES: Files =
    Files { source: &NoFiles, options: &PositionOptions { columns: None, time_unit: None } };

struct NoFiles;

impl Source for NoFiles {
    fn motion(&self, name: &str, _: &PositionOptions) -> Result<Motion, FileError> {
        Err(FileError::new(Path::new(name), "it is not car or ball, and no file can be read here"))
    }

    fn trace(&self, name: &str, _: TraceOptions) -> Result<LatencyLog, FileError> {
        Err(FileError::new(Path::new(name), "no file can be read here"))
    }
}
