//! Figures in columns, for a terminal.

use std::io::{self, Write};

use crate::measure::{Score, significant, to_decimals};

/// The columns that a run with a motion adds.
pub const PATH_HEADER: [&str; 2] = ["path error", "judder"];
pub const MOTION_LEGEND: &str = "\
Delay, off path, path error and judder are of motion1, in its own units. For it, predict uses adaptive.
Wobble and stalled frames need a steady speed, so they are of bot1.";

pub fn path_cells(score: Score) -> [String; 2] {
    [distance(score.path_error, true), figure(score.judder_pct, 2, "%")]
}

pub fn distance(value: Option<f64>, is_any_unit: bool) -> String {
    value
        .filter(|_| is_any_unit)
        .map_or_else(|| figure(value, 1, ""), |value| significant(to_decimals(value, 6)))
}

/// A figure to so many decimals with its unit, or a dash if it could not be measured.
pub fn figure(value: Option<f64>, decimals: usize, unit: &str) -> String {
    value.map_or("-".to_owned(), |value| {
        format!("{:.decimals$} {unit}", to_decimals(value, decimals)).trim_end().to_owned()
    })
}

/// The first column is aligned left, and the others right.
pub fn write_table(out: &mut impl Write, header: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let header: Vec<_> = header.iter().map(|name| name.to_string()).collect();
    let lines = || [&header].into_iter().chain(rows);
    let width = |column: usize| {
        lines().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    for row in lines() {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            match (column, width(column).unwrap_or(0)) {
                (0, width) => format!("{cell:<width$}"),
                (_, width) => format!("{cell:>width$}"),
            }
        });
        writeln!(out, "{}", Vec::from_iter(cells).join("   ").trim_end())?;
    }
    Ok(())
}
