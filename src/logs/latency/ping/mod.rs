//! The output of `ping` and its like: a line for each probe, in *runs* that may end in a summary.
//!
//! The words come in any language, so `line.rs` and `summary.rs` know a line by its shape. This
//! file keeps to one host and parts the runs, and `run.rs` counts the probes of each.
//!
//! Where probes are *numbered*, as on Unix, a gap in the numbers is a loss and other text can be
//! ignored. Where they are not, as on Windows, each failure has a line, so every line among the
//! probes must be understood.

mod line;
mod run;
mod summary;

use std::collections::HashMap;

use anyhow::anyhow;

use super::hosts::HostFilter;
use super::probes::ProbeLog;
use crate::logs::error::LineError;
use crate::logs::failure::says_failure;
use crate::logs::quoting::quoted;
use line::{Line, LineKind};

/// How far down a text its first probes may be.
const MAX_TITLE_LINES: usize = 1000;
/// A gap in the numbers costs no bytes, so a small file could ask for any amount of memory. A log
/// may therefore have one probe for each of its bytes, and this many more.
const MAX_EXTRA_PROBES: usize = 100_000;

impl Line<'_> {
    fn error(&self, cause: anyhow::Error) -> LineError {
        LineError::new(self.number, cause)
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let numbered = text.lines().zip(1..).map(|(text, number)| Line::new(text, number));
    numbered.filter(|line| line.text.contains(char::is_alphanumeric))
}

/// A table's title may pass for one line of ping's, so it takes two, unless the file is that short.
pub fn is_ping_output(text: &str) -> bool {
    let lines: Vec<Line> = lines(text).take(MAX_TITLE_LINES).collect();
    let is_of_ping = |line: &&Line| match line.kind {
        LineKind::Sentence | LineKind::Other => false,
        LineKind::Heading => true,
        // A table's row may have an address, a time or a share too, but has no labels.
        _ => ["=", ": ", "% "].iter().any(|label_end| line.text.contains(label_end)),
    };
    lines.iter().filter(is_of_ping).count() >= if lines.len() > 2 { 2 } else { 1 }
}

pub fn read(text: &str, hosts: &mut HostFilter) -> Result<ProbeLog, LineError> {
    let mut lines: Vec<Line> = lines(text).collect();
    if !text.ends_with('\n') {
        lines.pop_if(|line| may_be_cut_off(line));
    }
    let mut lines = of_one_host(lines, hosts)?;
    if lines.iter().any(|line| line.sequence.is_some()) {
        // Beside numbered probes, a sentence is more likely a warning than a failure.
        lines.retain(|line| line.kind != LineKind::Sentence || says_failure(line.text));
    }
    check_lines_are_known(&mut lines)?;
    // psping says in its title how many probes warm up.
    lines.retain(|line| line.kind != LineKind::Other || line.text.contains("(warmup "));

    let marks_runs =
        lines.iter().any(|line| matches!(line.kind, LineKind::Heading | LineKind::Summary));
    let mut log = ProbeLog::default();
    for run in lines.chunk_by(|previous, line| !starts_run(previous, line, marks_runs)) {
        // Sentences outside any run are the user's notes.
        let is_notes = marks_runs && run.iter().all(|line| line.kind == LineKind::Sentence);
        if !is_notes {
            run::read(run, &mut log, text.len() + MAX_EXTRA_PROBES)?;
        }
    }
    Ok(log)
}

/// Half a reply could pass for a time-out, as `Reply from 192.0.2.` would.
fn may_be_cut_off(line: &Line) -> bool {
    let before_full_stop = line.text.strip_suffix(['.', '。']);
    let is_whole = line.kind == LineKind::Summary
        || line.has_reply()
        || says_failure(line.text)
        || before_full_stop.is_some_and(|text| text.ends_with(char::is_alphabetic));
    !is_whole
}

/// A run with a heading is of that heading's host, whoever answers, as to a broadcast. Any other
/// probe is of the host on its own line.
fn of_one_host<'a>(
    lines: Vec<Line<'a>>,
    hosts: &mut HostFilter,
) -> Result<Vec<Line<'a>>, LineError> {
    let mut names_by_address = HashMap::new();
    let mut is_under_heading = false;
    let mut kept = Vec::new();
    for line in lines {
        if let Some(address) = line.probed_host() {
            if line.kind == LineKind::Heading {
                is_under_heading = true;
                names_by_address.entry(address).or_insert(line.host_name().unwrap_or(address));
            }
            let name = names_by_address.get(address);
            if name.is_some() || !is_under_heading {
                hosts
                    .enter(name.unwrap_or(&address), address)
                    .map_err(|error| line.error(error))?;
            }
        }
        is_under_heading &= line.kind != LineKind::Summary;
        if !hosts.is_on_other_host {
            kept.push(line);
        }
    }
    Ok(kept)
}

/// Refuses a reply that cannot be read, and any text between two probes that have no numbers.
fn check_lines_are_known(lines: &mut Vec<Line>) -> Result<(), LineError> {
    lines.dedup_by(|a, b| a.kind == LineKind::Other && b.kind == LineKind::Other);
    let is_unnumbered = |line: &Line| !line.round_trips_ms.is_empty() && line.sequence.is_none();
    let stray = lines.array_windows().find_map(|[before, line, after]| {
        let is_among_probes = before.kind == LineKind::Probe && is_unnumbered(after);
        (is_among_probes && line.kind == LineKind::Other).then_some(line)
    });
    match lines.iter().find(|line| line.kind == LineKind::UnreadableReply).or(stray) {
        Some(line) => Err(line.error(anyhow!(
            "{} is neither a time-out nor a reply with a readable time",
            quoted(line.text)
        ))),
        None => Ok(()),
    }
}

/// In a log with no heading or summary, as from a loop of `ping -c 1 | grep`, a run also
/// ends where its numbers stop or start again.
fn starts_run(previous: &Line, line: &Line, marks_runs: bool) -> bool {
    match (previous.kind, line.kind) {
        (_, LineKind::Heading) => true,
        // Some programs follow their summary with more lines of the same shape.
        (_, LineKind::Summary) => false,
        (LineKind::Summary, _) => true,
        // A number also comes again in an answer that is late, or is marked `(DUP!)`.
        _ if marks_runs || line.text.contains('!') || previous.text.contains("no answer") => false,
        _ => match (previous.sequence, line.sequence) {
            (Some(previous), Some(sequence)) => sequence <= previous.min(1),
            (previous, sequence) => previous != sequence,
        },
    }
}
