//! What `tune` reports, in text and JSON alike: its advice, the link's figures, and the commands
//! that show the recommended setting.

use std::path::{Path, PathBuf};

use crate::cli::describe::format_seconds;
use crate::lab::Advice;
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Group, Settings};
use crate::logs::flag_with_value;
use crate::measure::percentile;
use crate::net::link::Trace;
use crate::net::protocol::SendRule;

pub struct Report {
    pub scenario: Scenario,
    pub advice: Advice,
    pub notes: Vec<String>,
    pub budget_pct: f64,
    /// `--fps`, if it was given, for the commands to repeat.
    pub fps_flag: Option<u16>,
    /// The file that the scenario was read from, if any.
    pub scenario_file: Option<PathBuf>,
}

/// The figures of the trace's probes or, without a trace, of the simulated snapshots.
pub struct LinkFigures {
    pub replies: u64,
    pub lost: u64,
    pub mean_round_trip_ms: Option<f64>,
    /// Only a trace has these.
    pub percentiles: Option<RoundTripPercentiles>,
}

#[derive(Clone, Copy)]
pub struct RoundTripPercentiles {
    pub median_ms: f64,
    pub p99_ms: f64,
    pub worst_ms: f64,
}

impl LinkFigures {
    /// A trace has at least one reply.
    fn of_trace(trace: &Trace) -> Self {
        let replies = trace.round_trips_ms().count();
        let mean_ms = trace.round_trips_ms().sum::<f64>() / replies as f64;

        let quantile_ms = |fraction| percentile(trace.round_trips_ms(), fraction).unwrap_or(0.0);
        let percentiles = RoundTripPercentiles {
            median_ms: quantile_ms(0.5),
            p99_ms: quantile_ms(0.99),
            worst_ms: quantile_ms(1.0),
        };
        Self {
            replies: replies as u64,
            lost: trace.lost() as u64,
            mean_round_trip_ms: Some(mean_ms),
            percentiles: Some(percentiles),
        }
    }
}

impl Report {
    pub fn link_figures(&self) -> LinkFigures {
        if let Some(log) = &self.scenario.trace {
            return LinkFigures::of_trace(&log.trace);
        }
        let link = &self.advice.asked().link;
        LinkFigures {
            replies: link.received,
            lost: link.lost(),
            mean_round_trip_ms: link.round_trip_ms.whole_run.mean(),
            percentiles: None,
        }
    }

    /// The command that shows the recommended setting in a window.
    pub fn show_command(&self) -> String {
        format!("lerplab {}", self.flags())
    }

    /// The command that measures it again.
    pub fn check_command(&self) -> String {
        let seconds = format_seconds(self.scenario.length());
        format!("lerplab sim {} --duration {seconds}", self.flags())
    }

    /// The flags that give this link and the recommended buffer, or `adaptive` if there is none.
    fn flags(&self) -> String {
        let scenario = &self.scenario;
        let mut flags = Vec::new();
        flags.push(match self.advice.asked().recommended {
            Some(trial) => format!("--mode buffered --buffer-ms {}", trial.buffer_ms),
            None => "--mode adaptive".to_owned(),
        });
        flags.push(format!("--sync-hz {}", scenario.settings.sync_hz));
        if scenario.settings.send != SendRule::default() {
            flags.push(format!("--send {}", scenario.settings.send));
        }

        let link_file = self.file_with_changing_link();
        flags.extend(self.link_flags(link_file));
        for motion in &scenario.settings.motion {
            flags.push(flag_with_value("motion", motion.name()));
        }
        if let Some(columns) = &scenario.position_options.columns {
            flags.push(flag_with_value("columns", columns.to_string()));
        }
        if let Some(unit) = scenario.position_options.time_unit {
            flags.push(format!("--time-unit {unit}"));
        }
        if link_file.is_none() {
            flags.extend(self.trace_flags());
        }

        if scenario.seed != Scenario::default().seed {
            flags.push(format!("--seed {}", scenario.seed));
        }
        if let Some(fps) = self.fps_flag {
            flags.push(format!("--fps {fps}"));
        }
        flags.push(format!("--bots {}", scenario.bots.max(1)));
        flags.join(" ")
    }

    /// The scenario's file, if its link changes during the run. Flags cannot give such a link.
    fn file_with_changing_link(&self) -> Option<&Path> {
        let at_start = self.scenario.settings.conditions();
        let link_changes = self.scenario.at_any_time(|settings| settings.conditions() != at_start);
        if link_changes { self.scenario_file.as_deref() } else { None }
    }

    fn link_flags(&self, link_file: Option<&Path>) -> Vec<String> {
        let mut flags = Vec::new();
        let changes = match link_file {
            Some(path) => {
                flags.push(flag_with_value("scenario", path));
                // Only the user's own flags. Any others would hold throughout, and undo the file's
                // changes.
                self.scenario.overrides.clone()
            }
            None => self.scenario.settings.changes_from(&Settings::default()),
        };
        for change in changes {
            let setting = change.setting();
            if setting.spec().group == Group::Link {
                flags.push(format!("--{} {change}", setting.name()));
            }
        }
        flags
    }

    fn trace_flags(&self) -> Vec<String> {
        let Some(log) = &self.scenario.trace else { return Vec::new() };
        let mut flags = vec![flag_with_value("trace", &log.path)];
        for (name, value) in log.options.entries() {
            flags.push(flag_with_value(name, value));
        }
        flags
    }
}
