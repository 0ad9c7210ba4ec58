//! `lerplab compare`

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::describe::{describe, print_notes};
use super::flags::{RunFlags, ViewFlags};
use super::table::{MOTION_LEGEND, PATH_HEADER, distance, figure, path_cells, write_table};
use crate::lab::{ModeScore, compare};
use crate::measure::{Score, to_decimals};

const BOT_LEGEND: &str = "Delay, wobble, off path and stalled frames are of a remote entity, bot1, for which predict uses adaptive.";
const LEGEND: &str = "\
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
    print_notes(&scenario);
    let settings = describe(&scenario);
    let has_motion = scenario.has_motion();
    let scores = compare(scenario, args.run.offline_fps()).modes;

    let out = &mut io::stdout().lock();
    if args.json {
        let modes = Vec::from_iter(scores.iter().map(mode_json));
        return Ok(writeln!(out, "{:#}", json!({ "settings": settings, "modes": modes }))?);
    }
    let row = |score: &ModeScore| {
        let mut cells = vec![
            score.mode.to_string(),
            figure(score.remote.delay_ms, 1, "ms"),
            figure(score.remote.wobble_pct, 2, "%"),
            distance(score.remote.off_path, has_motion),
            figure(score.remote.stalled_pct, 2, "%"),
            figure(score.input_lag_ms, 1, "ms"),
            figure(score.overshoot, 1, ""),
        ];
        cells.extend(path_cells(score.remote).into_iter().filter(|_| has_motion));
        cells
    };
    writeln!(out, "{settings}\n")?;
    let mut header =
        vec!["mode", "delay", "wobble", "off path", "stalled", "input lag", "overshoot"];
    header.extend(PATH_HEADER.iter().filter(|_| has_motion));
    write_table(out, &header, &Vec::from_iter(scores.iter().map(row)))?;
    Ok(writeln!(out, "\n{}\n{LEGEND}", if has_motion { MOTION_LEGEND } else { BOT_LEGEND })?)
}

/// Three decimals are more than any figure here means.
pub fn rounded(value: Option<f64>) -> Value {
    json!(value.map(|value| to_decimals(value, 3)))
}

/// A distance may be in any unit, so it keeps more.
fn precise(value: Option<f64>) -> Value {
    json!(value.map(|value| to_decimals(value, if value < 1.0 { 6 } else { 3 })))
}

pub fn score_json(score: Score) -> Value {
    json!({
        "delay_ms": rounded(score.delay_ms),
        "wobble_pct": rounded(score.wobble_pct),
        "off_path": precise(score.off_path),
    "path_error": precise(score.path_error),
    "judder_pct": rounded(score.judder_pct),
        "stalled_pct": rounded(score.stalled_pct),
    })
}

fn mode_json(score: &ModeScore) -> Value {
    let mut object = score_json(score.remote);
    object["mode"] = score.mode.name().into();
    object["input_lag_ms"] = rounded(score.input_lag_ms);
    object["overshoot"] = rounded(score.overshoot);
    object
}
