//! `lerplab compare`: every mode's score on one run, as a table or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::describe::{
    describe, ignored_panes_note, missing_score_note, print_each, print_note, print_notes,
};
use super::flags::{RunFlags, ViewFlags};
use super::json::write_json;
use super::table::{MOTION_LEGEND, Row, figure, motion_cells, off_path, write_table};
use crate::client::Mode;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Change;
use crate::lab::{Comparison, ModeScore, compare};
use crate::net::protocol::SendRule;

const BOT_LEGEND: &str = "Delay, wobble, off path and stalled frames are of a remote entity, bot1, for which predict and rollback use adaptive.";
const LEGEND: &str = "\
Input lag and overshoot at a stop are of one's own square. Distances are in units; a square is 32.
extrapolate always guesses, and adaptive does when snapshots run out. Off path is what that costs.";

/// Score every mode on the same link, as one table
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lerplab compare --latency 50 --jitter 20 --loss 2")]
pub struct Args {
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut scenario = args.run.scenario(&ViewFlags::default())?;
    print_notes(&scenario);
    print_each(ignored_panes_note(&scenario));

    let fps = args.run.offline_fps();
    let comparison = compare(scenario.clone(), fps);
    explain_dashes(&scenario, &comparison);
    let report = Report::new(&scenario, comparison);

    let out = &mut io::stdout().lock();
    if args.json {
        return Ok(write_json(out, &report)?);
    }
    report.write(out, &scenario)?;

    // Sending on surprise is to be weighed against sending steadily.
    if scenario.sends_on_surprise() {
        scenario.override_setting(Change::Send(SendRule::Steady));
        let steady = Report::new(&scenario, compare(scenario.clone(), fps));
        let traffic = steady.traffic();
        let delay = figure(steady.modes[Mode::Adaptive as usize].remote.delay_ms, 1, "ms");
        writeln!(out, "With --send steady it sends {traffic}, and adaptive's delay is {delay}.")?;
    }
    Ok(())
}

/// Prints the reason for each kind of dash in the table.
fn explain_dashes(scenario: &Scenario, Comparison { modes, link, .. }: &Comparison) {
    let name = if scenario.has_motion() { "motion1" } else { "bot1" };
    let has_joined = link.joins > 0;
    let any_lacks = |figure: fn(&ModeScore) -> Option<f64>| {
        has_joined && modes.iter().any(|score| figure(score).is_none())
    };

    if let Some(note) = modes.iter().find_map(|m| missing_score_note(name, m.remote, has_joined)) {
        print_note(&note);
    } else if any_lacks(|score| score.remote.wobble_pct) {
        print_note("Wobble and stalls need a steady speed, which bot1 never had.");
    }
    if any_lacks(|score| score.input_lag_ms) {
        print_note("Input lag needs a key that moves the square from rest, once joined.");
    }
    if any_lacks(|score| score.overshoot) {
        print_note("Overshoot needs the square to move and then come to rest.");
    }
}

#[derive(Serialize)]
struct Report {
    settings: String,
    modes: Vec<ModeScore>,
    packets_per_second: Option<f64>,
    bytes_per_second: Option<f64>,
}

impl Report {
    fn new(scenario: &Scenario, Comparison { modes, traffic, .. }: Comparison) -> Self {
        Self {
            settings: describe(scenario),
            modes,
            packets_per_second: traffic.map(|traffic| traffic.packets_per_second),
            bytes_per_second: traffic.map(|traffic| traffic.bytes_per_second),
        }
    }

    fn write(&self, out: &mut impl Write, scenario: &Scenario) -> io::Result<()> {
        writeln!(out, "{}\n", self.settings)?;
        let rows: Vec<Row> = self.modes.iter().map(|score| self.row(score, scenario)).collect();
        write_table(out, &rows)?;

        let remote_legend = if scenario.has_motion() { MOTION_LEGEND } else { BOT_LEGEND };
        writeln!(out, "\n{remote_legend}\n{LEGEND}")?;
        writeln!(out, "The server sent {}, without IP's and UDP's headers.", self.traffic())
    }

    fn row(&self, score: &ModeScore, scenario: &Scenario) -> Row {
        let remote = score.remote;
        let mut row =
            vec![("mode", score.mode.to_string()), ("delay", figure(remote.delay_ms, 1, "ms"))];
        // On surprise, the traffic stands beside the delay that it buys.
        if scenario.sends_on_surprise() {
            row.push(("traffic", figure(self.bytes_per_second, 0, "B/s")));
        }
        row.extend([
            ("wobble", figure(remote.wobble_pct, 2, "%")),
            ("off path", off_path(remote, scenario.has_motion())),
            ("stalled", figure(remote.stalled_pct, 2, "%")),
            ("input lag", figure(score.input_lag_ms, 1, "ms")),
            ("overshoot", figure(score.overshoot, 1, "")),
        ]);
        if scenario.has_motion() {
            row.extend(motion_cells(remote));
        }
        row
    }

    fn traffic(&self) -> String {
        match self.bytes_per_second.zip(self.packets_per_second) {
            Some((bytes, packets)) => format!("{bytes:.0} B/s in {packets:.1} packets a second"),
            None => "no snapshots".to_owned(),
        }
    }
}
