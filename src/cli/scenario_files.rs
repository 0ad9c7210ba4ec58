//! Scenarios from the user's disk.

use std::path::Path;

use crate::lab::scenario::{Scenario, Scenarios, built_in_lessons};
use crate::logs::{FileError, Folder, read_text_file, toml_files_in};

/// The `replaced` keys are passed over, so that a file which one names may be missing.
pub fn read_scenario(path: &Path, replaced: &[&str]) -> Result<Scenario, FileError> {
    let file = read_text_file(path)?;
    let folder = Folder(path.parent().unwrap_or(Path::new("")));
    Scenario::parse(&file.text, &folder, replaced).map_err(|error| FileError::new(path, error))
}

/// The lessons in a folder, or else the built-in ones.
pub fn lessons(folder: Option<&Path>) -> Result<Scenarios, FileError> {
    let Some(folder) = folder else { return built_in_lessons() };
    let mut lessons = Vec::new();
    for path in toml_files_in(folder)? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        lessons.push((name, read_scenario(&path, &[])?));
    }
    Ok(lessons)
}
