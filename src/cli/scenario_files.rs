//! Reading scenarios and lessons from the user's disk.

use std::path::Path;

use crate::lab::scenario::{ReadOptions, Scenario, Scenarios, built_in_lessons};
use crate::logs::{FileError, Files, Folder, PositionOptions, read_text_file, toml_files_in};

const LOG_ADVICE: &str = ". This file was read as a scenario: give a latency log with --trace, \
    and a table of positions with --motion";

/// `from_flags` overrules what the scenario says of its motions' files.
pub fn read_scenario(
    path: &Path,
    options: ReadOptions,
    from_flags: &PositionOptions,
) -> Result<Scenario, FileError> {
    let file = read_text_file(path)?;
    let folder = Folder(path.parent().unwrap_or(Path::new("")));
    let files = Files { source: &folder, options: from_flags };
    let options = ReadOptions { is_utf8: file.is_utf8, ..options };
    Scenario::parse(&file.text, &files, options).map_err(|error| {
        let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        FileError::new(path, format!("{error}{}", if is_toml { "" } else { LOG_ADVICE }))
    })
}

/// The lessons in a folder, or else the built-in ones.
pub fn read_lessons(folder: Option<&Path>) -> Result<Scenarios, FileError> {
    let Some(folder) = folder else { return built_in_lessons() };
    let mut lessons = Vec::new();
    for path in toml_files_in(folder)? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        lessons.push((
            name,
            read_scenario(&path, ReadOptions::default(), &PositionOptions::default())?,
        ));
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
            read_scenario(&path, ReadOptions::default(), &PositionOptions::default())
        };

        assert!(read_as_shift_jis("version = 1\n# 補間\n").is_ok());
        let error = read_as_shift_jis("version = 1\ncaption = '補間'\n").err().unwrap();
        assert!(error.to_string().contains("line 2: caption"), "{error}");
        assert!(error.to_string().ends_with("save the file as UTF-8"), "{error}");
    }

    #[test]
    fn a_replacement_character_that_was_saved_as_utf8_is_text_like_any_other() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "version = 1\ncaption = 'a\u{fffd}b'\n").unwrap();
        assert_eq!(
            read_scenario(file.path(), ReadOptions::default(), &PositionOptions::default())
                .unwrap()
                .settings
                .caption,
            "a\u{fffd}b"
        );
    }
}
