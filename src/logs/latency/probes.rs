//! `ProbeLog`: what a reader finds in a file.

use std::time::Duration;

use crate::measure::percentile;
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
    pub note: Option<String>,
    /// The name of the round trips' column, in a table that has several or a header.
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
        let gaps = times.array_windows().map(|&[from, to]| (to - from).as_secs_f64());
        let median = percentile(gaps.clone(), 0.5).unwrap_or(0.0);

        // The times are even if three gaps in four are within a quarter of the median.
        let deviations = gaps.map(|gap| (gap - median).abs());
        let is_even = percentile(deviations, 0.75) <= Some(median / 4.0);
        times.len() >= MIN_SAMPLED_ROWS && is_even && median > MAX_FINE_SPACING.as_secs_f64()
    }
}

pub fn round_trip_from_ms(ms: f64) -> anyhow::Result<RoundTrip> {
    let is_in_range = (0.0..=MAX_ROUND_TRIP_MS).contains(&ms);
    anyhow::ensure!(is_in_range, "a round trip of {ms} ms is not from 0 to {MAX_ROUND_TRIP_MS}");
    Ok(RoundTrip { micros: (ms * 1000.0).round() as u32 })
}
