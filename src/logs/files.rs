//! Where the files that a scenario or a flag names come from.

use std::path::{Path, PathBuf};

use super::error::FileError;
use super::positions::PositionOptions;

pub struct TextFile {
    pub path: PathBuf,
    /// With `\n` for every kind of line ending.
    pub text: String,
    /// Whether the file's bytes were valid UTF-8, so that no character can have been lost.
    pub is_utf8: bool,
}

/// On the desktop this is a `Folder`. The built-in lessons need none, so they use `NoFiles`.
pub trait Files {
    fn read(&self, name: &str) -> Result<TextFile, FileError>;

    /// How to read one that is a table of positions.
    fn position_options(&self) -> PositionOptions {
        PositionOptions::default()
    }
}

/// The same files, for a user who has said which columns and unit of time they have.
pub struct FilesWithOptions<'a> {
    pub files: &'a dyn Files,
    pub options: &'a PositionOptions,
}

impl Files for FilesWithOptions<'_> {
    fn read(&self, name: &str) -> Result<TextFile, FileError> {
        self.files.read(name)
    }

    fn position_options(&self) -> PositionOptions {
        self.options.clone()
    }
}

pub struct NoFiles;

#[derive(Debug, thiserror::Error)]
#[error("cannot be read: no files are available here")]
struct Unavailable;

impl Files for NoFiles {
    fn read(&self, name: &str) -> Result<TextFile, FileError> {
        Err(FileError::new(Path::new(name), Unavailable))
    }
}
