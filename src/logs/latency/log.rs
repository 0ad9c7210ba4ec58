//! `LatencyLog`: a user's log as a trace to replay, and how far it can be trusted.

use std::path::PathBuf;
use std::sync::Arc;

use super::hosts::HostFilter;
use super::{ping, table};
use crate::logs::error::{FileError, LineError};
use crate::logs::files::TextFile;
use crate::logs::quoting::quoted;
use crate::net::link::{Replay, Trace};

/// A 1 % budget is about the worst hundredth, which must hold a few probes to mean anything.
const MIN_TRUSTED_PROBES: usize = 300;

const SAMPLED: &str = "Each packet's delay or loss is drawn at random from the log's samples, \
    which hides bursts. That is the default for a log that has no times, or is too coarse to \
    replay by time. For a better log, run `ping -D -O -i 0.05 -c 1200 HOST` (Linux or WSL) or \
    `sudo ping --apple-time -i 0.05 -c 1200 HOST` (macOS).";
const HALF_EACH_WAY: &str = "Each direction is given half the round trip, which understates a \
    spike that was all in one direction.";

/// What the user asks for, where the log itself would otherwise decide.
#[derive(Clone, Debug, Default)]
pub struct TraceOptions {
    pub replay: Option<Replay>,
    /// The name or the number of the round trips' column.
    pub column: Option<String>,
    pub host: Option<String>,
}

/// A log with at least one reply.
#[derive(Debug)]
pub struct LatencyLog {
    pub path: PathBuf,
    pub options: TraceOptions,
    pub trace: Arc<Trace>,
    pub(super) note: Option<String>,
    /// The name of the round trips' column, if the log is a table in which there was a choice.
    pub column: Option<String>,
}

impl LatencyLog {
    pub fn read(file: &TextFile, options: TraceOptions) -> Result<Self, FileError> {
        let log = Self::parse(&file.text, options).map_err(|error| file.error(error))?;
        Ok(Self { path: file.path.clone(), ..log })
    }

    pub fn parse(text: &str, options: TraceOptions) -> Result<Self, LineError> {
        // A log copied from a terminal may hold codes such as `ESC[32m`, whose digits are not data.
        let text = &console::strip_ansi_codes(text);
        let mut hosts = HostFilter { wanted: options.host.clone(), ..HostFilter::default() };
        let log = if options.column.is_none() && ping::is_ping_output(text) {
            ping::read(text, &mut hosts)?
        } else {
            table::read(text, options.column.as_deref(), &mut hosts)?
        };
        let at_end = |cause| LineError::at_byte(text, text.trim_end().len(), cause);
        hosts.finish().map_err(at_end)?;
        if log.probes.iter().all(Option::is_none) {
            return Err(at_end(anyhow::anyhow!(
                "the log has no reply, so there is no link to replay"
            )));
        }

        let default_replay = if log.is_coarse() { Replay::Samples } else { Replay::Time };
        let replay = options.replay.unwrap_or(default_replay);
        let trace = Arc::new(Trace { probes: log.probes, times: log.times, replay });
        Ok(Self { path: PathBuf::new(), options, trace, note: log.note, column: log.column })
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What a user must know before trusting this log.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::from_iter(self.note.clone());
        if let Some(name) = &self.column {
            caveats.push(format!(
                "The round trips are those in the column {}; --column names another. They count as \
                 milliseconds, and times as seconds, unless a name has a unit, as rtt_s or time_ms has.",
                quoted(name)
            ));
        }
        if self.trace.replay == Replay::Samples {
            caveats.push(SAMPLED.to_owned());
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
}
