//! The line at the end of a run that counts its probes.

use crate::logs::table::leading_number;

#[derive(Clone, Copy)]
pub struct Summary {
    pub sent: i64,
    pub received: i64,
    /// From one probe to the next, if it says how long the run took.
    pub spacing_seconds: Option<f64>,
}

impl Summary {
    /// After any label come the probes sent, those received and at least one more number, such as
    /// the share lost: `6 packets transmitted, 2 received, 66% packet loss, time 1000ms`.
    pub fn parse(line: &str) -> Option<Self> {
        let (before_percent, after_percent) = match line.rsplit_once('%') {
            Some(halves) => halves,
            // `Pakete: Gesendet = 4, Empfangen = 3, Verloren = 1` has its share on the next line.
            None if line.contains(':') && line.matches('=').count() == 3 => (line, ""),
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
        // Numbers with slashes are fping's `min/avg/max`.
        let elapsed = next_number(after_percent).filter(|(_, rest)| !rest.starts_with('/'));
        let spacing_seconds = elapsed.map(|(ms, _)| ms / 1000.0 / (sent - 1.0));
        let summary = Self { sent: sent as i64, received: received as i64, spacing_seconds };
        (received <= sent).then_some(summary)
    }
}

/// The first number anywhere in `text`, and the text after it.
fn next_number(text: &str) -> Option<(f64, &str)> {
    leading_number(text.trim_start_matches(|c: char| !c.is_ascii_digit()))
}
