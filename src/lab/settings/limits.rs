//! The range of every number that a user can set, for flags, scenario files and the window alike.

use std::fmt;

use super::ValueError;
use crate::net::protocol::SYNC_HZ_RANGE;
use crate::server::{MAX_BOTS, MAX_CLIENTS};

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    min: f64,
    max: f64,
    is_whole: bool,
}

impl Limit {
    pub const PRESET: Self = Self::whole(1.0, 6.0);
    pub const SYNC_HZ_RANGE: Self =
        Self::whole(*SYNC_HZ_RANGE.start() as f64, *SYNC_HZ_RANGE.end() as f64);
    pub const BUFFER_MS: Self = Self::any(0.0, 5000.0);
    /// With latency and jitter both at this limit, a round trip still fits the time-out.
    pub const DELAY_MS: Self = Self::any(0.0, 2000.0);
    pub const PERCENT: Self = Self::any(0.0, 100.0);
    pub const BURST: Self = Self::any(1.0, 1000.0);
    pub const BOTS: Self = Self::whole(0.0, MAX_BOTS as f64);
    pub const CLIENTS: Self = Self::whole(1.0, MAX_CLIENTS as f64);
    pub const FPS: Self = Self::whole(1.0, 1000.0);
    pub const LESSON: Self = Self::whole(1.0, 1000.0);
    /// Of playback, as a multiple of real time.
    pub const SPEED: Self = Self::any(0.01, 10.0);
    pub const SECONDS: Self = Self::any(0.0, 10_000_000.0);
    pub const PHASE: Self = Self::any(-1e9, 1e9);
    pub const DURATION: Self = Self::any(0.001, Self::SECONDS.max);

    pub const fn whole(min: f64, max: f64) -> Self {
        Self { min, max, is_whole: true }
    }

    pub const fn any(min: f64, max: f64) -> Self {
        Self { min, max, is_whole: false }
    }

    pub fn parse(self, text: &str) -> Result<f64, ValueError> {
        match text.trim().parse::<f64>() {
            // Adding zero turns -0 into 0.
            Ok(value) if self.allows(value) => Ok(value + 0.0),
            _ => Err(ValueError::OutOfRange { text: text.to_owned(), limit: self }),
        }
    }

    fn allows(self, value: f64) -> bool {
        let is_in_range = (self.min..=self.max).contains(&value);
        is_in_range && (!self.is_whole || value.fract() == 0.0)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_whole { "a whole number" } else { "a number" };
        write!(f, "{kind} from {} to {}", self.min, self.max)
    }
}
