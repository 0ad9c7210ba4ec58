//! `ProbeLog`: what a reader finds in a file.

use std::time::Duration;

use super::error::RoundTripOutOfRange;
use crate::net::link::{ProbeTimes, RoundTrip};

/// Ten minutes.
const MAX_ROUND_TRIP_MS: f64 = 600_000.0;
/// Replaying probes further apart than this by time would turn one lost ping into a long outage.
const MAX_FINE_SPACING: Duration = Duration::from_millis(250);
/// A table with fewer rows than this was written by hand.
const MIN_SAMPLED_ROWS: usize = 10;

#[derive(Debug, Default)]
pub struct ProbeLog {
    /// `None` for a lost probe.
    pub probes: Vec<Option<RoundTrip>>,
    pub times: ProbeTimes,
    /// What the user must know of how the file was read.
    pub notes: Vec<String>,
    /// The name of the round trips' column, in a table that has a header.
    pub column: Option<String>,
}

impl ProbeLog {
    /// Whether the link was sampled too seldom to be replayed by time.
    ///
    /// A few rows, or rows at uneven times, were written to describe a link and not sampled from
    /// one. Such a table is never coarse.
    pub fn is_coarse(&self) -> bool {
        let ProbeTimes::Listed(times) = &self.times else {
            return self.times.spacing() > MAX_FINE_SPACING;
        };
        if times.len() < MIN_SAMPLED_ROWS {
            return false;
        }

        let mut gaps: Vec<Duration> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let middle = gaps.len() / 2;
        let (_, &mut median, _) = gaps.select_nth_unstable(middle);

        // The times are even if three gaps in four are within a quarter of the median.
        let usual_gaps = gaps.iter().filter(|gap| gap.abs_diff(median) <= median / 4).count();
        let is_even = usual_gaps * 4 >= gaps.len() * 3;
        is_even && median > MAX_FINE_SPACING
    }
}

pub fn round_trip_from_ms(ms: f64) -> Result<RoundTrip, RoundTripOutOfRange> {
    if !(0.0..=MAX_ROUND_TRIP_MS).contains(&ms) {
        return Err(RoundTripOutOfRange { ms, max_ms: MAX_ROUND_TRIP_MS });
    }
    Ok(RoundTrip { micros: (ms * 1000.0).round() as u32 })
}
