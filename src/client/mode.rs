//! The six ways to draw blue.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Snap,
    Lerp,
    Buffered,
    Extrapolate,
    Adaptive,
    Predict,
}

impl Mode {
    pub const ALL: [Self; 6] =
        [Self::Snap, Self::Lerp, Self::Buffered, Self::Extrapolate, Self::Adaptive, Self::Predict];

    pub fn name(self) -> &'static str {
        match self {
            Self::Snap => "snap",
            Self::Lerp => "lerp",
            Self::Buffered => "buffered",
            Self::Extrapolate => "extrapolate",
            Self::Adaptive => "adaptive",
            Self::Predict => "predict",
        }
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
        Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(text.trim())).ok_or_else(
            || {
                format!(
                    "`{text}` is not a mode; choose from {}",
                    Self::ALL.map(Self::name).join(", ")
                )
            },
        )
    }
}

/// One value for each mode.
#[derive(Clone, Copy, Debug, Default)]
pub struct PerMode<T>([T; Mode::ALL.len()]);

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
