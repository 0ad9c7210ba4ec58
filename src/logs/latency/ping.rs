//! The output of `ping` and its like: a line for each probe, in runs that may end in a summary.
//!
//! Where probes are numbered, a gap is a loss. Where they are not, each failure has a line.

use std::collections::BTreeMap;
use std::time::Duration;

use super::hosts::Hosts;
use super::ping_line::{Line, Summary, classify, has_hop_count, hosts_on, says_failure};
use super::{Log, ProbeTimes, RoundTrip};
use crate::logs::{LineError, leading_number, quoted, time_of_day};

/// Without a summary to confirm it, a later start than this means that the log was trimmed.
const MAX_UNCONFIRMED_LEAD: i64 = 100;

pub fn recognises(text: &str) -> bool {
    let could_be =
        |line: &&str| line.contains(['=', '<']) || line.contains(": ") || line.starts_with('P');
    text.lines().filter(could_be).any(|line| match classify(line) {
        Line::Heading { base } => {
            line.starts_with("Pinging ") || base.is_some() && line.contains(" data")
        }
        Line::Summary(_) => line.contains('='),
        Line::Probe { .. } | Line::Probes(_) => true,
        _ => false,
    })
}

pub fn read(text: &str, host: Option<&str>) -> Result<Log, LineError> {
    let mut lines =
        Vec::from_iter(text.lines().zip(1..).map(|(line, number)| (classify(line), line, number)));
    lines.pop_if(|(kind, line, _)| !text.ends_with('\n') && may_be_cut(kind, line));
    keep_one_host(&mut lines, host)?;
    // Gaps cost no bytes, so without a bound a small file could ask for any amount of memory.
    let mut reader = Reader {
        most_rows: 100_000 + text.len(),
        is_numbered: is_numbered(&lines),
        ..Reader::default()
    };
    let last = lines.last().map_or(1, |line| line.2);
    for (kind, line, number) in lines {
        reader.read_line(kind, line, number, number == last)?;
    }
    reader.end_run(None).map_err(|cause| LineError::at_byte(text, text.trim_end().len(), cause))?;
    Ok(reader.log)
}

type Lines<'a> = Vec<(Line, &'a str, usize)>;

/// Half a reply could pass for a time-out, or its size for its time.
fn may_be_cut(kind: &Line, line: &str) -> bool {
    let ends_sentence =
        line.strip_suffix(['.', '。']).is_some_and(|rest| !rest.ends_with(char::is_numeric));
    match kind {
        Line::Probe { ms: Some(_), sequence } => {
            sequence.is_none() && !line.ends_with("ms") && !has_hop_count(line)
        }
        Line::Probe { .. } | Line::Sentence => {
            !ends_sentence && !says_failure(line) && !line.starts_with("no answer")
        }
        _ => false,
    }
}

/// A loop of single pings gives every line the same number, which then says nothing.
fn is_numbered(lines: &Lines) -> bool {
    let mut sequences = lines.iter().filter_map(|line| match line.0 {
        Line::Probe { sequence, .. } if !is_duplicate(line.1) => sequence,
        _ => None,
    });
    let first = sequences.next();
    let has_runs = lines.iter().any(|line| {
        matches!(line.0, Line::Heading { base: Some(_) })
            || first.is_some() && matches!(line.0, Line::Summary(_))
    });
    has_runs || sequences.any(|sequence| Some(sequence) != first)
}

fn is_duplicate(line: &str) -> bool {
    line.contains(['!', '！']) || line.contains("duplicate")
}

/// A failure may name a router on the way, so it belongs to the last host that was probed.
fn keep_one_host(lines: &mut Lines, wanted: Option<&str>) -> Result<(), LineError> {
    let (mut headed, mut probed) = (Hosts::default(), Hosts::default());
    for (kind, line, number) in &*lines {
        let names_target = || !is_duplicate(line) && (line.contains("ms") || line.contains(" : ["));
        match kind {
            Line::Heading { .. } => headed.add(hosts_on(line).last(), *number),
            Line::Probes(_) => probed.add(hosts_on(line).next(), *number),
            Line::Probe { ms, .. } if ms.is_some() && !is_duplicate(line) || names_target() => {
                probed.add(hosts_on(line).next(), *number)
            }
            _ => {}
        }
    }
    let hosts = if headed.count() > probed.count() { headed } else { probed };
    if let Some(mut belongs) = hosts.choose(wanted)? {
        lines.retain(|(_, line, _)| belongs(&mut hosts_on(line)));
    }
    Ok(())
}

#[derive(Default)]
struct Reader {
    log: Log,
    run: Run,
    most_rows: usize,
    is_numbered: bool,
    is_after_heading: bool,
    is_in_statistics: bool,
    /// Probes that the program itself leaves out of its figures.
    warm_ups: usize,
    /// Text among unnumbered probes is a fault only if another probe follows it.
    stray: Option<LineError>,
}

/// One invocation of the program. A file may hold several.
#[derive(Default)]
struct Run {
    /// The number of the first probe, if the heading was seen.
    base: Option<i64>,
    /// By unwrapped sequence number.
    probes: BTreeMap<i64, Option<RoundTrip>>,
    /// The first and the last reply that had a timestamp, and when their probes left.
    stamps: Option<[(i64, f64); 2]>,
}

impl Reader {
    fn read_line(
        &mut self,
        kind: Line,
        line: &str,
        number: usize,
        is_last: bool,
    ) -> Result<(), LineError> {
        let here = |cause: String| LineError::new(number, cause);
        let refuse = |cause: &str| Err(here(format!("{} {cause}", quoted(line))));
        let probes = match kind {
            Line::Probe { ms: None, .. } if has_hop_count(line) && is_last => return Ok(()),
            Line::Probe { ms: None, .. } if has_hop_count(line) => {
                return refuse("is a reply with no readable time");
            }
            Line::Probe { sequence: Some(sequence), ms } if self.is_numbered => {
                return self.add_numbered(line, sequence, ms).map_err(here);
            }
            Line::Probe { .. } if self.is_numbered && has_hop_count(line) => {
                return refuse(
                    "has no sequence number, unlike the other replies; keep each system's log in a file of its own",
                );
            }
            Line::Heading { base: base @ Some(_) } => {
                self.end_run(None).map_err(here)?;
                self.run.base = base;
                return Ok(());
            }
            Line::Summary(summary) => {
                (self.is_after_heading, self.is_in_statistics, self.stray) = (false, true, None);
                return self.end_run(Some(summary)).map_err(here);
            }
            _ if self.is_numbered || is_duplicate(line) && has_hop_count(line) => return Ok(()),
            Line::Blank => return Ok(()),
            Line::Heading { .. } | Line::Statistics => {
                // What stands before the first heading and reply is a title, not a loss.
                if self.run.base.is_none() && self.run.probes.values().all(Option::is_none) {
                    self.run = Run::default();
                }
                (self.is_after_heading, self.stray) = (matches!(kind, Line::Heading { .. }), None);
                self.is_in_statistics |= !self.is_after_heading;
                let warm_ups =
                    line.split_once("(warmup ").and_then(|(_, rest)| leading_number(rest));
                self.warm_ups = warm_ups.map_or(0, |(count, _)| count as usize);
                return Ok(());
            }
            Line::Probe { ms, .. } => vec![ms],
            Line::Probes(list) => list,
            Line::Sentence if self.is_after_heading || !self.is_in_statistics => vec![None],
            Line::Sentence | Line::Other => {
                if !self.is_in_statistics && !self.run.probes.is_empty() && self.stray.is_none() {
                    self.stray = refuse("is neither a reply nor a time-out").err();
                }
                self.is_after_heading &= !self.is_in_statistics;
                return Ok(());
            }
        };
        self.stray.take().map_or(Ok(()), Err)?;
        probes.into_iter().try_for_each(|ms| self.add_next(line, ms)).map_err(here)
    }

    fn add_next(&mut self, line: &str, ms: Option<f64>) -> Result<(), String> {
        if std::mem::take(&mut self.is_after_heading) {
            self.end_run(None)?;
            self.run.base = Some(0);
        }
        self.is_in_statistics = false;
        if self.warm_ups > 0 || line.contains("(warmup)") {
            self.warm_ups = self.warm_ups.saturating_sub(1);
            return Ok(());
        }
        self.run.add(self.run.probes.len() as i64, line, ms)
    }

    fn add_numbered(&mut self, line: &str, sequence: u16, ms: Option<f64>) -> Result<(), String> {
        let unwrap = |(&highest, _): (&i64, _)| {
            highest + i64::from(sequence.wrapping_sub(highest as u16) as i16)
        };
        let number = self.run.probes.last_key_value().map_or(sequence.into(), unwrap);
        // A second answer is marked `(DUP!)`. An unmarked one at the very start is a new run.
        let is_answered = self.run.probes.get(&number).is_some_and(Option::is_some);
        if sequence <= 1 && is_answered && ms.is_some() && !is_duplicate(line) {
            self.end_run(None)?;
            return self.run.add(sequence.into(), line, ms);
        }
        self.run.add(number, line, ms)
    }

    fn end_run(&mut self, summary: Option<Summary>) -> Result<(), String> {
        let run = std::mem::take(&mut self.run);
        let lowest = run.probes.keys().next().copied().or(run.base).unwrap_or(0);
        let span = run.probes.keys().next_back().map_or(0, |highest| highest - lowest + 1);
        let replies = run.probes.values().flatten().count() as f64;
        // Some programs follow their summary with lines of the same shape.
        let mut summary =
            summary.filter(|_| span > 0 || run.base.is_some() || self.log.rows.is_empty());
        let disagrees = |summary: &mut Summary| match self.is_numbered {
            true => summary.received != replies || summary.sent < span as f64,
            // Ctrl-C may catch one probe in flight, and Windows counts a router's refusal as received.
            false => {
                !(0.0..=1.0).contains(&(summary.sent - span as f64)) || summary.received < replies
            }
        };
        if let Some(Summary { sent, received, .. }) = summary.take_if(disagrees) {
            let cause = format!(
                "The log says that it sent {sent} probes and received {received}, but its lines show {span} and {replies}"
            );
            // With no numbers to show a gap, a whole run that lacks lines would hide its losses.
            if !self.is_numbered && run.base.is_some() && sent > span as f64 {
                return Err(format!(
                    "{cause}; remove this summary if lines were edited on purpose"
                ));
            }
            if self.log.notes.is_empty() {
                self.log.notes.push(format!("{cause}. The lines were used, and not the summary."));
            }
        }

        // Probes before the first line and after the last leave no trace but in the summary.
        let summary = summary.filter(|_| self.is_numbered);
        let lead = run.base.map_or(0, |base| (lowest - base).max(0));
        let (lead, count) = match &summary {
            Some(summary) => {
                (if lead <= summary.sent as i64 - span { lead } else { 0 }, summary.sent as i64)
            }
            None if lead <= MAX_UNCONFIRMED_LEAD => (lead, lead + span),
            None => (0, span),
        };
        if count as usize > self.most_rows.saturating_sub(self.log.rows.len()) {
            return Err(format!(
                "the run that ends here spans {count} probes, far more than it has lines for"
            ));
        }
        self.log
            .rows
            .extend((lowest - lead..).take(count as usize).map(|number| *run.probes.get(&number)?));

        let from_stamps =
            run.stamps.map(|[first, last]| (last.1 - first.1) / (last.0 - first.0) as f64);
        let from_summary =
            summary.and_then(|summary| Some(summary.elapsed_ms? / 1000.0 / (summary.sent - 1.0)));
        let spacing = [from_stamps, from_summary]
            .into_iter()
            .flatten()
            .find(|seconds| (0.0005..3600.0).contains(seconds));
        if let Some(spacing) = spacing.map(Duration::from_secs_f64)
            && !matches!(self.log.timing, ProbeTimes::Every(earlier) if earlier > spacing)
        {
            self.log.timing = ProbeTimes::Every(spacing);
        }
        Ok(())
    }
}

impl Run {
    /// A probe counts once, by its first answer.
    fn add(&mut self, number: i64, line: &str, ms: Option<f64>) -> Result<(), String> {
        let row = self.probes.entry(number).or_default();
        *row = row.or(ms.map(RoundTrip::from_ms).transpose()?);
        if let Some((ms, seconds)) = ms.zip(timestamp_of(line)) {
            let stamp = (number, seconds - ms / 1000.0);
            self.stamps = Some([self.stamps.map_or(stamp, |[first, _]| first), stamp]);
        }
        Ok(())
    }
}

/// From `ping -D` or `ping --apple-time`, in seconds.
fn timestamp_of(line: &str) -> Option<f64> {
    let line = line.trim_start();
    let bracketed =
        || leading_number(line.strip_prefix('[')?).filter(|(_, rest)| rest.starts_with(']'));
    bracketed().map(|(seconds, _)| seconds).or_else(|| time_of_day(line.trim_start_matches('[')))
}
