//! The range of a number that a user can set, for flags, scenario files and the window alike.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::logs::quoted;
use crate::net::protocol::SYNC_HZ_RANGE;
use crate::server::{MAX_BOTS, MAX_CLIENTS};

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub min: f64,
    pub max: f64,
    pub is_whole: bool,
}

impl Limit {
    pub const SYNC_HZ_RANGE: Self =
        Self::whole(*SYNC_HZ_RANGE.start() as f64, *SYNC_HZ_RANGE.end() as f64);
    pub const PERCENT: Self = Self::any(0.0, 100.0);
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

    pub fn parse(self, text: &str) -> Result<f64> {
        let Self { min, max, is_whole } = self;
        if let Ok(value) = text.trim().parse::<f64>()
            && (min..=max).contains(&value)
            && (!is_whole || value.fract() == 0.0)
        {
            // Adding zero turns -0 into 0.
            return Ok(value + 0.0);
        }
        let kind = if is_whole { "a whole number" } else { "a number" };
        bail!("{} is not {kind} from {min} to {max}", quoted(text))
    }

    pub fn parse_count(self, text: &str) -> Result<u16> {
        Ok(self.parse(text)? as u16)
    }

    pub fn parse_seconds(self, text: &str) -> Result<Duration> {
        self.parse(text).map(Duration::from_secs_f64)
    }
}
