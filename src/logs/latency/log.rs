//! `LatencyLog`: a user's log as a trace to replay, and how far it can be trusted.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use super::error::LatencyError;
use super::options::TraceOptions;
use super::{ping, table};
use crate::logs::error::{FileError, LineError};
use crate::logs::files::TextFile;
use crate::logs::quoting::quoted;
use crate::net::link::{ProbeTimes, Replay, Trace};

/// A 1 % budget is about the worst hundredth, which must hold a few probes to mean anything.
const MIN_TRUSTED_PROBES: usize = 300;
const NO_BREAK_SPACE: char = '\u{a0}';

const HALF_EACH_WAY: &str = "Each direction is given half the round trip, which understates a \
    spike that was all in one direction.";

/// A log with at least one reply.
#[derive(Debug)]
pub struct LatencyLog {
    pub path: PathBuf,
    pub options: TraceOptions,
    pub trace: Arc<Trace>,
    pub(super) notes: Vec<String>,
    column: Option<String>,
}

impl LatencyLog {
    pub fn read(file: &TextFile, options: TraceOptions) -> Result<Self, FileError> {
        let log =
            Self::parse(&file.text, options).map_err(|error| FileError::new(&file.path, error))?;
        Ok(Self { path: file.path.clone(), ..log })
    }

    pub fn parse(text: &str, options: TraceOptions) -> Result<Self, LineError<LatencyError>> {
        let text = with_plain_spaces(text);
        let log = if options.column.is_none() && ping::is_ping_output(&text) {
            ping::read(&text, options.host.as_deref())?
        } else {
            table::read(&text, &options)?
        };
        if log.probes.is_empty() {
            return Err(LineError::at_end(&text, LatencyError::NoProbes));
        }
        if log.probes.iter().all(Option::is_none) {
            let cause = LatencyError::AllLost { count: log.probes.len() };
            return Err(LineError::at_end(&text, cause));
        }

        let default_replay = if log.is_coarse() { Replay::Samples } else { Replay::Time };
        let replay = options.replay.unwrap_or(default_replay);
        Ok(Self {
            path: PathBuf::new(),
            options,
            trace: Arc::new(Trace { probes: log.probes, times: log.times, replay }),
            notes: log.notes,
            column: log.column,
        })
    }

    /// The name of the round trips' column, if the log is a table with a header.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What a user must know before trusting this log.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = self.notes.clone();
        if let Some(name) = self.column() {
            caveats.push(format!(
                "The round trips are those in the column {}; --column names another.",
                quoted(name)
            ));
        }
        if self.trace.replay == Replay::Samples {
            caveats.push(format!(
                "{}: each packet's fate is drawn at random from its samples, which hides bursts. \
                 For a better log, run `ping -D -O -i 0.05 -c 1200 HOST` (Linux or WSL) or \
                 `sudo ping --apple-time -i 0.05 -c 1200 HOST` (macOS).",
                self.reason_for_sampling()
            ));
        }
        let probe_count = self.trace.probes.len();
        if probe_count < MIN_TRUSTED_PROBES {
            caveats.push(format!(
                "The log is too short to trust: {probe_count} probes can miss the spikes and \
                 losses that matter. Take at least {MIN_TRUSTED_PROBES}."
            ));
        }
        caveats.push(HALF_EACH_WAY.to_owned());
        caveats
    }

    fn reason_for_sampling(&self) -> String {
        if self.options.replay.is_some() {
            "As asked, the log is not replayed by time".to_owned()
        } else if matches!(self.trace.times, ProbeTimes::Unknown) {
            "The log has no times, so it is too coarse to replay by time".to_owned()
        } else {
            let spacing_seconds = self.trace.times.spacing().as_secs_f64();
            format!("The rows are {spacing_seconds:.2} s apart, too coarse to replay by time")
        }
    }
}

/// Whether a text is a latency log, even one whose hosts must first be told apart.
pub fn is_latency_log(text: &str) -> bool {
    let Err(error) = LatencyLog::parse(text, TraceOptions::default()) else { return true };
    matches!(error.cause, LatencyError::SeveralHosts { .. } | LatencyError::UndecodableHost(_))
}

/// A log that was pasted through a web page has no-break spaces in place of plain ones.
fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if text.contains(NO_BREAK_SPACE) {
        text.replace(NO_BREAK_SPACE, " ").into()
    } else {
        text.into()
    }
}
