//! The range of every number that a user can set, for flags, scenario files and the panel alike.

use crate::files::quoted;
use crate::protocol::SYNC_HZ;
use crate::server::{MOST_BOTS, MOST_CLIENTS};

#[derive(Clone, Copy)]
pub struct Limit {
    least: f64,
    most: f64,
    is_whole: bool,
}

impl Limit {
    pub const PRESET: Self = Self::whole(1.0, 6.0);
    pub const SYNC_HZ: Self = Self::whole(*SYNC_HZ.start() as f64, *SYNC_HZ.end() as f64);
    pub const BUFFER_MS: Self = Self::any(0.0, 5000.0);
    /// With jitter of the same size, a round trip still fits the time-out.
    pub const DELAY_MS: Self = Self::any(0.0, 2000.0);
    pub const PERCENT: Self = Self::any(0.0, 100.0);
    pub const BURST: Self = Self::any(1.0, 1000.0);
    pub const BOTS: Self = Self::whole(0.0, MOST_BOTS as f64);
    pub const CLIENTS: Self = Self::whole(1.0, MOST_CLIENTS as f64);
    pub const FPS: Self = Self::whole(1.0, 1000.0);
    pub const SECONDS: Self = Self::any(0.0, 10_000_000.0);
    pub const PHASE: Self = Self::any(-1e9, 1e9);
    pub const DURATION: Self = Self::any(0.001, Self::SECONDS.most);

    pub const fn whole(least: f64, most: f64) -> Self {
        Self { least, most, is_whole: true }
    }

    pub const fn any(least: f64, most: f64) -> Self {
        Self { least, most, is_whole: false }
    }

    pub fn parse(self, text: &str) -> Result<f64, String> {
        let fits = |value: &f64| {
            (self.least..=self.most).contains(value) && (!self.is_whole || value.fract() == 0.0)
        };
        // Adding zero turns -0 into 0.
        text.trim().parse().ok().filter(fits).map(|value| value + 0.0).ok_or_else(|| {
            let kind = if self.is_whole { "a whole number" } else { "a number" };
            format!("{} is not {kind} from {} to {}", quoted(text), self.least, self.most)
        })
    }
}
