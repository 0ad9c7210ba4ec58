//! What a setting is: how it is read, written, stepped and offered. `settings.rs` lists them.

use std::fmt;

use super::{Limit, SETTINGS, Settings};
use crate::files::quoted;

#[derive(Clone, Copy)]
pub enum Kind {
    /// With the values that the panel steps through, and its `{}` in a pattern with the unit.
    Number(Limit, &'static [u16], &'static str),
    Choice(&'static [&'static str]),
    Text,
    /// Its flag is `--name`, or `--no-name` if it is on by default.
    Switch,
    /// Its flag may stand alone, for the first of these two values. Its key swaps them.
    List([&'static str; 2]),
    /// Files, or these names, a line each. Its flag may be repeated, and its key goes through the names.
    Files(&'static [&'static str]),
}

/// The heading of its flag in `--help`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Run,
    Link,
    /// The server's.
    World,
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Down,
    Up,
}

/// How a setting is offered.
#[derive(Clone, Copy)]
pub struct Offer {
    pub kind: Kind,
    pub group: Group,
    /// What stands for its value in `--help`.
    pub placeholder: &'static str,
    pub key: Option<char>,
    /// Its place in the panel.
    pub row: Option<u8>,
    /// Sets whatever follows from it.
    pub then: fn(&mut Settings),
    /// The value in force, where that is not simply the one that was set.
    pub in_force: Option<fn(&Settings) -> String>,
}

impl Offer {
    pub const fn new(group: Group, placeholder: &'static str, kind: Kind) -> Self {
        Self { kind, group, placeholder, key: None, row: None, then: |_| {}, in_force: None }
    }

    pub const fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub const fn row(self, row: u8) -> Self {
        Self { row: Some(row), ..self }
    }

    pub const fn then(self, then: fn(&mut Settings)) -> Self {
        Self { then, ..self }
    }

    pub const fn in_force(self, value: fn(&Settings) -> String) -> Self {
        Self { in_force: Some(value), ..self }
    }
}

pub struct Setting {
    /// Its scenario key. Its flag has hyphens in place of the underscores.
    pub name: &'static str,
    pub help: &'static str,
    pub offer: Offer,
    pub spell: fn(&Settings) -> String,
    pub(super) read: fn(&mut Settings, &str) -> Result<(), String>,
    pub(super) copy: fn(&Settings, &mut Settings),
}

impl Setting {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let found = SETTINGS.iter().find(|setting| setting.name == name);
        found.ok_or_else(|| format!("{} is not a setting", quoted(name)))
    }

    pub fn parse(&'static self, text: &str) -> Result<Change, String> {
        let (mut holder, lowered) = (Settings::default(), text.trim().to_lowercase());
        match self.offer.kind {
            // Only a setting that can follow another takes `auto`.
            Kind::Number(..) if lowered == "auto" && self.offer.in_force.is_some() => {}
            Kind::Number(limit, ..) => (self.read)(&mut holder, &limit.parse(text)?.to_string())?,
            Kind::Text | Kind::Files(_) => (self.read)(&mut holder, text)?,
            _ => (self.read)(&mut holder, &lowered)?,
        }
        Ok(self.as_in(&holder))
    }

    /// The change to the value that it has in `settings`.
    pub fn as_in(&'static self, settings: &Settings) -> Change {
        Change { setting: self, holder: settings.clone() }
    }

    pub fn in_force(&self, settings: &Settings) -> String {
        self.offer.in_force.unwrap_or(self.spell)(settings)
    }

    /// One step of its key or of its buttons in the panel.
    pub fn turned(&'static self, turn: Turn, settings: &Settings) -> Option<Change> {
        let cycle = |choices: &[&str]| {
            let at = choices.iter().position(|choice| *choice == self.in_force(settings));
            let step = if turn == Turn::Up { 1 } else { choices.len() - 1 };
            choices[(at.unwrap_or(0) + step) % choices.len()].to_owned()
        };
        let text = match self.offer.kind {
            Kind::Choice(choices) | Kind::Files(choices) => cycle(choices),
            Kind::List(choices) => cycle(&choices),
            Kind::Text => return None,
            Kind::Switch => cycle(&["false", "true"]),
            Kind::Number(_, steps, _) => {
                let value: f64 = self.in_force(settings).parse().ok()?;
                let mut steps = steps.iter().map(|&step| f64::from(step));
                let next = match turn {
                    Turn::Up => steps.find(|&step| step > value),
                    Turn::Down => steps.rfind(|&step| step < value),
                };
                // Past either end lies `auto`, for a setting that has it.
                next.map_or("auto".to_owned(), |step| step.to_string())
            }
        };
        self.parse(&text).ok()
    }
}

/// A new value for one setting.
#[derive(Clone)]
pub struct Change {
    pub setting: &'static Setting,
    /// Only the one field matters. It spares the settings an enum of their types.
    holder: Settings,
}

impl Change {
    pub fn parse(name: &str, text: &str) -> Result<Self, String> {
        Setting::named(name)?.parse(text)
    }

    pub fn value(&self) -> String {
        (self.setting.spell)(&self.holder)
    }
}

impl fmt::Debug for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.setting.name, self.value())
    }
}

impl Settings {
    pub fn apply(&mut self, change: &Change) {
        (change.setting.copy)(&change.holder, self);
        (change.setting.offer.then)(self);
    }

    /// The fewest changes that turn `earlier` into these.
    pub fn changes_from(&self, earlier: &Self) -> Vec<Change> {
        let mut earlier = earlier.clone();
        let change = |setting: &'static Setting| {
            let differs = (setting.spell)(self) != (setting.spell)(&earlier);
            differs.then(|| setting.as_in(self)).inspect(|change| earlier.apply(change))
        };
        SETTINGS.iter().filter_map(change).collect()
    }
}
