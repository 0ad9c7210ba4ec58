//! What can be wrong with a scenario file.

use std::num::ParseIntError;

use super::format::{FORMAT_VERSION, Key};
use super::panes::PanesError;
use super::script_text::ScriptError;
use crate::lab::settings::ValueError;
use crate::logs::{FileError, OptionError, printable, quoted};

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("this is not TOML: {}", .0.message().replace('\n', "; "))]
    NotToml(Box<toml::de::Error>),
    #[error("the quotes here are curly, as a word processor makes them; use straight ones: \"")]
    CurlyQuotes,
    #[error(
        "in double quotes a backslash begins an escape; \
         write a path with / instead, or put it in single quotes"
    )]
    BackslashInQuotes,
    #[error("this is not TOML; text needs quotes, so write {key} = {}", printable(quoted_value))]
    BareText { key: String, quoted_value: String },
    #[error("some of the text here is in another encoding; save the file as UTF-8")]
    NotUtf8,
    #[error("the format version is missing; begin with `version = {FORMAT_VERSION}`")]
    MissingVersion,
    #[error("{} is not a key here; choose from {}", quoted(name), choices.join(", "))]
    UnknownKey { name: String, choices: Vec<&'static str> },
    #[error(
        "{} is for the whole run; move it above the first [[change]] or [[moment]]",
        quoted(.0.name())
    )]
    TopLevelKeyInTable(Key),
    #[error("write each {name} as `[[{name}]]`, with {}", contents_of(*.0), name = .0.name())]
    MalformedTable(Key),
    #[error("{}: {cause}", key.name())]
    BadEntry { key: Key, cause: EntryError },
}

fn contents_of(table: Key) -> &'static str {
    match table {
        Key::Moment => "its time as `from = SECONDS` and a later `to = SECONDS`",
        Key::Recommendation => "its text as `when` and `use`",
        _ => "its time as `at = SECONDS`",
    }
}

/// What can be wrong with the value of one key.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error("a {0} makes no sense here")]
    WrongType(&'static str),
    #[error(transparent)]
    IntegerTooLarge(#[from] ParseIntError),
    #[error(
        "{} is not a format that this lerplab reads; it reads version {FORMAT_VERSION}",
        quoted(.0)
    )]
    UnknownVersion(String),
    #[error("{} is not a whole number from 0", quoted(.0))]
    NotASeed(String),
    #[error("{} is not a place on the field, such as [480, 270]", quoted(.0))]
    NotOnField(String),
    #[error("a control needs at least two values; list them as `choices`")]
    TooFewChoices,
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error(transparent)]
    Panes(#[from] PanesError),
    #[error(transparent)]
    File(#[from] FileError),
}
