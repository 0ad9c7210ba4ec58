//! `Run`: the probes of one invocation of the program. A file may hold several.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::clues::timestamp_seconds;
use super::summary::PingSummary;
use crate::logs::latency::error::RoundTripOutOfRange;
use crate::logs::latency::probe_log::round_trip_from_ms;
use crate::logs::table::count_on_past_midnight;
use crate::net::link::RoundTrip;

/// With no summary to confirm them, more probes than this missing at the start were not lost: the
/// log was trimmed.
const MAX_UNCONFIRMED_LEADING_LOSSES: i64 = 100;
/// A time between probes outside this range comes from a misread line.
const PLAUSIBLE_SPACING_SECONDS: Range<f64> = 0.0005..3600.0;

/// A probe's *index* is its sequence number without the wrap at 16 bits. Probes that have no
/// numbers are counted from 0.
#[derive(Default)]
pub struct Run {
    /// The index of the first probe that was sent, if the run's heading was seen.
    first_index: Option<i64>,
    /// The probes that have a line, by index. `None` for a failure.
    probes: BTreeMap<i64, Option<RoundTrip>>,
    /// The first and the last reply that had a timestamp.
    first_departure: Option<Departure>,
    last_departure: Option<Departure>,
}

/// When a probe was sent.
#[derive(Clone, Copy)]
struct Departure {
    index: i64,
    seconds: f64,
}

impl Run {
    pub fn after_heading(first_index: i64) -> Self {
        Self { first_index: Some(first_index), ..Self::default() }
    }

    pub fn has_heading(&self) -> bool {
        self.first_index.is_some()
    }

    pub fn has_probes(&self) -> bool {
        !self.probes.is_empty()
    }

    pub fn has_replies(&self) -> bool {
        self.probes.values().any(Option::is_some)
    }

    pub fn reply_count(&self) -> usize {
        self.probes.values().flatten().count()
    }

    /// `None` if that probe failed or has no line.
    pub fn round_trip(&self, index: i64) -> Option<RoundTrip> {
        *self.probes.get(&index)?
    }

    /// The index for a probe that has no number.
    pub fn next_index(&self) -> i64 {
        self.probes.len() as i64
    }

    /// The index nearest to the highest so far that has this sequence number: 0 follows 65535.
    pub fn index_of(&self, sequence: u16) -> i64 {
        let Some((&highest, _)) = self.probes.last_key_value() else { return sequence.into() };
        let step = sequence.wrapping_sub(highest as u16) as i16;
        highest + i64::from(step)
    }

    /// A probe counts once, by its first answer.
    pub fn add(
        &mut self,
        index: i64,
        line: &str,
        round_trip_ms: Option<f64>,
    ) -> Result<(), RoundTripOutOfRange> {
        let probe = self.probes.entry(index).or_default();
        let Some(round_trip_ms) = round_trip_ms else { return Ok(()) };
        probe.get_or_insert(round_trip_from_ms(round_trip_ms)?);

        if let Some(arrival_seconds) = timestamp_seconds(line) {
            let previous_seconds = self.last_departure.map(|departure| departure.seconds);
            let arrival_seconds = count_on_past_midnight(arrival_seconds, previous_seconds);
            let departure = Departure { index, seconds: arrival_seconds - round_trip_ms / 1000.0 };
            self.first_departure.get_or_insert(departure);
            self.last_departure = Some(departure);
        }
        Ok(())
    }

    /// How many probes the lines show, from the lowest index to the highest, gaps included.
    pub fn span(&self) -> i64 {
        match self.probes.last_key_value() {
            Some((&highest, _)) => highest - self.lowest_index() + 1,
            None => 0,
        }
    }

    fn lowest_index(&self) -> i64 {
        match self.probes.first_key_value() {
            Some((&lowest, _)) => lowest,
            None => self.first_index.unwrap_or(0),
        }
    }

    /// The indices of all the probes that were sent.
    ///
    /// Those lost before the first line show only in the heading, and those lost after the last
    /// line only in the summary.
    pub fn sent_indices(&self, summary: Option<PingSummary>) -> SentIndices {
        let lowest = self.lowest_index();
        let span = self.span();
        let missing_at_start = self.first_index.map_or(0, |first| (lowest - first).max(0));

        let sent = summary.map(|summary| summary.sent as i64);
        let max_leading_losses = sent.map_or(MAX_UNCONFIRMED_LEADING_LOSSES, |sent| sent - span);
        let is_trimmed = missing_at_start > max_leading_losses;
        let leading_losses = if is_trimmed { 0 } else { missing_at_start };

        SentIndices { first: lowest - leading_losses, count: sent.unwrap_or(leading_losses + span) }
    }

    /// The time from one probe to the next, by the timestamps or else by the summary.
    pub fn spacing(&self, summary: Option<PingSummary>) -> Option<Duration> {
        let estimates = [self.spacing_by_timestamps(), summary.and_then(spacing_by_summary)];
        let mut estimates = estimates.into_iter().flatten();
        let seconds = estimates.find(|seconds| PLAUSIBLE_SPACING_SECONDS.contains(seconds))?;
        Some(Duration::from_secs_f64(seconds))
    }

    fn spacing_by_timestamps(&self) -> Option<f64> {
        let first = self.first_departure?;
        let last = self.last_departure?;
        Some((last.seconds - first.seconds) / (last.index - first.index) as f64)
    }
}

fn spacing_by_summary(summary: PingSummary) -> Option<f64> {
    let elapsed_seconds = summary.elapsed_ms? / 1000.0;
    Some(elapsed_seconds / (summary.sent - 1.0))
}

/// Not a `Range`, because a summary may claim so many probes that its end would overflow.
pub struct SentIndices {
    pub first: i64,
    pub count: i64,
}
