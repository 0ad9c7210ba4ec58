//! Logs whose times were written with too few decimals.
//!
//! At 144 frames a second and in whole milliseconds, frames seem to last 7, 7 and then 6 ms. Smooth
//! motion would score as judder. Where frames were even, their times can be put back on a line.

use super::TimedPosition;
use crate::measure::series::percentile;

/// In seconds, the coarsest first.
const TIME_GRIDS: [f64; 2] = [0.01, 0.001];
/// A number is on a grid if it is within this share of a step of it.
const GRID_TOLERANCE: f64 = 0.002;

/// Rounding changes the interval between rows this often at least, and a teleport does not.
const MIN_INTERVAL_CHANGES: usize = 10;
/// Rounding moves a time by half a step of the grid, and the fitted line is a little off too.
const MAX_SHIFT_STEPS: f64 = 0.75;
/// Fewer rows than this fit a line by chance.
const MIN_LINE_ROWS: usize = 12;

/// Undoes the rounding of times. Returns the grid that they were on, in seconds, if any has moved.
pub fn even_out_rounded_times(rows: &mut [TimedPosition]) -> Option<f64> {
    let intervals = rows.array_windows().map(|[from, to]| to.seconds - from.seconds);
    let is_whole = |steps: f64| (steps - steps.round()).abs() < GRID_TOLERANCE;
    let is_their_grid = |grid: &f64| intervals.clone().all(|interval| is_whole(interval / grid));
    let grid = TIME_GRIDS.into_iter().find(is_their_grid)?;

    let pairs = intervals.clone().zip(intervals.clone().skip(1));
    let changes = pairs.filter(|(first, second)| (first - second).abs() > grid / 2.0).count();
    // Where most rows share a time, their order says too little of when each was.
    let is_too_coarse = percentile(intervals, 0.75)? < grid / 2.0;
    if changes < MIN_INTERVAL_CHANGES || is_too_coarse {
        return None;
    }

    put_on_lines(rows, grid).then_some(grid)
}

/// Puts the rows' times on one line if they fit it, and otherwise tries each half.
fn put_on_lines(rows: &mut [TimedPosition], grid: f64) -> bool {
    if rows.len() < MIN_LINE_ROWS {
        return false;
    }
    let evened = with_times_on_a_line(rows);
    let is_near = |(row, even): (&TimedPosition, &TimedPosition)| {
        (row.seconds - even.seconds).abs() < grid * MAX_SHIFT_STEPS
    };
    if !rows.iter().zip(&evened).all(is_near) {
        let (first_half, second_half) = rows.split_at_mut(rows.len() / 2);
        let has_first_moved = put_on_lines(first_half, grid);
        let has_second_moved = put_on_lines(second_half, grid);
        return has_first_moved || has_second_moved;
    }

    // Frames may truly have been that uneven. Then the positions are smoother as they were timed.
    let is_smoother = roughness(&evened) < roughness(rows);
    if is_smoother {
        rows.copy_from_slice(&evened);
    }
    is_smoother
}

/// The least-squares line of time against the row's number.
fn with_times_on_a_line(rows: &[TimedPosition]) -> Vec<TimedPosition> {
    let count = rows.len() as f64;
    let start = rows[0].seconds;
    let from_middle = |index: usize| index as f64 - (count - 1.0) / 2.0;

    let mut mean = 0.0;
    let mut covariance = 0.0;
    let mut variance = 0.0;
    for (index, row) in rows.iter().enumerate() {
        mean += (row.seconds - start) / count;
        covariance += from_middle(index) * (row.seconds - start);
        variance += from_middle(index).powi(2);
    }
    let interval = covariance / variance;

    let on_line = |(index, row): (usize, &TimedPosition)| TimedPosition {
        seconds: start + mean + interval * from_middle(index),
        ..*row
    };
    rows.iter().enumerate().map(on_line).collect()
}

/// The sum of the changes in velocity. Each is multiplied by both intervals, as one may be zero.
fn roughness(rows: &[TimedPosition]) -> f64 {
    let change = |[a, b, c]: &[TimedPosition; 3]| {
        let before = (b.position - a.position) * (c.seconds - b.seconds);
        let after = (c.position - b.position) * (b.seconds - a.seconds);
        before.distance(after)
    };
    rows.array_windows().map(change).sum()
}
