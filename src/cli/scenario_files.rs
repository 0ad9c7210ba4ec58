//! Reading scenarios and lessons from the user's disk.

use std::path::Path;

use crate::lab::scenario::{Scenario, Scenarios, built_in_lessons};
use crate::logs::{
    FileError, Folder, LineError, TextFile, has_undecodable, read_text_file, toml_files_in,
};

#[derive(Debug, thiserror::Error)]
#[error("some characters are not UTF-8; save the file as UTF-8")]
struct NotUtf8;

/// The `replaced` keys are skipped, so a file that one of them names may be missing.
pub fn read_scenario(path: &Path, replaced: &[&str]) -> Result<Scenario, FileError> {
    let file = read_text_file(path)?;
    require_utf8(&file)?;

    let folder = Folder(path.parent().unwrap_or(Path::new("")));
    Scenario::parse(&file.text, &folder, replaced).map_err(|error| FileError::new(path, error))
}

/// A scenario's words are captions and file names, so none may be lost. A comment's may.
fn require_utf8(file: &TextFile) -> Result<(), FileError> {
    for (line, line_number) in file.text.lines().zip(1..) {
        let is_comment = line.trim_start().starts_with('#');
        if has_undecodable(line) && !is_comment {
            let error = LineError { line: line_number, cause: NotUtf8 };
            return Err(FileError::new(&file.path, error));
        }
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_in_another_code_page_is_refused_and_a_comment_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lesson.toml");
        let read_as_shift_jis = |text: &str| {
            let (bytes, _, _) = encoding_rs::SHIFT_JIS.encode(text);
            std::fs::write(&path, bytes).unwrap();
            read_scenario(&path, &[])
        };

        assert!(read_as_shift_jis("version = 1\n# 補間\n").is_ok());
        let error = read_as_shift_jis("version = 1\ncaption = '補間'\n").err().unwrap();
        assert!(error.to_string().contains("line 2: some characters are not UTF-8"), "{error}");
    }
}
