//! Logs that were written with too few decimals.
//!
//! At 144 frames a second and in whole milliseconds, frames seem to last 7, 7 and then 6 ms. Smooth
//! motion would score as judder. Where frames were even, their times can be put back on a line.
//! Any other rounding cannot be mended, so the judder that it makes is estimated.

use super::TimedPosition;
use crate::measure::score::ScoredFrame;
use crate::measure::series::{RunningStats, percentile};

/// In seconds, the coarsest first.
const TIME_GRIDS: [f64; 2] = [0.01, 0.001];
const POSITION_GRIDS: [f64; 4] = [1.0, 0.1, 0.01, 0.001];
/// A number is on a grid if it is within this share of a step of it.
const GRID_TOLERANCE: f64 = 0.002;

/// Rounding changes the interval between rows this often at least, and a teleport does not.
const MIN_INTERVAL_CHANGES: usize = 10;
/// Rounding moves a time by half a step of the grid, and the fitted line is a little off too.
const MAX_SHIFT_STEPS: f64 = 0.75;
/// Fewer rows than this fit a line by chance.
const MIN_LINE_ROWS: usize = 12;

/// The first of the `grids` that all the values lie on.
fn grid_of(grids: &[f64], values: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let is_whole = |steps: f64| (steps - steps.round()).abs() < GRID_TOLERANCE;
    grids.iter().copied().find(|grid| values.clone().all(|value| is_whole(value / grid)))
}

/// The judder that a perfect follower would score, only because its log is rounded as these are.
pub fn judder_pct_from_rounding(frames: &[ScoredFrame]) -> Option<f64> {
    let mut steps = RunningStats::default();
    let mut durations = RunningStats::default();
    for frame in frames {
        steps.add(frame.true_velocity.length() * frame.duration.0);
        durations.add(frame.duration.0);
    }
    let coordinates = frames.iter().flat_map(|frame| frame.position.to_array());
    let position_grid = grid_of(&POSITION_GRIDS, coordinates).unwrap_or(0.0);
    let time_grid =
        grid_of(&TIME_GRIDS, frames.iter().map(|frame| frame.duration.0)).unwrap_or(0.0);

    // A difference of two rounded numbers is off by 1/√6 of the grid, as a root mean square.
    let step_error = position_grid / 6f64.sqrt();
    // Frames that are logged as even, as at 50 a second, have lost nothing.
    let duration_error = (time_grid / 6f64.sqrt()).min(durations.standard_deviation()?);
    let share_of_step = step_error / steps.root_mean_square()?;
    let share_of_duration = duration_error / durations.mean()?;
    Some(100.0 * share_of_step.hypot(share_of_duration))
}

/// Undoes the rounding of times. Returns the grid that they were on, in seconds, if any has moved.
pub fn even_out_rounded_times(rows: &mut [TimedPosition]) -> Option<f64> {
    let intervals = rows.array_windows().map(|[from, to]| to.seconds - from.seconds);
    let grid = grid_of(&TIME_GRIDS, intervals.clone())?;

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
