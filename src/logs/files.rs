//! Where the files that a scenario or a flag names come from.

use std::path::{Path, PathBuf};

use super::error::{FileError, LogError};
use super::positions::PositionOptions;
use super::text::has_undecodable;

pub struct TextFile {
    pub path: PathBuf,
    /// With `\n` for every kind of line ending.
    pub text: String,
    /// Whether the file's bytes were valid UTF-8, so that no character can have been lost.
    pub is_utf8: bool,
}

impl TextFile {
    /// An error in this file, with advice if the encoding of its line may be to blame.
    pub(super) fn error(&self, error: LogError) -> FileError {
        let mut message = error.to_string();
        if self.text.lines().nth(error.line - 1).is_some_and(has_undecodable) {
            message += "; some characters are not UTF-8, so save the file as UTF-8";
        }
        FileError::new(&self.path, message)
    }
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

impl Files for NoFiles {
    fn read(&self, name: &str) -> Result<TextFile, FileError> {
        Err(FileError::new(Path::new(name), "cannot be read: no files are available here"))
    }
}
