//! A setting's value as text. Flags, panes and scenario files all write it the same way.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use strum::VariantNames;

use super::{Change, Limit, Setting, ValueError};
use crate::client::{Mode, Watch};
use crate::logs::{Files, read_motion};
use crate::world::{EntityId, MAX_MOTIONS, Motion};

impl Setting {
    pub fn named(name: &str) -> Result<Self, ValueError> {
        name.parse().map_err(|_| ValueError::NotASetting(name.to_owned()))
    }

    /// Reads a value for this setting. A motion may name one of the `files`.
    pub fn parse(self, text: &str, files: &dyn Files) -> Result<Change, ValueError> {
        let word = text.trim().to_lowercase();
        Ok(match self {
            Self::Preset => Change::Preset(Limit::PRESET.parse(text)? as u8),
            Self::Link => Change::Link(parse_choice(&word)?),
            Self::Mode => Change::Mode(parse_mode(&word)?),
            Self::SyncHz => Change::SyncHz(Limit::SYNC_HZ_RANGE.parse(text)? as u8),
            Self::Send => Change::Send(parse_choice(&word)?),
            Self::BufferMs => Change::BufferMs(parse_buffer_ms(text)?),
            Self::Latency => Change::Latency(Limit::DELAY_MS.parse(text)?),
            Self::Jitter => Change::Jitter(Limit::DELAY_MS.parse(text)?),
            Self::Loss => Change::Loss(Limit::PERCENT.parse(text)?),
            Self::Burst => Change::Burst(Limit::BURST.parse(text)?),
            Self::Duplicate => Change::Duplicate(Limit::PERCENT.parse(text)?),
            Self::Motion => Change::Motion(parse_motions(text, files)?),
            Self::Movement => Change::Movement(parse_choice(&word)?),
            Self::Collide => Change::Collide(parse_switch(&word)?),
            Self::Rewind => Change::Rewind(parse_switch(&word)?),
            Self::Reconcile => Change::Reconcile(parse_switch(&word)?),
            Self::Guess => Change::Guess(parse_switch(&word)?),
            Self::Velocity => Change::Velocity(parse_switch(&word)?),
            Self::Title => Change::Title(text.to_owned()),
            Self::TitleJa => Change::TitleJa(text.to_owned()),
            Self::Caption => Change::Caption(text.to_owned()),
            Self::CaptionJa => Change::CaptionJa(text.to_owned()),
            Self::Watch => Change::Watch(parse_watch(&word)?),
            Self::Lanes => Change::Lanes(parse_lanes(&word)?),
            Self::Lang => Change::Lang(parse_choice(&word)?),
            Self::Hud => Change::Hud(parse_switch(&word)?),
            Self::Plots => Change::Plots(parse_switch(&word)?),
            Self::Trails => Change::Trails(parse_switch(&word)?),
            Self::Markers => Change::Markers(parse_switch(&word)?),
            Self::Clean => Change::Clean(parse_switch(&word)?),
            Self::Diagram => Change::Diagram(parse_switch(&word)?),
            Self::Timeline => Change::Timeline(parse_switch(&word)?),
            Self::LagBar => Change::LagBar(parse_switch(&word)?),
            Self::Details => Change::Details(parse_switch(&word)?),
            Self::Zoom => Change::Zoom(parse_switch(&word)?),
            Self::Theme => Change::Theme(parse_choice(&word)?),
        })
    }
}

/// The value alone, as `Setting::parse` reads it.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Preset(number) | Self::SyncHz(number) => number.fmt(f),
            Self::Latency(number)
            | Self::Jitter(number)
            | Self::Loss(number)
            | Self::Burst(number)
            | Self::Duplicate(number)
            | Self::BufferMs(Some(number)) => number.fmt(f),
            Self::Collide(is_on)
            | Self::Rewind(is_on)
            | Self::Reconcile(is_on)
            | Self::Guess(is_on)
            | Self::Velocity(is_on)
            | Self::Hud(is_on)
            | Self::Plots(is_on)
            | Self::Trails(is_on)
            | Self::Markers(is_on)
            | Self::Clean(is_on)
            | Self::Diagram(is_on)
            | Self::Timeline(is_on)
            | Self::LagBar(is_on)
            | Self::Details(is_on)
            | Self::Zoom(is_on) => is_on.fmt(f),
            Self::Title(text)
            | Self::TitleJa(text)
            | Self::Caption(text)
            | Self::CaptionJa(text) => text.fmt(f),
            Self::Link(link) => link.fmt(f),
            Self::Mode(mode) => mode.fmt(f),
            Self::Send(rule) => rule.fmt(f),
            Self::Movement(movement) => movement.fmt(f),
            Self::Lang(lang) => lang.fmt(f),
            Self::Theme(theme) => theme.fmt(f),
            Self::BufferMs(None) | Self::Watch(Watch::Auto) => f.write_str("auto"),
            Self::Watch(Watch::Me) => f.write_str("me"),
            Self::Watch(Watch::Entity(id)) => id.fmt(f),
            Self::Lanes(modes) => write_list(f, modes.iter().map(Mode::to_string), ","),
            // A file's name may hold a comma, so each motion has a line.
            Self::Motion(motions) => write_list(f, motions.iter().map(Motion::name), "\n"),
        }
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    items: impl Iterator<Item = String>,
    separator: &str,
) -> fmt::Result {
    let items: Vec<String> = items.collect();
    if items.is_empty() { f.write_str("none") } else { f.write_str(&items.join(separator)) }
}

/// Reads the name of one of an enum's variants.
pub fn parse_choice<T: FromStr + VariantNames>(word: &str) -> Result<T, ValueError> {
    word.parse().map_err(|_| ValueError::NotAChoice { text: word.to_owned(), choices: T::VARIANTS })
}

pub fn parse_switch(word: &str) -> Result<bool, ValueError> {
    let choices = &["true", "false"];
    word.parse().map_err(|_| ValueError::NotAChoice { text: word.to_owned(), choices })
}

fn parse_mode(word: &str) -> Result<Mode, ValueError> {
    word.trim().parse().map_err(|_| ValueError::NotAMode(word.to_owned()))
}

fn parse_buffer_ms(text: &str) -> Result<Option<f64>, ValueError> {
    if text.trim().eq_ignore_ascii_case("auto") {
        Ok(None)
    } else {
        Limit::BUFFER_MS.parse(text).map(Some)
    }
}

fn parse_watch(word: &str) -> Result<Watch, ValueError> {
    match word {
        "auto" => Ok(Watch::Auto),
        "me" => Ok(Watch::Me),
        name => match EntityId::parse(name) {
            Some(id) => Ok(Watch::Entity(id)),
            None => Err(ValueError::NotWatchable(name.to_owned())),
        },
    }
}

fn parse_lanes(word: &str) -> Result<BTreeSet<Mode>, ValueError> {
    match word {
        "all" | "true" => Ok(BTreeSet::from(Mode::ALL)),
        "none" | "false" | "" => Ok(BTreeSet::new()),
        list => list.split(',').map(parse_mode).collect(),
    }
}

/// Each line is a built-in motion's name, or else a file's.
fn parse_motions(text: &str, files: &dyn Files) -> Result<Vec<Motion>, ValueError> {
    let names: Vec<&str> = text.lines().filter(|name| !name.eq_ignore_ascii_case("none")).collect();
    if names.len() > MAX_MOTIONS {
        return Err(ValueError::TooManyMotions);
    }
    let mut motions = Vec::new();
    for name in names {
        motions.push(match Motion::built_in(name) {
            Some(motion) => motion,
            None => read_motion(&files.read(name)?, &files.position_options())?,
        });
    }
    Ok(motions)
}
