//! The scenarios that are embedded in the binary: the article's six comparisons, and the tour.

use std::path::Path;

use super::Scenario;
use crate::logs::{FileError, NO_FILES};

/// A file's name without `.toml`, and its text.
type EmbeddedFile = (&'static str, &'static str);

/// Embeds `assets/FOLDER/NAME.toml` for each name. Only a macro can give `include_str!` a path.
macro_rules! embed {
    ($folder:literal, [$($name:literal,)*]) => {
        &[$(($name, include_str!(concat!("../../../assets/", $folder, "/", $name, ".toml")))),*]
    };
}

const PRESETS: &[EmbeddedFile] = embed!(
    "scenarios",
    [
        "1-local-vs-client-20hz",
        "2-local-vs-server-20hz",
        "3-all-three-20hz",
        "4-local-vs-client-5hz",
        "5-local-vs-server-5hz",
        "6-all-three-5hz",
    ]
);

const LESSONS: &[EmbeddedFile] = embed!(
    "lessons",
    [
        "01-authority",
        "02-steps",
        "03-lerp",
        "04-sync-rate",
        "05-jitter",
        "06-buffer",
        "07-extrapolation",
        "08-curves",
        "09-adaptive",
        "10-surprise",
        "11-input-lag",
        "12-prediction",
        "13-rubber-band",
        "14-reconciliation",
        "15-collision",
        "16-lag-compensation",
        "17-cover",
        "18-peek",
        "19-rollback",
        "20-input-delay",
        "21-what-to-use",
    ]
);

pub const LESSON_COUNT: usize = LESSONS.len();

/// Scenarios, each after the name of its file without `.toml`.
pub type Scenarios = Vec<(String, Scenario)>;

pub fn preset_scenarios() -> Result<Scenarios, FileError> {
    parse_all(PRESETS)
}

pub fn built_in_lessons() -> Result<Scenarios, FileError> {
    parse_all(LESSONS)
}

fn parse_all(files: &[EmbeddedFile]) -> Result<Scenarios, FileError> {
    let mut scenarios = Vec::new();
    for &(name, text) in files {
        let scenario = Scenario::from_toml(text, &NO_FILES)
            .map_err(|error| FileError::new(Path::new(name), error))?;
        scenarios.push((name.to_owned(), scenario));
    }
    Ok(scenarios)
}
