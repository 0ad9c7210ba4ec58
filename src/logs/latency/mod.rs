//! Recorded links: ping logs and tables of round trips, recognised by their content.

mod hosts;
mod ping;
mod ping_line;
mod table;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{FileError, LineError, TextFile, quoted};
use crate::net::link::{ProbeTimes, Replay, RoundTrip, Trace};

/// Rows further apart than this would turn one lost ping into a long outage.
const WIDEST_SPACING: Duration = Duration::from_millis(250);
/// A 1 % budget is about the worst hundredth, which must hold a few samples to mean anything.
const ENOUGH_ROWS: usize = 300;
const LONGEST_ROUND_TRIP_MS: f64 = 600_000.0;

/// What the user asks for, where the log itself would otherwise decide.
#[derive(Clone, Debug, Default)]
pub struct TraceOptions {
    pub replay: Option<Replay>,
    /// The name of the round trips' column.
    pub column: Option<String>,
    pub host: Option<String>,
}

impl RoundTrip {
    fn from_ms(ms: f64) -> Result<Self, String> {
        if (0.0..=LONGEST_ROUND_TRIP_MS).contains(&ms) {
            Ok(Self { micros: (ms * 1000.0).round() as u32 })
        } else {
            Err(format!("a round trip of {ms} ms is not from 0 to {LONGEST_ROUND_TRIP_MS}"))
        }
    }
}

/// What a reader finds in a file.
#[derive(Debug, Default)]
struct Log {
    /// `None` for a lost probe.
    rows: Vec<Option<RoundTrip>>,
    timing: ProbeTimes,
    notes: Vec<String>,
    column: Option<String>,
}

/// A log with at least one reply.
#[derive(Debug)]
pub struct LatencyLog {
    pub path: PathBuf,
    pub options: TraceOptions,
    pub trace: Arc<Trace>,
    notes: Vec<String>,
    column: Option<String>,
}

impl LatencyLog {
    pub fn read(file: &TextFile, options: TraceOptions) -> Result<Self, FileError> {
        let log =
            Self::parse(&file.text, options).map_err(|error| FileError::new(&file.path, error))?;
        Ok(Self { path: file.path.clone(), ..log })
    }

    pub fn parse(text: &str, chosen: TraceOptions) -> Result<Self, LineError> {
        // A log that was pasted through a web page has its spaces changed.
        let spaced = text.contains('\u{a0}').then(|| text.replace('\u{a0}', " "));
        let text = spaced.as_deref().unwrap_or(text);
        let log = match chosen.column.is_none() && ping::recognises(text) {
            true => ping::read(text, chosen.host.as_deref())?,
            false => table::read(text, &chosen)?,
        };
        if log.rows.iter().all(Option::is_none) {
            let cause = match log.rows.len() {
                0 => "the file ends without a single round trip".to_owned(),
                lost => format!(
                    "no reply by the end: all {lost} probes were lost, so there is no link to replay"
                ),
            };
            return Err(LineError::at_byte(text, text.trim_end().len(), cause));
        }
        let fitting = if log.is_coarse() { Replay::Samples } else { Replay::Time };
        let trace =
            Trace { probes: log.rows, times: log.timing, replay: chosen.replay.unwrap_or(fitting) };
        Ok(Self {
            path: PathBuf::new(),
            options: chosen,
            trace: Arc::new(trace),
            notes: log.notes,
            column: log.column,
        })
    }

    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What a user must know before trusting this log.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = self.notes.clone();
        caveats.extend(self.column().map(|name| {
            format!(
                "The round trips are those in the column {}; --column names another.",
                quoted(name)
            )
        }));
        if self.trace.replay == Replay::Samples {
            let why = match self.trace.times {
                _ if self.options.replay.is_some() => {
                    "As asked, the log is not replayed by time".to_owned()
                }
                ProbeTimes::Unknown => {
                    "The log has no times, so it is too coarse to replay by time".to_owned()
                }
                _ => format!(
                    "The rows are {:.2} s apart, too coarse to replay by time",
                    self.trace.times.spacing().as_secs_f64()
                ),
            };
            caveats.push(format!(
                "{why}: each packet's fate is drawn at random from its samples, which hides bursts. \
                 For a better log, run `ping -D -O -i 0.05 -c 1200 HOST` (Linux or WSL) or \
                 `sudo ping --apple-time -i 0.05 -c 1200 HOST` (macOS)."
            ));
        }
        if self.trace.probes.len() < ENOUGH_ROWS {
            caveats.push(format!(
                "The log is too short to trust: {} probes can miss the spikes and losses that \
                 matter. Take at least {ENOUGH_ROWS}.",
                self.trace.probes.len()
            ));
        }
        caveats.push(
            "Each direction is given half the round trip, which understates a spike that was all \
             in one direction."
                .to_owned(),
        );
        caveats
    }
}

impl Log {
    fn is_coarse(&self) -> bool {
        /// A few rows, or rows at uneven times, were written to describe a link, not sampled from one.
        const FEWEST_SAMPLES: usize = 10;
        let ProbeTimes::Listed(times) = &self.timing else {
            return self.timing.spacing() > WIDEST_SPACING;
        };
        if times.len() < FEWEST_SAMPLES {
            return false;
        }
        let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let middle = gaps.len() / 2;
        let usual = *gaps.select_nth_unstable(middle).1;
        let regular = gaps.iter().filter(|gap| gap.abs_diff(usual) <= usual / 4).count();
        usual > WIDEST_SPACING && regular * 4 >= gaps.len() * 3
    }
}

impl TraceOptions {
    /// Each choice that was made, under the name of its flag and its scenario key.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        let all = [
            ("replay", self.replay.map(|replay| replay.to_string())),
            ("column", self.column.clone()),
            ("host", self.host.clone()),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}
