//! When a server sends its snapshots.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::limits::sync_interval;
use crate::smoothing::{Pacing, Seconds};
use crate::world::Body;

/// On surprise, each rate costs the server a guess at every entity. So if its clients ask for more
/// rates than there are here, each gets the nearest of these below.
pub const SHARED_RATES_HZ: [u8; 6] = [1, 2, 5, 10, 20, 40];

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
    /// The rate that a client gets at least, if it asks for `sync_hz`.
    pub fn shared_hz(self, sync_hz: u8) -> u8 {
        match self {
            Self::Steady => sync_hz,
            Self::Surprise => {
                SHARED_RATES_HZ.into_iter().rfind(|&hz| hz <= sync_hz).unwrap_or(sync_hz)
            }
        }
    }

    /// The longest time between two snapshots.
    pub fn max_gap(self, sync_hz: u8) -> Seconds {
        let interval = sync_interval(sync_hz).into();
        match self {
            Self::Steady => interval,
            Self::Surprise => Pacing::new(interval, Seconds::ZERO).max_gap(),
        }
    }
}

/// What only a snapshot that is sent on surprise has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurpriseHeader {
    /// A `Pacing`'s delay, as a share of its interval, which the sync rate gives.
    delay_share: u8,
    /// The client's own square, if the snapshot leaves it out and the client may have predicted
    /// it wrongly. To run into another player is no surprise: the square just stays where it is.
    pub own: Option<Body>,
}

impl SurpriseHeader {
    pub const MAX_BYTES: usize = 22;
    const WHOLE_INTERVAL: f64 = u8::MAX as f64;

    pub fn new(pacing: Pacing, own: Option<Body>) -> Self {
        Self {
            delay_share: (pacing.delay / pacing.interval * Self::WHOLE_INTERVAL).round() as u8,
            own,
        }
    }

    pub fn pacing(self, sync_hz: u8) -> Pacing {
        let interval = Seconds(1.0 / f64::from(sync_hz));
        Pacing::new(interval, interval * (f64::from(self.delay_share) / Self::WHOLE_INTERVAL))
    }
}
