//! Logs from Linux, BusyBox, macOS and the BSDs, where every probe has a sequence number.

use std::time::Duration;

use super::ping_line::{fields, numbers, round_trip_ms};
use super::{Log, RoundTrip, Timing};
use crate::files::{Fault, leading_number, quoted, time_of_day};

/// Without a summary to confirm it, a later start than this means that the log was trimmed.
const MOST_UNCONFIRMED_LEAD: i64 = 100;

pub fn recognises(text: &str) -> bool {
    text.lines()
        .any(|line| sequence_of(line).is_some() || is_header(line) && line.contains(" data"))
}

fn is_header(line: &str) -> bool {
    let is_windows_error = line.starts_with("PING:");
    line.trim_start().starts_with("PING") && line.contains('(') && !is_windows_error
}

fn sequence_of(line: &str) -> Option<u16> {
    // macOS writes `Request timeout for icmp_seq 5`.
    let spaced = || Some(leading_number(line.split_once("icmp_seq ")?.1)?.0);
    let number =
        fields(line).find(|field| field.is_sequence()).map(|field| field.value).or_else(spaced)?;
    Some((number % 65_536.0) as u16)
}

/// From `ping -D` or `ping --apple-time`, in seconds.
fn timestamp_of(line: &str) -> Option<f64> {
    let line = line.trim_start();
    let bracketed =
        || leading_number(line.strip_prefix('[')?).filter(|(_, rest)| rest.starts_with(']'));
    bracketed().map(|(seconds, _)| seconds).or_else(|| time_of_day(line.trim_start_matches('[')))
}

pub fn read(text: &str) -> Result<Log, Fault> {
    // Gaps cost no bytes, so without a bound a small file could ask for any amount of memory.
    let mut reader = Reader { most_rows: 100_000 + text.len(), ..Reader::default() };
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        let is_last = lines.peek().is_none();
        // A log that was cut off may end in half a reply, which is not a loss.
        let is_cut = is_last
            && !text.ends_with('\n')
            && line.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '[')
            && sequence_of(line).is_some()
            && round_trip_ms(line).is_none();
        if !is_cut {
            reader.read_line(line, is_last).map_err(|cause| Fault::new(number, cause))?;
        }
    }
    reader.end_run(None).map_err(|cause| Fault::at_byte(text, text.trim_end().len(), cause))?;
    Ok(reader.log)
}

#[derive(Default)]
struct Reader {
    log: Log,
    run: Run,
    most_rows: usize,
}

/// One invocation of `ping`. A file may hold several.
#[derive(Default)]
struct Run {
    /// The number of the first probe, known from the style of the header.
    base: Option<i64>,
    /// Unwrapped sequence numbers, and what each line said.
    probes: Vec<(i64, Option<RoundTrip>)>,
    highest: Option<i64>,
    /// The first and the last reply that had a timestamp, and when their probes left.
    stamps: Option<[(i64, f64); 2]>,
    /// The lowest probe that was answered.
    first_answered: Option<i64>,
}

struct Summary {
    sent: f64,
    received: f64,
    elapsed_ms: Option<f64>,
}

impl Summary {
    /// `20 packets transmitted, 20 received, 0% packet loss, time 19040ms`, in any language.
    fn parse(line: &str) -> Option<Self> {
        let (counts, rest) =
            line.rsplit_once('%').filter(|_| line.contains(',') && !line.contains([':', '/']))?;
        let mut counts = numbers(counts);
        Some(Self {
            sent: counts.next()?,
            received: counts.next()?,
            elapsed_ms: numbers(rest).next(),
        })
    }
}

impl Reader {
    fn read_line(&mut self, line: &str, is_last: bool) -> Result<(), String> {
        if let Some(sequence) = sequence_of(line) {
            return self.read_probe(line, sequence, is_last);
        }
        if is_header(line) {
            self.end_run(None)?;
            let counts_from_zero = line.contains("): ") || line.starts_with("PING6(");
            self.run.base = Some(i64::from(!counts_from_zero));
        } else if let Some(summary) = Summary::parse(line) {
            self.end_run(Some(summary))?;
        } else if fields(line).any(|field| field.is_hop_count()) && round_trip_ms(line).is_some() {
            return Err(format!(
                "{} has no sequence number, unlike the other replies; keep each system's log in a file of its own",
                quoted(line)
            ));
        }
        Ok(())
    }

    fn read_probe(&mut self, line: &str, sequence: u16, is_last: bool) -> Result<(), String> {
        let ms = round_trip_ms(line);
        if ms.is_none() && fields(line).any(|field| field.is_hop_count()) {
            if is_last {
                return Ok(());
            }
            return Err(format!("the reply {} has no readable time", quoted(line)));
        }
        let unwrap =
            |highest: i64| highest + i64::from(sequence.wrapping_sub(highest as u16) as i16);
        let mut number = self.run.highest.map_or(sequence.into(), unwrap);

        // A second answer is marked `(DUP!)`. An unmarked one at the very start is a new run.
        let is_restart = sequence <= 1
            && ms.is_some()
            && !line.contains("!)")
            && self.run.first_answered == Some(number)
            && self.run.highest.is_some_and(|highest| highest > number + 1);
        if is_restart {
            self.end_run(None)?;
            number = sequence.into();
        }

        let run = &mut self.run;
        run.probes.push((number, ms.map(RoundTrip::from_ms).transpose()?));
        run.highest = run.highest.max(Some(number));
        if let Some(ms) = ms {
            run.first_answered = Some(run.first_answered.map_or(number, |first| first.min(number)));
            if let Some(seconds) = timestamp_of(line) {
                let stamp = (number, seconds - ms / 1000.0);
                run.stamps = Some([run.stamps.map_or(stamp, |[first, _]| first), stamp]);
            }
        }
        Ok(())
    }

    fn end_run(&mut self, summary: Option<Summary>) -> Result<(), String> {
        let run = std::mem::take(&mut self.run);
        let lowest = run.probes.iter().map(|probe| probe.0).min().or(run.base).unwrap_or(0);
        let span = run.highest.map_or(0, |highest| highest - lowest + 1);
        let mut rows = self.lost_rows(span)?;
        for (number, round_trip) in run.probes {
            let row = &mut rows[(number - lowest) as usize];
            *row = row.or(round_trip);
        }

        // Probes before the first line and after the last leave no trace but in the summary.
        let replies = rows.iter().flatten().count();
        let summary = summary
            .filter(|summary| summary.received == replies as f64 && summary.sent >= span as f64);
        let lead = run.base.map_or(0, |base| (lowest - base).max(0));
        let (lead, tail) = match &summary {
            Some(summary) => {
                let unseen = summary.sent as i64 - span;
                if lead <= unseen { (lead, unseen - lead) } else { (0, unseen) }
            }
            None => (if lead <= MOST_UNCONFIRMED_LEAD { lead } else { 0 }, 0),
        };
        self.log.rows.extend(self.lost_rows(lead)?);
        self.log.rows.extend(rows);
        self.log.rows.extend(self.lost_rows(tail)?);

        let from_stamps =
            run.stamps.map(|[first, last]| (last.1 - first.1) / (last.0 - first.0) as f64);
        let from_summary =
            summary.and_then(|summary| Some(summary.elapsed_ms? / 1000.0 / (summary.sent - 1.0)));
        let spacing = [from_stamps, from_summary]
            .into_iter()
            .flatten()
            .find(|seconds| (0.0005..3600.0).contains(seconds));
        if let Some(spacing) = spacing.map(Duration::from_secs_f64)
            && !matches!(self.log.timing, Timing::Every(earlier) if earlier > spacing)
        {
            self.log.timing = Timing::Every(spacing);
        }
        Ok(())
    }

    fn lost_rows(&self, count: i64) -> Result<Vec<Option<RoundTrip>>, String> {
        if count as usize > self.most_rows.saturating_sub(self.log.rows.len()) {
            return Err(format!(
                "the run that ends here spans {count} probes, far more than it has lines for"
            ));
        }
        Ok(vec![None; count as usize])
    }
}
