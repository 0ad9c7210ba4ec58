//! `lerplab compare`: every mode's score on one run, as a table or as JSON.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::describe::{describe, print_notes};
use super::flags::{RunFlags, ViewFlags};
use super::json::rounded;
use super::json::score_json;
use super::table::{MOTION_HEADER, MOTION_LEGEND, figure, motion_cells, off_path, write_table};
use crate::lab::scenario::Scenario;
use crate::lab::{ModeScore, compare};

const HEADER: [&str; 7] =
    ["mode", "delay", "wobble", "off path", "stalled", "input lag", "overshoot"];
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
    args.run.accept_scenario_argument(args.file);
    let scenario = args.run.scenario(&ViewFlags::default())?;
    print_notes(&scenario);

    let scores = compare(scenario.clone(), args.run.offline_fps()).modes;

    let out = &mut io::stdout().lock();
    if args.json {
        writeln!(out, "{:#}", report_json(&scenario, &scores))?;
    } else {
        write_report(out, &scenario, &scores)?;
    }
    Ok(())
}

fn write_report(out: &mut impl Write, scenario: &Scenario, scores: &[ModeScore]) -> io::Result<()> {
    writeln!(out, "{}\n", describe(scenario))?;

    let mut header = HEADER.to_vec();
    if scenario.has_motion() {
        header.extend(MOTION_HEADER);
    }
    let rows: Vec<_> = scores.iter().map(|score| mode_row(scenario, score)).collect();
    write_table(out, &header, &rows)?;

    let remote_legend = if scenario.has_motion() { MOTION_LEGEND } else { BOT_LEGEND };
    writeln!(out, "\n{remote_legend}\n{LEGEND}")
}

fn mode_row(scenario: &Scenario, score: &ModeScore) -> Vec<String> {
    let mut cells = vec![
        score.mode.to_string(),
        figure(score.remote.delay_ms, 1, "ms"),
        figure(score.remote.wobble_pct, 2, "%"),
        off_path(score.remote, scenario),
        figure(score.remote.stalled_pct, 2, "%"),
        figure(score.input_lag_ms, 1, "ms"),
        figure(score.overshoot, 1, ""),
    ];
    if scenario.has_motion() {
        cells.extend(motion_cells(score.remote));
    }
    cells
}

fn report_json(scenario: &Scenario, scores: &[ModeScore]) -> Value {
    let modes: Vec<Value> = scores.iter().map(mode_json).collect();
    json!({ "settings": describe(scenario), "modes": modes })
}

fn mode_json(score: &ModeScore) -> Value {
    let mut object = score_json(score.remote);
    object["mode"] = score.mode.name().into();
    object["input_lag_ms"] = rounded(score.input_lag_ms);
    object["overshoot"] = rounded(score.overshoot);
    object
}
