//! When a server sends its snapshots.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::limits::sync_interval;
use crate::smoothing::{Pacing, Seconds};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum SendRule {
    /// At the sync rate, as in the article.
    #[default]
    Steady,
    /// When the client's guess goes wrong, and at most at the sync rate on average. See
    /// `smoothing/sender/surprise/mod.rs`.
    Surprise,
}

impl SendRule {
    /// The longest time between two snapshots.
    pub fn max_gap(self, sync_hz: u8) -> Duration {
        let interval = sync_interval(sync_hz);
        match self {
            Self::Steady => interval,
            Self::Surprise => {
                let max_gap = Pacing::new(interval.into(), Seconds::ZERO).max_gap();
                max_gap.try_into().unwrap_or(interval)
            }
        }
    }
}

/// A `Pacing`'s delay, as a share of its interval, which the sync rate gives. It takes one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SurpriseDelay(u8);

impl SurpriseDelay {
    const WHOLE_INTERVAL: f64 = u8::MAX as f64;

    pub fn pacing(self, sync_hz: u8) -> Pacing {
        let interval = Seconds(1.0 / f64::from(sync_hz));
        Pacing::new(interval, interval * (f64::from(self.0) / Self::WHOLE_INTERVAL))
    }
}

impl From<Pacing> for SurpriseDelay {
    fn from(pacing: Pacing) -> Self {
        Self((pacing.delay / pacing.interval * Self::WHOLE_INTERVAL).round() as u8)
    }
}
