//! Figures as text, and in columns for a terminal.

use std::io::{self, Write};

use crate::lab::scenario::Scenario;
use crate::measure::{Score, format_significant, round_to_decimals};

/// Stands for a figure that could not be measured.
pub const NO_FIGURE: &str = "-";
const COLUMN_GAP: &str = "   ";

/// The columns that a run with a motion adds. `motion_cells` fills them.
pub const MOTION_HEADER: [&str; 2] = ["path error", "judder"];
pub const MOTION_LEGEND: &str = "\
Delay, off path, path error and judder are of motion1, in its own units. For it, predict uses adaptive.
Wobble and stalled frames need a steady speed, so they are of bot1.";

pub fn motion_cells(score: Score) -> [String; 2] {
    [motion_distance(score.path_error), figure(score.judder_pct, 2, "%")]
}

/// A figure to so many decimals, with its unit.
pub fn figure(value: Option<f64>, decimals: usize, unit: &str) -> String {
    let Some(value) = value else { return NO_FIGURE.to_owned() };
    let number = format!("{:.decimals$}", round_to_decimals(value, decimals));
    if unit.is_empty() { number } else { format!("{number} {unit}") }
}

/// How far the scenario's remote entity strayed: its motion if it has one, and otherwise its bot.
pub fn off_path(score: Score, scenario: &Scenario) -> String {
    if scenario.has_motion() {
        motion_distance(score.off_path)
    } else {
        figure(score.off_path, 1, "")
    }
}

/// A motion's distances are in its file's unit, which may be of any size. So they are given to
/// significant digits, and not to a fixed number of decimals.
fn motion_distance(distance: Option<f64>) -> String {
    match distance {
        Some(distance) => format_significant(round_to_decimals(distance, 6)),
        None => NO_FIGURE.to_owned(),
    }
}

/// The first column is aligned left, and the others right. A row may be longer than the header.
pub fn write_table(out: &mut impl Write, header: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let header: Vec<String> = header.iter().map(|name| name.to_string()).collect();
    let mut lines = vec![&header];
    lines.extend(rows);

    for line in &lines {
        let mut cells = Vec::new();
        for (column, cell) in line.iter().enumerate() {
            let width = column_width(&lines, column);
            if column == 0 {
                cells.push(format!("{cell:<width$}"));
            } else {
                cells.push(format!("{cell:>width$}"));
            }
        }
        writeln!(out, "{}", cells.join(COLUMN_GAP).trim_end())?;
    }
    Ok(())
}

fn column_width(lines: &[&Vec<String>], column: usize) -> usize {
    let cells = lines.iter().filter_map(|line| line.get(column));
    cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
}
