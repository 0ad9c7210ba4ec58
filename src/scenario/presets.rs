//! The scenarios that are embedded in the binary: the article's six comparisons, and the tour.

use std::path::Path;

use super::Scenario;
use crate::files::BadInput;

macro_rules! embedded {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../assets/", $folder, "/", $name, ".toml")))),*]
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

pub fn preset_scenarios() -> Result<Scenarios, BadInput> {
    parse_all(PRESETS)
}

/// The built-in ones, or those in a folder, in the order of their names.
pub fn lessons(folder: Option<&Path>) -> Result<Scenarios, BadInput> {
    let Some(folder) = folder else { return parse_all(LESSONS) };
    let entries = folder.read_dir().map_err(|error| {
        BadInput::in_file(folder, format!("cannot be read as a folder: {error}"))
    })?;
    let paths = entries.flatten().map(|entry| entry.path());
    let mut paths =
        Vec::from_iter(paths.filter(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        }));
    if paths.is_empty() {
        return Err(BadInput::in_file(folder, "holds no .toml file"));
    }
    // Shorter numbers first, so that 2 comes before 10.
    paths.sort_by_cached_key(|path| {
        (name_of(path).bytes().take_while(u8::is_ascii_digit).count(), path.clone())
    });
    paths.iter().map(|path| Ok((name_of(path), Scenario::read(path, &[])?))).collect()
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn parse_all(files: &[(&str, &str)]) -> Result<Scenarios, BadInput> {
    let parse = |&(name, text): &(&str, &str)| {
        let scenario = Scenario::from_toml(text, Path::new(""));
        Ok((name.to_owned(), scenario.map_err(|fault| BadInput::in_file(Path::new(name), fault))?))
    };
    files.iter().map(parse).collect()
}
