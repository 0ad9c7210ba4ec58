//! The line at the end of a run that counts its probes.

use super::clues::has_hop_count;
use super::field::{fields, times_ms};
use crate::logs::table::leading_number;

#[derive(Clone, Copy)]
pub struct PingSummary {
    pub sent: f64,
    pub received: f64,
    /// How long the run took.
    pub elapsed_ms: Option<f64>,
}

impl PingSummary {
    /// A summary has at least three numbers after any label, and the first two are its counts.
    pub fn parse(line: &str) -> Option<Self> {
        let (before_percent, after_percent) = match split_at_percent(line) {
            Some(halves) => halves,
            None if has_three_named_counts(line) => (line, ""),
            None => return None,
        };

        let after_label = before_percent.rsplit(':').next()?;
        let (first, rest) = next_number(after_label)?;
        let (second, rest) = next_number(rest)?;
        let _third = next_number(rest)?;

        // tcping counts differently: `2 successful, 1 failed.  (33.33% fail)`.
        let counts_failures = line.contains("failed");
        let sent = if counts_failures { first + second } else { first };
        let received = if counts_failures { first } else { second };
        if received > sent {
            return None;
        }
        Some(Self { sent, received, elapsed_ms: elapsed_ms(after_percent) })
    }
}

/// Most summaries give the share lost: `6 packets transmitted, 2 received, 66% packet loss`.
///
/// The `%` in an address such as `fe80::1%en0` is not a share.
fn split_at_percent(line: &str) -> Option<(&str, &str)> {
    let (before, after) = line.rsplit_once('%')?;
    let is_in_address = after.starts_with(|c: char| c.is_ascii_alphanumeric());
    if is_in_address { None } else { Some((before, after)) }
}

/// Windows may put the share on the next line: `Pakete: Gesendet = 4, Empfangen = 3, Verloren = 1`.
fn has_three_named_counts(line: &str) -> bool {
    line.contains(':')
        && fields(line).count() == 3
        && !has_hop_count(line)
        && !line.contains("ms")
        && times_ms(line).count() < 3
}

/// Linux goes on ` packet loss, time 1000ms`. Numbers with slashes are fping's `min/avg/max`.
fn elapsed_ms(after_percent: &str) -> Option<f64> {
    if after_percent.contains('/') {
        return None;
    }
    let (elapsed_ms, _) = next_number(after_percent)?;
    Some(elapsed_ms)
}

/// The first number anywhere in `text`, and the text after it.
fn next_number(text: &str) -> Option<(f64, &str)> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    leading_number(&text[start..])
}
