//! Counting the probes of one run of the program.
//!
//! A probe's *index* is its sequence number without the wrap at 16 bits. Probes that have no
//! numbers are counted from 0.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use anyhow::anyhow;

use super::line::{Line, LineKind, number_after};
use super::summary::Summary;
use crate::logs::error::LineError;
use crate::logs::latency::probes::{ProbeLog, round_trip_from_ms};
use crate::logs::table::past_midnight;
use crate::net::link::{ProbeTimes, RoundTrip};

/// With no summary to confirm them, more probes than this missing at the start were not lost: the
/// log was trimmed.
const MAX_UNCONFIRMED_LEADING_LOSSES: i64 = 100;
/// A time between probes outside this range comes from a misread line.
const PLAUSIBLE_SPACING_SECONDS: Range<f64> = 0.0005..3600.0;

/// The probes that have a line, by index. `None` for a failure.
type Probes = BTreeMap<i64, Option<RoundTrip>>;

/// Adds every probe that was sent to the `log`. Those lost before the first line show only in the
/// heading, and those lost after the last line only in the summary.
pub fn read(lines: &[Line], log: &mut ProbeLog, max_probes: usize) -> Result<(), LineError> {
    let first_sequence = first_sequence(lines[0].text);
    let is_numbered = first_sequence.is_some() || lines.iter().any(|line| line.sequence.is_some());
    let (probes, spacing) = probes_by_index(lines, is_numbered)?;
    let lowest = probes.keys().next().copied().unwrap_or(0);
    let span = probes.keys().next_back().map_or(0, |highest| highest - lowest + 1);
    let replies = probes.values().flatten().count() as i64;

    let last_line = &lines[lines.len() - 1];
    let summary_line = lines.iter().find(|line| line.kind == LineKind::Summary);
    let summary = summary_line.and_then(|line| Summary::parse(line.text));
    let mut confirmed_count = None;
    if let Some(Summary { sent, received, .. }) = summary {
        let mismatch = format!(
            "The log says that it sent {sent} probes and received {received}, but its lines show \
             {span} and {replies}"
        );
        // Ctrl-C may catch one probe in flight. Windows counts a router's refusal as received.
        let has_every_line =
            !is_numbered && (span..=span + 1).contains(&sent) && received >= replies;
        if is_numbered && sent >= span && received == replies {
            confirmed_count = Some(sent);
        } else if !is_numbered
            && !has_every_line
            && sent > span
            && lines[0].kind == LineKind::Heading
        {
            // With no numbers to show a gap, a whole run that lacks lines would hide its losses.
            return Err(last_line.error(anyhow!(
                "{mismatch}; remove this summary if lines were edited on purpose"
            )));
        } else if !has_every_line {
            log.note = Some(mismatch + ". The lines were used, and not the summary.");
        }
    }

    let missing_at_start = first_sequence.map_or(0, |first| lowest - first);
    let most_lost = confirmed_count.map_or(MAX_UNCONFIRMED_LEADING_LOSSES, |sent| sent - span);
    let lost_at_start =
        if (0..=most_lost).contains(&missing_at_start) { missing_at_start } else { 0 };
    let count = confirmed_count.unwrap_or(lost_at_start + span);
    if count as usize > max_probes - log.probes.len() {
        return Err(last_line.error(anyhow!(
            "the run that ends here spans {count} probes, far more than it has lines for"
        )));
    }
    let indices = (lowest - lost_at_start..).take(count as usize);
    log.probes.extend(indices.map(|index| *probes.get(&index)?));

    // Of several runs, the one with the widest spacing stands for the log.
    let spacing = spacing.or(summary.and_then(|summary| summary.spacing_seconds));
    if let Some(seconds) = spacing.filter(|seconds| PLAUSIBLE_SPACING_SECONDS.contains(seconds))
        && !matches!(log.times, ProbeTimes::Every(other) if other.as_secs_f64() > seconds)
    {
        log.times = ProbeTimes::Every(Duration::from_secs_f64(seconds));
    }
    Ok(())
}

/// Linux counts probes from 1. macOS, BSD and BusyBox count from 0, and show it by the style of
/// their heading: `PING h (192.0.2.1): 56 data bytes`, or `PING6(56=40+8+8 bytes) ::1 --> ::1`.
fn first_sequence(heading: &str) -> Option<i64> {
    let rest = heading.strip_prefix("PING")?;
    Some(if rest.contains("): ") || rest.starts_with("6(") { 0 } else { 1 })
}

/// A probe counts once, by its first answer. Also returns the seconds from one probe to the next,
/// if the replies have timestamps.
fn probes_by_index(lines: &[Line], is_numbered: bool) -> Result<(Probes, Option<f64>), LineError> {
    let warm_ups = lines.iter().find_map(|line| number_after(line.text, "(warmup "));
    let probe_lines = lines.iter().filter(|line| !line.round_trips_ms.is_empty());

    let mut probes = Probes::new();
    let mut departures: Vec<(i64, f64)> = Vec::new();
    for line in probe_lines.skip(warm_ups.unwrap_or(0.0) as usize) {
        for &round_trip_ms in &line.round_trips_ms {
            let highest = probes.keys().next_back().copied();
            let index = match (line.sequence, highest) {
                // The index that is nearest to the highest so far: 0 follows 65535.
                (Some(sequence), Some(highest)) => {
                    highest + i64::from(sequence.wrapping_sub(highest as u16) as i16)
                }
                (Some(sequence), None) => sequence.into(),
                (None, _) if is_numbered || line.text.contains("(warmup)") => continue,
                (None, _) => probes.len() as i64,
            };
            let probe = probes.entry(index).or_default();
            let Some(round_trip_ms) = round_trip_ms else { continue };
            probe.get_or_insert(
                round_trip_from_ms(round_trip_ms).map_err(|error| line.error(error))?,
            );
            if let Some(arrival) = line.timestamp_seconds() {
                let arrival =
                    past_midnight(arrival, departures.last().map(|&(_, seconds)| seconds));
                departures.push((index, arrival - round_trip_ms / 1000.0));
            }
        }
    }
    let spacing = match departures[..] {
        [(first, start), .., (last, end)] => Some((end - start) / (last - first) as f64),
        _ => None,
    };
    Ok((probes, spacing))
}
