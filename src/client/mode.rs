//! The ways to draw blue. Each is explained in its own file in `smoothing/`, and the last in
//! `rollback.rs`.

use enum_map::Enum;
use strum::{Display, EnumCount, EnumString, IntoStaticStr, VariantNames};

/// In the order in which they build on each other.
#[derive(
    Clone,
    Copy,
    Debug,
    serde::Serialize,
    serde::Deserialize,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    Enum,
    EnumCount,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Snap,
    Lerp,
    Buffered,
    Hermite,
    Extrapolate,
    Adaptive,
    /// Prediction for one's own square, and `Adaptive` for all the others.
    Predict,
    /// Prediction for the nearest players too, and `Adaptive` for the rest.
    Rollback,
}

/// Whether a mode has a jitter buffer, and who chooses its length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Buffering {
    /// The mode works from the newest snapshot.
    None,
    /// The `buffer_ms` setting.
    Fixed,
    /// The mode itself.
    Adaptive,
}

impl Mode {
    pub const ALL: [Self; Self::COUNT] = [
        Self::Snap,
        Self::Lerp,
        Self::Buffered,
        Self::Hermite,
        Self::Extrapolate,
        Self::Adaptive,
        Self::Predict,
        Self::Rollback,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it predicts one's own square.
    pub fn predicts(self) -> bool {
        matches!(self, Self::Predict | Self::Rollback)
    }

    pub fn buffering(self) -> Buffering {
        match self {
            Self::Snap | Self::Lerp | Self::Extrapolate => Buffering::None,
            Self::Buffered | Self::Hermite => Buffering::Fixed,
            Self::Adaptive | Self::Predict | Self::Rollback => Buffering::Adaptive,
        }
    }
}
