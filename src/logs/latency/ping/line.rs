//! Telling what kind of line one line of ping's output is.

use super::clues::{has_hop_count, list_of_times_ms, lone_time_ms, says_failure, sequence_number};
use super::field::{fields, times_ms};
use super::summary::PingSummary;

/// What terminals print when the user stops the program.
const INTERRUPTS: [&str; 4] = ["Control-", "^C", "STRG-", "Ctrl"];

pub struct Line<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: usize,
    pub kind: LineKind,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, number: usize) -> Self {
        Self { text, number, kind: classify(text) }
    }

    /// `64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=`
    pub fn is_reply_without_time(&self) -> bool {
        matches!(self.kind, LineKind::Probe { round_trip_ms: None, .. }) && has_hop_count(self.text)
    }
}

pub enum LineKind {
    /// `PING example.org (192.0.2.1) 56(84) bytes of data.`
    UnixHeading {
        first_sequence: i64,
    },
    /// Any line that ends in a colon: `Pinging 192.0.2.1 with 32 bytes of data:`
    Heading,
    /// `64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=31.0 ms`. A failure has no round trip.
    Probe {
        sequence: Option<u16>,
        round_trip_ms: Option<f64>,
    },
    /// `example.org : 31.0 - 29.5`
    ProbeList(Vec<Option<f64>>),
    /// `Request timed out.` Windows says each of its many failures in a whole sentence.
    Sentence,
    /// `--- example.org ping statistics ---`
    StatisticsTitle,
    /// `6 packets transmitted, 2 received, 66% packet loss`
    PingSummary(PingSummary),
    /// A line with no words, or `^C`.
    Blank,
    Other,
}

/// The first rule that fits decides.
pub fn classify(line: &str) -> LineKind {
    let line = line.trim();
    if let Some(times_ms) = list_of_times_ms(line) {
        LineKind::ProbeList(times_ms)
    } else if let Some(sequence) = sequence_number(line) {
        probe(line, Some(sequence), times_ms(line).next())
    } else if is_blank(line) {
        LineKind::Blank
    } else if is_unix_heading(line) {
        LineKind::UnixHeading { first_sequence: first_sequence(line) }
    } else if let Some(summary) = PingSummary::parse(line) {
        LineKind::PingSummary(summary)
    } else if let Some(time_ms) = lone_time_ms(line) {
        probe(line, None, Some(time_ms))
    } else if line.contains(" statistics") {
        LineKind::StatisticsTitle
    } else if line.ends_with([':', '：']) {
        LineKind::Heading
    } else if has_failed(line) || is_sentence(line) {
        LineKind::Sentence
    } else {
        LineKind::Other
    }
}

/// The time on a failure is only how long the program waited: `No response - time=2003.5ms`.
fn probe(line: &str, sequence: Option<u16>, time_ms: Option<f64>) -> LineKind {
    let round_trip_ms = match time_ms {
        Some(_) if has_failed(line) => None,
        _ => time_ms,
    };
    LineKind::Probe { sequence, round_trip_ms }
}

/// A line with a hop count is a reply, whatever its words say.
fn has_failed(line: &str) -> bool {
    !has_hop_count(line) && says_failure(line)
}

fn is_blank(line: &str) -> bool {
    let has_no_words = line.is_ascii() && !line.contains(char::is_alphabetic);
    has_no_words || INTERRUPTS.iter().any(|interrupt| line.starts_with(interrupt))
}

/// `PING: transmit failed` is an error of Windows, and not a heading.
fn is_unix_heading(line: &str) -> bool {
    line.starts_with("PING") && line.contains('(') && !line.starts_with("PING:")
}

/// Linux counts probes from 1. macOS, BSD and BusyBox count from 0, and show it by the style of
/// their heading: `PING h (192.0.2.1): 56 data bytes`, or `PING6(56=40+8+8 bytes) ::1 --> ::1`.
fn first_sequence(heading: &str) -> i64 {
    let counts_from_zero = heading.contains("): ") || heading.starts_with("PING6(");
    if counts_from_zero { 0 } else { 1 }
}

/// A sentence has no fields, and ends in a full stop or a foreign character: `要求等候逾時。`
fn is_sentence(line: &str) -> bool {
    // In a code page of two-byte characters, the second byte of a full stop may be ASCII.
    let has_foreign_end = line.chars().rev().take(2).any(|c| !c.is_ascii());
    fields(line).next().is_none() && (line.ends_with('.') || has_foreign_end)
}
