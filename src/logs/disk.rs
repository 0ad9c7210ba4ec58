//! The file system.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{FileError, Files, TextFile, decode};

const MAX_BYTES: u64 = 100_000_000;

/// The file's text, with `\n` for every kind of line ending.
pub fn read_text_file(path: &Path) -> Result<TextFile, FileError> {
    let unreadable = |error| FileError::new(path, format!("cannot be read: {error}"));
    let too_large = || FileError::new(path, "is over 100 MB, which is the most that lerplab reads");
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    let text = decode(bytes).map_err(|error| FileError::new(path, error))?;
    Ok(TextFile { path: path.to_owned(), text })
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
        read_text_file(&self.0.join(name))
    }
}

/// A folder's `.toml` files, in the order of their names. There is at least one.
pub fn toml_files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = folder
        .read_dir()
        .map_err(|error| FileError::new(folder, format!("cannot be read as a folder: {error}")))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")));
    if paths.is_empty() {
        return Err(FileError::new(folder, "holds no .toml file"));
    }
    // Shorter numbers first, so that 2 comes before 10.
    paths.sort_by_cached_key(|path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let digits = name.bytes().take_while(u8::is_ascii_digit).count();
        (digits, path.clone())
    });
    Ok(paths)
}
