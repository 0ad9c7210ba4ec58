//! `lerplab compare`

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::flags::{RunFlags, ViewFlags, describe, warn_about_trace};
use super::table::{figure, write_table};
use crate::lab::{LapScore, ModeScore, compare};

const LEGEND: &str = "\
Delay, wobble, off path and stalled frames are of a remote entity, bot1, for which predict uses adaptive.
Input lag and overshoot at a stop are of one's own square. Distances are in units; a square is 32.
extrapolate always guesses, and adaptive does when snapshots run out. Off path is what that costs.";

/// Score every mode on the same link, as one table
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lerplab compare --latency 50 --jitter 20 --loss 2")]
pub struct Args {
    /// A saved run, as with --scenario
    #[arg(value_name = "SCENARIO", conflicts_with = "scenario")]
    file: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.run.take_positional(args.file);
    let scenario = args.run.scenario(&ViewFlags::default())?;
    warn_about_trace(&scenario);
    let settings = describe(&scenario);
    let scores = compare(scenario, args.run.offline_fps(), |_| {});

    let out = &mut io::stdout().lock();
    if args.json {
        let modes = Vec::from_iter(scores.iter().map(mode_json));
        return Ok(writeln!(out, "{:#}", json!({ "settings": settings, "modes": modes }))?);
    }
    let row = |score: &ModeScore| {
        let lap = |pick: fn(LapScore) -> f64| score.remote.map(pick);
        vec![
            score.mode.to_string(),
            figure(lap(|lap| lap.delay_ms), 1, "ms"),
            figure(lap(|lap| lap.wobble_pct), 2, "%"),
            figure(lap(|lap| lap.off_path), 1, ""),
            figure(lap(|lap| lap.stalled_pct), 2, "%"),
            figure(score.input_lag_ms, 1, "ms"),
            figure(score.overshoot, 1, ""),
        ]
    };
    writeln!(out, "{settings}\n")?;
    let header = ["mode", "delay", "wobble", "off path", "stalled", "input lag", "overshoot"];
    write_table(out, &header, &Vec::from_iter(scores.iter().map(row)))?;
    Ok(writeln!(out, "\n{LEGEND}")?)
}

/// Three decimals are more than any figure here means.
pub fn rounded(value: Option<f64>) -> Value {
    json!(value.map(|value| (value * 1000.0).round() / 1000.0))
}

pub fn lap_json(score: Option<LapScore>) -> Value {
    json!({
        "delay_ms": rounded(score.map(|score| score.delay_ms)),
        "wobble_pct": rounded(score.map(|score| score.wobble_pct)),
        "off_path": rounded(score.map(|score| score.off_path)),
        "stalled_pct": rounded(score.map(|score| score.stalled_pct)),
    })
}

fn mode_json(score: &ModeScore) -> Value {
    let mut object = lap_json(score.remote);
    object["mode"] = score.mode.name().into();
    object["input_lag_ms"] = rounded(score.input_lag_ms);
    object["overshoot"] = rounded(score.overshoot);
    object
}
