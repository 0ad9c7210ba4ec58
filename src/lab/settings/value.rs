//! A setting's value as text. Flags, panes, scenario files and addresses all write it the same way.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use strum::VariantNames;

use super::{Lang, RecordAs, Screens, Theme, ValueKind};
use crate::client::{Mode, Watch};
use crate::logs::{Files, quoted};
use crate::net::link::NamedLink;
use crate::net::protocol::SendRule;
use crate::world::{EntityId, MAX_MOTIONS, Motion, Movement};

pub trait Value: Sized {
    fn read(text: &str, kind: ValueKind, files: &Files) -> Result<Self>;
    fn write(&self) -> String;
}

/// A type whose own `FromStr` and `Display` will do, once the text suits the setting's kind.
trait Plain: FromStr + Display {}

impl Plain for u8 {}
impl Plain for f64 {}
impl Plain for bool {}
impl Plain for String {}
impl Plain for NamedLink {}
impl Plain for Mode {}
impl Plain for SendRule {}
impl Plain for Movement {}
impl Plain for Lang {}
impl Plain for Theme {}
impl Plain for RecordAs {}

impl<T: Plain> Value for T {
    fn read(text: &str, kind: ValueKind, _: &Files) -> Result<Self> {
        let tidy = match kind {
            ValueKind::Number { limit, .. } => limit.parse(text)?.to_string(),
            ValueKind::Text => text.to_owned(),
            _ => as_word(text),
        };
        tidy.parse().ok().with_context(|| not_one_of(text, &kind.choices().join(", ")))
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// A number, or `auto`.
impl Value for Option<f64> {
    fn read(text: &str, kind: ValueKind, files: &Files) -> Result<Self> {
        if as_word(text) == "auto" { Ok(None) } else { f64::read(text, kind, files).map(Some) }
    }

    fn write(&self) -> String {
        self.map_or("auto".to_owned(), |number| number.write())
    }
}

impl Value for Watch {
    fn read(text: &str, _: ValueKind, _: &Files) -> Result<Self> {
        match as_word(text).as_str() {
            "auto" => Ok(Self::Auto),
            "me" => Ok(Self::Me),
            name => EntityId::parse(name)
                .map(Self::Entity)
                .with_context(|| not_one_of(text, "auto, me or a name such as bot1")),
        }
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

impl Value for Screens {
    fn read(text: &str, _: ValueKind, _: &Files) -> Result<Self> {
        match as_word(text).as_str() {
            "auto" => Ok(Self::Auto),
            "all" => Ok(Self::All),
            name => match name.trim_start_matches("player").parse() {
                Ok(number @ 1..) => Ok(Self::Player(number)),
                _ => bail!("{} is not a player's number, such as 2, or all", quoted(text)),
            },
        }
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// Lanes are also a switch: on is all of them.
impl Value for BTreeSet<Mode> {
    fn read(text: &str, _: ValueKind, _: &Files) -> Result<Self> {
        match as_word(text).as_str() {
            "all" | "true" => Ok(Self::from(Mode::ALL)),
            "none" | "false" => Ok(Self::new()),
            list => list.split_terminator(',').map(parse_choice).collect(),
        }
    }

    fn write(&self) -> String {
        write_list(self.iter().map(Mode::to_string).collect(), ",")
    }
}

/// A file's name may hold a comma, so each motion has a line.
impl Value for Vec<Motion> {
    fn read(text: &str, _: ValueKind, files: &Files) -> Result<Self> {
        let mut motions = Self::new();
        for name in text.lines().filter(|name| !name.eq_ignore_ascii_case("none")) {
            ensure!(motions.len() < MAX_MOTIONS, "there can be at most {MAX_MOTIONS} motions");
            motions.push(match Motion::built_in(name) {
                Some(motion) => motion,
                None => files.source.motion(name, files.options)?,
            });
        }
        Ok(motions)
    }

    fn write(&self) -> String {
        write_list(self.iter().map(Motion::name).collect(), "\n")
    }
}

fn write_list(items: Vec<String>, separator: &str) -> String {
    if items.is_empty() { "none".to_owned() } else { items.join(separator) }
}

/// Reads the name of one of an enum's variants.
pub fn parse_choice<T: FromStr + VariantNames>(text: &str) -> Result<T> {
    as_word(text).parse().ok().with_context(|| not_one_of(text, &T::VARIANTS.join(", ")))
}

fn as_word(text: &str) -> String {
    text.trim().to_lowercase()
}

fn not_one_of(text: &str, choices: &str) -> String {
    format!("{} is not one of {choices}", quoted(text))
}
