//! `lerplab tune`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::UsageError;
use super::describe::describe;
use super::flags::{RunFlags, ViewFlags};
use super::tune_report::Report;
use crate::export::{DEFAULT_SIZE, write_png};
use crate::lab::scenario::{Scenario, Script};
use crate::lab::settings::Limit;
use crate::lab::tune;
use crate::net::link::Replay;
use crate::scene::delay_against_wobble;

/// Enough to leave frames after the warm-up.
const SHORTEST_RUN: Duration = Duration::from_secs(5);
const USUAL_RUN: Duration = Duration::from_secs(60);
const LONGEST_DEFAULT_RUN: Duration = Duration::from_secs(3600);
/// Each buffer that is tried is a whole run.
const LONGEST_RUN: Duration = Duration::from_secs(86_400);

/// Find the least buffer that suits a link, and what it costs
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ping -D -O -i 0.05 -c 1200 HOST > ping.txt\n  lerplab tune --trace ping.txt --plot tune.png"
)]
pub struct Args {
    /// A saved run, as with --scenario
    #[arg(value_name = "SCENARIO", conflicts_with = "scenario")]
    file: Option<PathBuf>,
    /// The share of frames that may stall
    #[arg(long, value_name = "PCT", default_value = "1", value_parser = |text: &str| Limit::PERCENT.parse(text))]
    budget: f64,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    /// Draw delay against wobble for every mode
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.run.take_positional(args.file);
    let given = args.run.scenario(&ViewFlags::default())?;
    args.run.check_output(&given, args.plot.as_deref(), &["png"])?;
    let (scenario, notes) = steady_run(&given, args.run.duration)?;
    let advice = tune(&scenario, args.run.offline_fps(), args.budget);
    if let Some(path) = &args.plot {
        write_png(
            path,
            DEFAULT_SIZE,
            &delay_against_wobble(DEFAULT_SIZE.as_vec2(), &describe(&scenario), &advice),
        )?;
    }
    let has_changes =
        scenario.ever(|settings| settings.conditions() != scenario.settings.conditions());
    let file = args.run.scenario.filter(|_| has_changes);
    let report =
        Report { file, scenario, advice, notes, budget_pct: args.budget, fps: args.run.fps };
    let out = &mut io::stdout().lock();
    Ok(if args.json { writeln!(out, "{:#}", report.json()) } else { report.write(out) }?)
}

/// The link and its changes, with no keys, for long enough to meet all of a log. Also what to warn of.
fn steady_run(
    given: &Scenario,
    duration: Option<Duration>,
) -> anyhow::Result<(Scenario, Vec<String>)> {
    let mut scenario = Scenario { script: Script::default(), ..given.clone() };
    let timed = given.trace.as_ref().filter(|trace| trace.trace.replay == Replay::Time);
    let log_seconds = Duration::from_secs(timed.map_or(0, |trace| trace.trace.length().as_secs()));
    let last_change =
        Duration::from_secs(given.changes.last().map_or(0, |change| change.0.as_secs()));
    let length = duration.unwrap_or(
        log_seconds
            .max(given.length_of_motions())
            .max(last_change + USUAL_RUN / 2)
            .clamp(USUAL_RUN, LONGEST_DEFAULT_RUN),
    );
    if !(SHORTEST_RUN..=LONGEST_RUN).contains(&length) {
        let (least, most) = (SHORTEST_RUN.as_secs(), LONGEST_RUN.as_secs());
        return Err(
            UsageError(format!("--duration must be from {least} to {most} s for tune")).into()
        );
    }
    scenario.duration = Some(length);
    let mut notes = given.notes();

    if length < log_seconds {
        let (used, all) = (length.as_secs(), log_seconds.as_secs());
        notes.push(format!(
            "Only the first {used} s of the log's {all} s were played; --duration changes that."
        ));
    }
    Ok((scenario, notes))
}
