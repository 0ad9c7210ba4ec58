//! The ways to draw blue: one row for each.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::smoother::{Setup, Smoother, smoother};
use crate::smoothing::{
    AdaptiveConfig, BufferedConfig, ExtrapolateConfig, HermiteConfig, LerpConfig, SnapConfig,
};

/// How a mode chooses the moment that it draws.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// It chases the newest snapshot.
    Newest,
    /// It plays behind by the buffer setting.
    SetBuffer,
    /// It plays behind by a buffer of its own choice.
    OwnBuffer,
    /// The same, but one's own square is predicted.
    Predicted,
}

macro_rules! modes {
    ($($mode:ident: $name:literal, $timing:ident, $config:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mode { $($mode),* }

        impl Mode {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$mode),*];
            pub const NAMES: [&str; Self::ALL.len()] = [$($name),*];

            pub fn timing(self) -> Timing {
                [$(Timing::$timing),*][self as usize]
            }

            pub(super) fn smoother(self, setup: &Setup) -> Box<dyn Smoother> {
                match self { $(Self::$mode => smoother($config, setup)),* }
            }
        }
    };
}

// Scripts read `compare --json` in this order, so a new row goes last.
modes! {
    Snap: "snap", Newest, |_| SnapConfig {};
    Lerp: "lerp", Newest, |_| LerpConfig {};
    Buffered: "buffered", SetBuffer, |setup| BufferedConfig { buffer: setup.buffer };
    Extrapolate: "extrapolate", Newest, |setup| ExtrapolateConfig { latency: setup.round_trip * 0.5, ..Default::default() };
    Adaptive: "adaptive", OwnBuffer, |_| AdaptiveConfig::default();
    Predict: "predict", Predicted, |_| AdaptiveConfig::default();
    Hermite: "hermite", SetBuffer, |setup| HermiteConfig { buffer: setup.buffer, ..Default::default() };
}

impl Mode {
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found =
            Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            format!("`{text}` is not a mode; choose from {}", Self::NAMES.join(", "))
        })
    }
}

/// One value for each mode.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerMode<T>([T; Mode::ALL.len()]);

/// A choice among the modes.
pub type Modes = PerMode<bool>;

impl Modes {
    pub const NONE: Self = Self([false; _]);
    pub const ALL: Self = Self([true; _]);

    pub fn iter(self) -> impl Iterator<Item = Mode> {
        Mode::ALL.into_iter().filter(move |&mode| self[mode])
    }
}

impl<T> PerMode<T> {
    pub fn from_fn(value: impl FnMut(Mode) -> T) -> Self {
        Self(Mode::ALL.map(value))
    }
}

impl<T> Index<Mode> for PerMode<T> {
    type Output = T;
    fn index(&self, mode: Mode) -> &T {
        &self.0[mode as usize]
    }
}

impl<T> IndexMut<Mode> for PerMode<T> {
    fn index_mut(&mut self, mode: Mode) -> &mut T {
        &mut self.0[mode as usize]
    }
}
