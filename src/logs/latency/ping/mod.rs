//! The output of `ping` and its like: a line for each probe, in *runs* that may end in a summary.
//!
//! The words come in any language, so a line is known by its shape. `clues.rs` and `field.rs` pick
//! things out of a line, and from them `line.rs` and `summary.rs` tell what kind of line it is.
//! `reader.rs` then goes through the lines in order, and gathers each `Run`.

mod clues;
mod field;
mod line;
mod reader;
mod run;
mod summary;

use super::error::LatencyError;
use super::hosts::Hosts;
use super::probe_log::ProbeLog;
use crate::logs::error::LineError;
use clues::{has_hop_count, hosts_on, is_duplicate, says_failure};
use line::{Line, LineKind, classify};
use reader::PingReader;

/// A gap in the numbers costs no bytes, so a small file could ask for any amount of memory. A log
/// may therefore have one probe for each of its bytes, and this many more.
const MAX_EXTRA_PROBES: usize = 100_000;

/// Whether any line is one that only a probing program writes.
pub fn is_ping_output(text: &str) -> bool {
    text.lines().any(|line| {
        // A table's rows are ruled out without the cost of classifying them.
        let is_candidate =
            line.contains(['=', '<']) || line.contains(": ") || line.starts_with('P');
        if !is_candidate {
            return false;
        }
        match classify(line) {
            LineKind::Probe { .. } | LineKind::ProbeList(_) => true,
            LineKind::UnixHeading { .. } => line.contains(" data"),
            LineKind::Heading => line.starts_with("Pinging "),
            LineKind::PingSummary(_) => line.contains('='),
            _ => false,
        }
    })
}

pub fn read(text: &str, host: Option<&str>) -> Result<ProbeLog, LineError<LatencyError>> {
    let mut lines: Vec<Line> =
        text.lines().zip(1..).map(|(text, number)| Line::new(text, number)).collect();
    if !text.ends_with('\n') {
        lines.pop_if(|line| may_be_cut_off(line));
    }
    keep_one_host(&mut lines, host)?;
    let is_numbered = are_probes_numbered(&lines);

    // A reply with no time is an error, except as the last line, where the log just stopped.
    lines.pop_if(|line| line.is_reply_without_time());

    let mut reader = PingReader::new(is_numbered, text.len() + MAX_EXTRA_PROBES);
    for line in &lines {
        reader.read_line(line)?;
    }
    reader.finish().map_err(|cause| LineError::at_end(text, cause))
}

/// Whether a last line with no line ending might be misread.
///
/// Half a reply could pass for a time-out, as `Reply from 192.0.2.` does. Or its size could pass
/// for its time, as in `応答: バイト数 =32 時`.
fn may_be_cut_off(line: &Line) -> bool {
    let text = line.text;
    match line.kind {
        LineKind::Probe { round_trip_ms: Some(_), sequence } => {
            let is_whole = sequence.is_some() || text.ends_with("ms") || has_hop_count(text);
            !is_whole
        }
        LineKind::Probe { .. } | LineKind::Sentence => {
            let is_whole =
                ends_with_full_stop(text) || says_failure(text) || text.starts_with("no answer");
            !is_whole
        }
        _ => false,
    }
}

/// A point after a digit is part of a number or an address.
fn ends_with_full_stop(text: &str) -> bool {
    text.strip_suffix(['.', '。']).is_some_and(|rest| !rest.ends_with(char::is_numeric))
}

/// Whether the probes have sequence numbers that show gaps.
///
/// A loop of `ping -c 1` gives every reply `icmp_seq=1`. That says nothing, unless headings or
/// summaries part the runs.
fn are_probes_numbered(lines: &[Line]) -> bool {
    if lines.iter().any(|line| matches!(line.kind, LineKind::UnixHeading { .. })) {
        return true;
    }

    let mut sequences = lines.iter().filter_map(|line| match line.kind {
        LineKind::Probe { sequence, .. } if !is_duplicate(line.text) => sequence,
        _ => None,
    });
    let Some(first) = sequences.next() else { return false };
    let has_summary = lines.iter().any(|line| matches!(line.kind, LineKind::PingSummary(_)));
    has_summary || sequences.any(|sequence| sequence != first)
}

/// Drops the lines about other hosts than the `wanted` one. With several, one must be wanted.
fn keep_one_host(
    lines: &mut Vec<Line>,
    wanted: Option<&str>,
) -> Result<(), LineError<LatencyError>> {
    let mut in_headings = Hosts::default();
    let mut in_probes = Hosts::default();
    for line in lines.iter() {
        if matches!(line.kind, LineKind::UnixHeading { .. } | LineKind::Heading) {
            if let Some(host) = hosts_on(line.text).last() {
                in_headings.add(&host, line.number);
            }
        } else if names_probed_host(line)
            && let Some(host) = hosts_on(line.text).next()
        {
            in_probes.add(&host, line.number);
        }
    }

    // A host that never answers is named in its heading alone.
    let hosts = if in_headings.count() > in_probes.count() { in_headings } else { in_probes };
    if let Some(mut filter) = hosts.choose(wanted)? {
        lines.retain(|line| filter.accepts(hosts_on(line.text)));
    }
    Ok(())
}

/// Whether the first host on a line is the one that was probed.
///
/// A failure may name a router instead: `From 192.0.2.254 icmp_seq=4 Destination Host Unreachable`.
/// It is trusted only if it has a time, or is in fping's style: `example.org : [1], timed out`.
fn names_probed_host(line: &Line) -> bool {
    match line.kind {
        LineKind::ProbeList(_) => true,
        LineKind::Probe { .. } if is_duplicate(line.text) => false,
        LineKind::Probe { round_trip_ms: Some(_), .. } => true,
        LineKind::Probe { .. } => line.text.contains("ms") || line.text.contains(" : ["),
        _ => false,
    }
}
