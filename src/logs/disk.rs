//! Reading files and folders. Nothing else in `logs` touches the file system.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::files::{Files, TextFile};
use super::text::decode;

const MAX_FILE_BYTES: u64 = 100_000_000;

#[derive(Debug, thiserror::Error)]
enum DiskError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is over 100 MB, which is the most that lerplab reads")]
    TooLarge,
    #[error("cannot be read as a folder: {0}")]
    UnreadableFolder(io::Error),
    #[error("holds no .toml file")]
    NoTomlFile,
}

pub fn read_text_file(path: &Path) -> Result<TextFile, FileError> {
    let bytes = read_bytes(path).map_err(|error| FileError::new(path, error))?;
    let text = decode(&bytes).map_err(|error| FileError::new(path, error))?;
    Ok(TextFile { path: path.to_owned(), text, is_utf8: str::from_utf8(&bytes).is_ok() })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, DiskError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(DiskError::TooLarge);
    }

    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(DiskError::TooLarge);
    }
    Ok(bytes)
}

/// Files on disk, with relative names taken from this folder.
pub struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    /// The folder that the program runs in.
    pub fn current() -> Self {
        Self(Path::new(""))
    }
}

impl Files for Folder<'_> {
    fn read(&self, name: &str) -> Result<TextFile, FileError> {
        // A path that was written on Windows has backslashes, which elsewhere are letters.
        let as_written = self.0.join(name);
        let with_slashes = self.0.join(name.replace('\\', "/"));
        let is_from_windows = !as_written.exists() && with_slashes.exists();
        read_text_file(if is_from_windows { &with_slashes } else { &as_written })
    }
}

/// A folder's `.toml` files, in the order of their names. There is at least one.
pub fn toml_files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = folder
        .read_dir()
        .map_err(|error| FileError::new(folder, DiskError::UnreadableFolder(error)))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| is_toml(path) && !is_hidden(path));
    if paths.is_empty() {
        return Err(FileError::new(folder, DiskError::NoTomlFile));
    }

    // Shorter numbers go first, so that 2 comes before 10.
    paths.sort_by_cached_key(|path| (leading_digit_count(path), path.clone()));
    Ok(paths)
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Such as the `._1.toml` that macOS leaves beside `1.toml` on a shared disk.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn leading_digit_count(path: &Path) -> usize {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    name.bytes().take_while(u8::is_ascii_digit).count()
}
