//! Reading and writing the types that settings have.

use super::{Lang, Theme};
use crate::client::{Mode, Modes, Watch};
use crate::files::quoted;
use crate::link::{LINK_NAMES, NAMED_LINKS, NamedLink};
use crate::world::{EntityId, MOST_MOTIONS, Motion, Movement};

/// A type that a setting can have.
pub trait Value: Sized {
    fn parse(text: &str) -> Result<Self, String>;
    /// As `parse` reads it.
    fn spell(&self) -> String;
}

fn choose<T: Copy>(text: &str, names: &[&str], values: &[T]) -> Result<T, String> {
    let place = names.iter().position(|name| *name == text);
    place
        .map(|place| values[place])
        .ok_or_else(|| format!("{} is not one of {}", quoted(text), names.join(", ")))
}

macro_rules! spelled_as_in_rust {
    ($($kind:ty),*) => {$(
        impl Value for $kind {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse::<Self>().map_err(|error| error.to_string())
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

spelled_as_in_rust!(u8, f64, String, Mode);

impl Value for bool {
    fn parse(text: &str) -> Result<Self, String> {
        choose(text, &["true", "false"], &[true, false])
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

impl Value for Option<f64> {
    fn parse(text: &str) -> Result<Self, String> {
        f64::parse(text).map(Some)
    }

    fn spell(&self) -> String {
        self.map_or("auto".to_owned(), |number| number.spell())
    }
}

macro_rules! spelled_by_name {
    ($($kind:ty: $all:expr;)*) => {$(
        impl Value for $kind {
            fn parse(text: &str) -> Result<Self, String> {
                choose(text, &Self::NAMES, &$all)
            }

            fn spell(&self) -> String {
                Self::NAMES[*self as usize].to_owned()
            }
        }
    )*};
}

spelled_by_name! {
    Lang: [Lang::En, Lang::Ja];
    Theme: Theme::ALL;
    Movement: [Movement::Direct, Movement::Car];
}

impl Value for NamedLink {
    fn parse(text: &str) -> Result<Self, String> {
        choose(text, &LINK_NAMES, &NAMED_LINKS)
    }

    fn spell(&self) -> String {
        self.name.to_owned()
    }
}

impl Value for Modes {
    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "all" | "true" => Ok(Self::ALL),
            "none" | "false" | "" => Ok(Self::NONE),
            _ => {
                let listed: Vec<Mode> =
                    text.split(',').map(str::parse).collect::<Result<_, _>>()?;
                Ok(Self::from_fn(|mode| listed.contains(&mode)))
            }
        }
    }

    fn spell(&self) -> String {
        match *self {
            Self::NONE => "none".to_owned(),
            _ => Vec::from_iter(self.iter().map(Mode::name)).join(","),
        }
    }
}

impl Value for Vec<Motion> {
    fn parse(text: &str) -> Result<Self, String> {
        let names = Vec::from_iter(text.lines().filter(|name| !name.eq_ignore_ascii_case("none")));
        if names.len() > MOST_MOTIONS {
            return Err(format!("there can be at most {MOST_MOTIONS} motions"));
        }
        names.into_iter().map(|name| Motion::open(name).map_err(|error| error.0)).collect()
    }

    fn spell(&self) -> String {
        self.iter()
            .map(Motion::name)
            .reduce(|names, name| names + "\n" + &name)
            .unwrap_or("none".to_owned())
    }
}

impl Value for Watch {
    fn parse(text: &str) -> Result<Self, String> {
        let text = &*text.trim().to_lowercase();
        match text {
            "auto" => Ok(Self::Auto),
            "me" => Ok(Self::Me),
            _ => EntityId::named(text)
                .map(Self::Entity)
                .ok_or_else(|| format!("{} is not auto, me or a name such as bot1", quoted(text))),
        }
    }

    fn spell(&self) -> String {
        match self {
            Self::Auto => "auto".to_owned(),
            Self::Me => "me".to_owned(),
            Self::Entity(id) => id.to_string(),
        }
    }
}
