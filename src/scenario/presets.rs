//! The article's six comparisons, as scenarios embedded in the binary.

use std::path::Path;

use super::Scenario;
use crate::files::Fault;

macro_rules! embedded {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/scenarios/", $name, ".toml")))),*]
    };
}

const PRESETS: [(&str, &str); 6] = embedded![
    "1-local-vs-client-20hz",
    "2-local-vs-server-20hz",
    "3-all-three-20hz",
    "4-local-vs-client-5hz",
    "5-local-vs-server-5hz",
    "6-all-three-5hz"
];

pub fn preset_scenarios() -> Result<Vec<(&'static str, Scenario)>, Fault> {
    PRESETS
        .iter()
        .map(|&(name, text)| Ok((name, Scenario::from_toml(text, Path::new(""))?)))
        .collect()
}
