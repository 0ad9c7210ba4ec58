//! How a setting is offered to the user: its group, its kind of value, and the steps of its buttons.

use super::{Change, Limit, Setting, Settings};
use crate::logs::NO_FILES;

#[derive(Clone, Copy)]
pub struct Spec {
    pub group: Group,
    pub kind: ValueKind,
    pub help: &'static str,
}

/// The heading of a flag in `--help`, and the tab of a row under More.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// The client's own. Under More, their tab is Client.
    Run,
    Link,
    /// The settings that belong to the server.
    World,
    Picture,
}

#[derive(Clone, Copy)]
pub enum ValueKind {
    Number {
        limit: Limit,
        /// How it is shown, with `{}` for the number.
        format: &'static str,
        steps: &'static [u16],
    },
    Choice(&'static [&'static str]),
    Text,
    /// On or off. Its flag is `--name` or `--no-name`.
    Switch,
    /// A list of modes. Its flag alone means all of them.
    Modes,
    /// A list of built-in motions and files, one on each line. Its flag may be repeated.
    Motions,
}

/// The direction in which a button changes a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Down,
    Up,
}

impl ValueKind {
    /// The values that its buttons step through, in order.
    pub fn choices(self) -> Vec<String> {
        let names: &[&str] = match self {
            Self::Number { steps, .. } => return steps.iter().map(u16::to_string).collect(),
            Self::Choice(names) => names,
            Self::Text => &[],
            Self::Switch => &["false", "true"],
            Self::Modes => &["all", "none"],
            Self::Motions => &["none", "car", "ball"],
        };
        names.iter().map(|&name| name.to_owned()).collect()
    }
}

impl Setting {
    /// What one press of its button does. `None` at either end of a number's steps.
    pub fn stepped(self, step: Step, settings: &Settings) -> Option<Change> {
        let current = settings.text_in_force(self);
        let kind = self.spec().kind;
        let mut choices = kind.choices();
        // A named value that is not among the choices counts as the first.
        let current_choice = choices.iter().find(|&choice| *choice == current);
        let current_choice = current_choice.or(choices.first())?.clone();
        if step == Step::Down {
            choices.reverse();
        }

        let next = if let ValueKind::Number { .. } = kind {
            let current: f64 = current.parse().ok()?;
            let is_beyond =
                |number| if step == Step::Up { number > current } else { number < current };
            let next = choices.iter().find(|choice| choice.parse::<f64>().is_ok_and(is_beyond));
            // A number that may be automatic is so past both ends.
            next.map_or("auto", String::as_str)
        } else {
            choices.iter().cycle().skip_while(|&choice| *choice != current_choice).nth(1)?
        };
        self.parse(next, &NO_FILES).ok()
    }
}
