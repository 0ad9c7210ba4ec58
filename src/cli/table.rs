//! Figures as text, and in columns for a terminal.

use std::io::{self, Write};

use crate::measure::{Score, format_significant, round_to_decimals};

/// Stands for a figure that could not be measured.
pub const NO_FIGURE: &str = "-";
const COLUMN_GAP: &str = "   ";

pub const MOTION_LEGEND: &str = "\
Delay, off path, path error and judder are of motion1, in its own units. For it, predict uses adaptive.
Wobble and stalled frames need a steady speed, so they are of bot1.";

/// Each cell with the heading of its column.
pub type Row = Vec<(&'static str, String)>;

/// The columns that a run with a motion adds.
pub fn motion_cells(score: Score) -> Row {
    vec![
        ("path error", motion_distance(score.path_error)),
        ("judder", figure(score.judder_pct, 2, "%")),
    ]
}

/// A figure to so many decimals, with its unit.
pub fn figure(value: Option<f64>, decimals: usize, unit: &str) -> String {
    let Some(value) = value else { return NO_FIGURE.to_owned() };
    format!("{:.decimals$} {unit}", round_to_decimals(value, decimals)).trim_end().to_owned()
}

/// How far a motion or a bot strayed.
pub fn off_path(score: Score, is_motion: bool) -> String {
    if is_motion { motion_distance(score.off_path) } else { figure(score.off_path, 1, "") }
}

/// A motion's distances are in its file's unit, which may be of any size. So they are given to
/// significant digits, and not to a fixed number of decimals.
fn motion_distance(distance: Option<f64>) -> String {
    match distance {
        Some(distance) => format_significant(round_to_decimals(distance, 6)),
        None => NO_FIGURE.to_owned(),
    }
}

/// The rows must have the same columns. The first is aligned left, and the others right.
pub fn write_table(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let mut lines = vec![String::new(); 1 + rows.len()];
    for (index, (heading, _)) in rows[0].iter().enumerate() {
        let mut column = vec![*heading];
        column.extend(rows.iter().map(|row| row[index].1.as_str()));
        let width = column.iter().map(|cell| cell.len()).max().unwrap_or(0);

        for (line, cell) in lines.iter_mut().zip(column) {
            *line += &match index {
                0 => format!("{cell:<width$}"),
                _ => format!("{COLUMN_GAP}{cell:>width$}"),
            };
        }
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}
