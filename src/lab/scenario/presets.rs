//! The scenarios that are embedded in the binary: the article's six comparisons, and the tour.

use std::path::Path;

use super::Scenario;
use crate::logs::{FileError, NoFiles};

macro_rules! embedded {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../assets/", $folder, "/", $name, ".toml")))),*]
    };
}

const PRESETS: &[(&str, &str)] = embedded!["scenarios":
    "1-local-vs-client-20hz" "2-local-vs-server-20hz" "3-all-three-20hz"
    "4-local-vs-client-5hz" "5-local-vs-server-5hz" "6-all-three-5hz"
];

const LESSONS: &[(&str, &str)] = embedded!["lessons":
    "01-authority" "02-steps" "03-lerp" "04-sync-rate" "05-jitter" "06-buffer" "07-extrapolation"
    "08-curves" "09-adaptive" "10-input-lag" "11-prediction" "12-collision" "13-lag-compensation"
];

/// Each with its file's name.
pub type Scenarios = Vec<(String, Scenario)>;

pub fn preset_scenarios() -> Result<Scenarios, FileError> {
    parse_all(PRESETS)
}

pub fn built_in_lessons() -> Result<Scenarios, FileError> {
    parse_all(LESSONS)
}

fn parse_all(files: &[(&str, &str)]) -> Result<Scenarios, FileError> {
    let parse = |&(name, text): &(&str, &str)| {
        let scenario = Scenario::from_toml(text, &NoFiles);
        Ok((name.to_owned(), scenario.map_err(|fault| FileError::new(Path::new(name), fault))?))
    };
    files.iter().map(parse).collect()
}
