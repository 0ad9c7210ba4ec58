//! Reading files and folders. Nothing else in `logs` touches the file system.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::files::{Source, TextFile};
use super::latency::{LatencyLog, TraceOptions};
use super::positions::{PositionOptions, read_motion};
use super::text::decode;
use crate::world::Motion;

const MAX_FILE_BYTES: u64 = 100_000_000;

pub fn read_text_file(path: &Path) -> Result<TextFile, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(FileError::new(path, "is over 100 MB, which is the most that lerplab reads"));
    }
    let text = decode(&bytes);
    Ok(TextFile { path: path.to_owned(), text, is_utf8: str::from_utf8(&bytes).is_ok() })
}

fn unreadable(path: &Path, error: io::Error) -> FileError {
    FileError::new(path, format!("cannot be read: {error}"))
}

/// Files on disk, with relative names taken from this folder.
pub struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    /// The folder that the program runs in.
    pub fn current() -> Self {
        Self(Path::new(""))
    }

    fn read(&self, name: &str) -> Result<TextFile, FileError> {
        // A path that was written on Windows has backslashes, which elsewhere are letters.
        let as_written = self.0.join(name);
        let with_slashes = self.0.join(name.replace('\\', "/"));
        let is_from_windows = !as_written.exists() && with_slashes.exists();
        read_text_file(if is_from_windows { &with_slashes } else { &as_written })
    }
}

impl Source for Folder<'_> {
    fn motion(&self, name: &str, options: &PositionOptions) -> Result<Motion, FileError> {
        read_motion(&self.read(name)?, options)
    }

    fn trace(&self, name: &str, options: TraceOptions) -> Result<LatencyLog, FileError> {
        LatencyLog::read(&self.read(name)?, options)
    }
}

/// A folder's `.toml` files, in the order of their names. There is at least one.
pub fn toml_files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = folder.read_dir().map_err(|error| unreadable(folder, error))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    // macOS leaves a hidden `._1.toml` beside `1.toml` on a shared disk.
    paths.retain(|path| name_of(path).ends_with(".toml") && !name_of(path).starts_with('.'));
    if paths.is_empty() {
        return Err(FileError::new(folder, "holds no .toml file"));
    }

    // Shorter numbers go first, so that 2 comes before 10.
    paths.sort_by_cached_key(|path| (leading_digit_count(path), path.clone()));
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn leading_digit_count(path: &Path) -> usize {
    name_of(path).chars().take_while(char::is_ascii_digit).count()
}
