//! Logs from Windows, which has no sequence numbers: each probe gets one line, in order.

use super::ping_line::{fields, round_trip_ms};
use super::{Log, RoundTrip};
use crate::files::{Fault, quoted};

enum Line {
    Blank,
    Reply {
        ms: f64,
    },
    /// `Request timed out.`, `General failure.` and their like: each is a whole sentence.
    Sentence,
    /// `Pinging … with 32 bytes of data:`, or a heading in the statistics.
    Heading,
    /// `Packets: Sent = 12, Received = 10, Lost = 2`
    Counts {
        sent: f64,
    },
    Other,
}

fn classify(line: &str) -> Line {
    let line = line.trim();
    let is_control =
        ["Control-", "^C", "STRG-", "Ctrl"].iter().any(|start| line.starts_with(start));
    if line.is_ascii() && !line.contains(char::is_alphabetic) || is_control {
        Line::Blank
    } else if let Some(ms) = round_trip_ms(line).filter(|_| line.contains([':', '：'])) {
        Line::Reply { ms }
    } else if line.ends_with([':', '：']) {
        Line::Heading
    } else if let Some(first) = fields(line).next() {
        let is_counts = line.contains(':')
            && fields(line).count() == 3
            && fields(line).all(|field| !field.is_hop_count());
        if is_counts { Line::Counts { sent: first.value } } else { Line::Other }
    } else if line.ends_with(|c: char| c == '.' || !c.is_ascii()) {
        Line::Sentence
    } else {
        Line::Other
    }
}

pub fn recognises(text: &str) -> bool {
    let is_sign = |line| matches!(classify(line), Line::Reply { .. } | Line::Counts { .. });
    text.lines()
        .any(|line| line.starts_with("Pinging ") || line.contains(['=', '<']) && is_sign(line))
}

/// Half a reply could pass for a time-out, or its size for its time.
fn without_cut_line(text: &str) -> &str {
    let (whole_lines, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let ends_sentence =
        last.strip_suffix(['.', '。']).is_some_and(|rest| !rest.ends_with(char::is_numeric));
    let ends_reply = last.ends_with("ms") || fields(last).any(|field| field.is_hop_count());
    if ends_sentence || ends_reply { text } else { whole_lines }
}

pub fn read(text: &str) -> Result<Log, Fault> {
    let mut log = Log::default();
    // The first row of the run, if its heading was seen.
    let mut run_start = None;
    let mut is_after_heading = false;
    let mut is_in_statistics = false;
    // Text among the probes is a fault only if another probe follows it.
    let mut stray = None;

    for (line, number) in without_cut_line(text).lines().zip(1..) {
        let row = match classify(line) {
            Line::Blank => continue,
            Line::Heading => {
                // What stands before the first heading and reply is a title, not a loss.
                if run_start.is_none() && log.rows.iter().all(Option::is_none) {
                    log.rows.clear();
                }
                (is_after_heading, stray) = (true, None);
                continue;
            }
            Line::Counts { sent } => {
                let found = run_start.map(|start| (log.rows.len() - start) as f64);
                // Ctrl-C may catch one probe in flight.
                if let Some(found) = found.filter(|found| !(0.0..=1.0).contains(&(sent - found))) {
                    let cause = format!(
                        "ping says that it sent {sent} probes, but the lines above show {found}; \
                         remove this summary if lines were edited on purpose"
                    );
                    return Err(Fault::new(number, cause));
                }
                (is_after_heading, is_in_statistics, stray) = (false, true, None);
                continue;
            }
            Line::Reply { ms } => {
                Some(RoundTrip::from_ms(ms).map_err(|cause| Fault::new(number, cause))?)
            }
            Line::Sentence if is_after_heading || !is_in_statistics => None,
            Line::Sentence | Line::Other => {
                if !is_in_statistics && !log.rows.is_empty() {
                    stray = stray.or(Some((number, line)));
                }
                is_after_heading &= !is_in_statistics;
                continue;
            }
        };
        if let Some((number, line)) = stray {
            return Err(Fault::new(
                number,
                format!("{} is neither a reply nor a time-out", quoted(line)),
            ));
        }
        if is_after_heading {
            run_start = Some(log.rows.len());
        }
        (is_after_heading, is_in_statistics) = (false, false);
        log.rows.push(row);
    }
    Ok(log)
}
