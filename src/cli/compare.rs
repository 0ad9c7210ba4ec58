//! `lerplab compare`: every mode's score on one run, as a table or as JSON.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::describe::{describe, ignored_panes_note, missing_score_note, print_note, print_notes};
use super::flags::{RunFlags, ViewFlags};
use super::json::{add_traffic, rounded, score_json};
use super::table::{MOTION_HEADER, MOTION_LEGEND, figure, motion_cells, off_path, write_table};
use crate::client::Mode;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Change;
use crate::lab::{Comparison, ModeScore, compare};
use crate::net::Traffic;
use crate::net::protocol::SendRule;

const HEADER: [&str; 7] =
    ["mode", "delay", "wobble", "off path", "stalled", "input lag", "overshoot"];
/// On surprise, the traffic is a column of its own, beside the delay that it buys.
const TRAFFIC_COLUMN: usize = 2;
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

    let fps = args.run.offline_fps();
    let comparison = compare(scenario.clone(), fps);
    for note in ignored_panes_note(&scenario).into_iter().chain(dash_notes(&scenario, &comparison))
    {
        print_note(&note);
    }

    let out = &mut io::stdout().lock();
    if args.json {
        writeln!(out, "{:#}", report_json(&scenario, &comparison))?;
        return Ok(());
    }
    write_report(out, &scenario, &comparison)?;
    if scenario.sends_on_surprise() {
        write_steady_figures(out, scenario, fps)?;
    }
    Ok(())
}

/// The reason for each kind of dash in the table.
fn dash_notes(scenario: &Scenario, comparison: &Comparison) -> Vec<String> {
    let name = if scenario.has_motion() { "motion1" } else { "bot1" };
    let has_joined = comparison.link.joins > 0;
    let mut scores = comparison.modes.iter();
    let mut notes = Vec::new();
    notes.extend(scores.find_map(|score| missing_score_note(name, score.remote, has_joined)));

    let any_lacks = |figure: fn(&ModeScore) -> Option<f64>| {
        has_joined && comparison.modes.iter().any(|score| figure(score).is_none())
    };
    if notes.is_empty() && any_lacks(|score| score.remote.wobble_pct) {
        notes.push("Wobble and stalls need a steady speed, which bot1 never had.".to_owned());
    }
    if any_lacks(|score| score.input_lag_ms) {
        notes
            .push("Input lag needs a key that moves the square from rest, once joined.".to_owned());
    }
    if any_lacks(|score| score.overshoot) {
        notes.push("Overshoot needs the square to move and then come to rest.".to_owned());
    }
    notes
}

fn write_report(
    out: &mut impl Write,
    scenario: &Scenario,
    comparison: &Comparison,
) -> io::Result<()> {
    writeln!(out, "{}\n", describe(scenario))?;

    let mut header = HEADER.to_vec();
    if scenario.has_motion() {
        header.extend(MOTION_HEADER);
    }
    let mut rows: Vec<_> = comparison.modes.iter().map(|score| mode_row(scenario, score)).collect();
    if scenario.sends_on_surprise() {
        header.insert(TRAFFIC_COLUMN, "traffic");
        let bytes_per_second = comparison.traffic.map(|traffic| traffic.bytes_per_second);
        for row in &mut rows {
            row.insert(TRAFFIC_COLUMN, figure(bytes_per_second, 0, "B/s"));
        }
    }
    write_table(out, &header, &rows)?;

    let remote_legend = if scenario.has_motion() { MOTION_LEGEND } else { BOT_LEGEND };
    writeln!(out, "\n{remote_legend}\n{LEGEND}")?;
    writeln!(
        out,
        "The server sent {}, without IP's and UDP's headers.",
        describe_traffic(comparison.traffic)
    )
}

/// What sending on surprise is to be weighed against.
fn write_steady_figures(out: &mut impl Write, mut scenario: Scenario, fps: u32) -> io::Result<()> {
    scenario.override_setting(Change::Send(SendRule::Steady));
    let steady = compare(scenario, fps);
    let traffic = describe_traffic(steady.traffic);
    let delay = figure(steady.modes[Mode::Adaptive as usize].remote.delay_ms, 1, "ms");
    writeln!(out, "With --send steady it sends {traffic}, and adaptive's delay is {delay}.")
}

fn describe_traffic(traffic: Option<Traffic>) -> String {
    match traffic {
        Some(Traffic { packets_per_second, bytes_per_second }) => {
            format!("{bytes_per_second:.0} B/s in {packets_per_second:.1} packets a second")
        }
        None => "no snapshots".to_owned(),
    }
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

fn report_json(scenario: &Scenario, comparison: &Comparison) -> Value {
    let modes: Vec<Value> = comparison.modes.iter().map(mode_json).collect();
    let mut report = json!({ "settings": describe(scenario), "modes": modes });
    add_traffic(&mut report, comparison.traffic);
    report
}

fn mode_json(score: &ModeScore) -> Value {
    let mut object = score_json(score.remote);
    object["mode"] = score.mode.name().into();
    object["input_lag_ms"] = rounded(score.input_lag_ms);
    object["overshoot"] = rounded(score.overshoot);
    object
}
