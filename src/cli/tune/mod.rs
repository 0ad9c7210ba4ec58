//! `lerplab tune`: the shortest jitter buffer that suits a link. The search itself is in `lab`.

mod commands;
mod report;
mod text;

use std::io;
use std::path::PathBuf;
use std::time::Duration;
use std::{panic, thread};

use super::describe::{describe, ignored_panes_note};
use super::error::{UsageError, usage};
use super::flags::{RunFlags, ViewFlags, number};
use super::json::write_json;
use crate::export::{DEFAULT_SIZE, write_png};
use crate::lab::scenario::{Scenario, Script};
use crate::lab::settings::{Change, Limit};
use crate::lab::{Advice, Tuner};
use crate::net::link::Replay;
use crate::scene::delay_against_wobble;
use commands::commands;
use report::{LinkFigures, RateFigures, Recommendation, Report};

/// Enough to leave frames after the warm-up.
const MIN_DURATION: Duration = Duration::from_secs(5);
/// Each buffer that is tried is a whole run, so a longer one would take too long.
const MAX_DURATION: Duration = Duration::from_secs(86_400);
const MIN_DEFAULT_DURATION: Duration = Duration::from_secs(60);
const MAX_DEFAULT_DURATION: Duration = Duration::from_secs(3600);
const TIME_AFTER_LAST_CHANGE: Duration = Duration::from_secs(30);

/// Find the least buffer that suits a link, and what it costs
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ping -D -O -i 0.05 -c 1200 HOST > ping.txt\n  lerplab tune --trace ping.txt --plot tune.png"
)]
pub struct Args {
    /// The share of frames that may stall
    #[arg(long, value_name = "PCT", default_value = "1", value_parser = number(Limit::PERCENT))]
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

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut scenario = args.run.scenario(&ViewFlags::default())?;
    args.run.check_output(&scenario, args.plot.as_deref(), &["png"])?;

    // Only the link and its changes matter here, and not the saved keys or their length.
    scenario.script = Script::default();
    // The report is headed with one sync rate, so a change of it in mid-run must not apply.
    scenario.override_setting(Change::SyncHz(scenario.settings.sync_hz));
    scenario.duration = Some(choose_duration(&scenario, args.run.duration)?);

    let tuner = Tuner { scenario: &scenario, fps: args.run.offline_fps(), budget_pct: args.budget };
    let advice = tune_in_parallel(&tuner);
    if let Some(path) = &args.plot {
        let chart = delay_against_wobble(DEFAULT_SIZE.as_vec2(), &describe(&scenario), &advice);
        write_png(path, DEFAULT_SIZE, &chart)?;
    }

    let asked = advice.asked();
    let [command, check_command] = commands(&scenario, &args.run, asked.recommended);
    let report = Report {
        trace: LinkFigures::new(&scenario, &asked.comparison.link),
        budget_pct: args.budget,
        recommended: Recommendation::new(asked),
        smoother: advice.smoother,
        adaptive: asked.adaptive(),
        adaptive_is_better: advice.is_adaptive_better(),
        rates: advice.rates.iter().map(RateFigures::new).collect(),
        sweep: advice.trials,
        notes: notes(&scenario),
        command,
        check_command,
    };
    let out = &mut io::stdout().lock();
    if args.json {
        write_json(out, &report)?;
    } else {
        text::write_report(out, &report, &scenario)?;
    }
    Ok(())
}

/// Gives each sync rate a thread of its own.
fn tune_in_parallel(tuner: &Tuner) -> Advice {
    thread::scope(|scope| {
        let start = |sync_hz| scope.spawn(move || tuner.advise_at(sync_hz));
        let threads: Vec<_> = tuner.sync_rates_hz().into_iter().map(start).collect();
        let rates = threads.into_iter().map(|thread| thread.join()).collect::<Result<_, _>>();
        tuner.conclude(rates.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

fn choose_duration(scenario: &Scenario, flag: Option<Duration>) -> Result<Duration, UsageError> {
    let duration = flag.unwrap_or_else(|| default_duration(scenario));
    if !(MIN_DURATION..=MAX_DURATION).contains(&duration) {
        return Err(usage!(
            "--duration must be from {} to {} s for tune",
            MIN_DURATION.as_secs(),
            MAX_DURATION.as_secs()
        ));
    }
    Ok(duration)
}

/// Long enough to meet all of the trace, the motions and the changes.
fn default_duration(scenario: &Scenario) -> Duration {
    let last_change = scenario.changes.last().map_or(Duration::ZERO, |&(at, _)| whole_seconds(at));
    let needed = trace_length(scenario)
        .max(scenario.longest_motion())
        .max(last_change + TIME_AFTER_LAST_CHANGE);
    needed.clamp(MIN_DEFAULT_DURATION, MAX_DEFAULT_DURATION)
}

/// Zero unless there is a trace, and it is replayed by time.
fn trace_length(scenario: &Scenario) -> Duration {
    match &scenario.trace {
        Some(log) if log.trace.replay == Replay::Time => whole_seconds(log.trace.length()),
        _ => Duration::ZERO,
    }
}

fn whole_seconds(time: Duration) -> Duration {
    Duration::from_secs(time.as_secs())
}

/// What to know before trusting the advice.
fn notes(scenario: &Scenario) -> Vec<String> {
    let mut notes = scenario.notes();
    notes.extend(ignored_panes_note(scenario));
    let played = scenario.length();
    let recorded = trace_length(scenario);
    if played < recorded {
        notes.push(format!(
            "Only the first {} s of the log's {} s were played; --duration changes that.",
            played.as_secs(),
            recorded.as_secs()
        ));
    }
    notes
}
