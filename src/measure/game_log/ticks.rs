//! Recovering a game's ticks from a log that has a row for every frame.
//!
//! A game that draws faster than it ticks logs each true position several times. Taken as written,
//! the truth would stop and jump, and a smooth drawing of it would score as judder. So only the
//! rows in which the position changes are kept, and their times are evened out.

use super::teleports::MIN_LOGGED_ROWS;
use super::{holds, length_of, median_interval};
use crate::measure::path::Point;
use crate::smoothing::Seconds;

/// A position that is held for longer is a rest, and not a tick.
pub const MAX_TICK: Seconds = Seconds(0.26);
/// The log is left alone unless more than one position in this many is repeated within a tick.
const POSITIONS_PER_REPEAT: usize = 8;
// A tick may seem this many median ticks long, plus this many frames. Anything longer is a rest.
const REST_TICKS: f64 = 1.2;
const REST_FRAMES: f64 = 1.5;
/// A tick's time is evened out over this many ticks on either side.
const NEIGHBOURS: usize = 12;

/// If positions repeat as described above, leaves one point for each tick and returns their rate.
pub fn resample_to_ticks(points: &mut Vec<Point>) -> Option<f64> {
    let holds: Vec<&[Point]> = holds(points).collect();
    if points.len() < MIN_LOGGED_ROWS || !ticks_slower_than_rows(&holds) {
        return None;
    }
    let changes: Vec<Point> = holds.iter().map(|hold| hold[0]).collect();
    let frame_time = length_of(points) * (1.0 / (points.len() - 1) as f64);

    // A run is the changes from one rest to the next.
    let min_rest =
        median_interval(&changes).unwrap_or_default() * REST_TICKS + frame_time * REST_FRAMES;
    let runs: Vec<&[Point]> = changes.chunk_by(|a, b| b.time - a.time < min_rest).collect();
    let seconds_moving: f64 = runs.iter().map(|run| length_of(run).0).sum();
    let tick = Seconds(seconds_moving / (changes.len() - runs.len()) as f64);

    let mut resampled = even_out(&runs, tick, frame_time);
    resampled.push(points[points.len() - 1]);
    *points = resampled;
    Some(tick.0.recip())
}

fn ticks_slower_than_rows(holds: &[&[Point]]) -> bool {
    let repeats = holds
        .array_windows()
        .filter(|[hold, next]| hold.len() > 1 && next[0].time - hold[0].time < MAX_TICK);
    repeats.count() * POSITIONS_PER_REPEAT > holds.len()
}

/// One point for each change, at the time when its tick most likely ran.
fn even_out(runs: &[&[Point]], tick: Seconds, frame_time: Seconds) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for run in runs {
        for (index, change) in run.iter().enumerate() {
            // A change is seen half a frame after it happens, on average.
            let time = evened_time(run, index, tick) - frame_time * 0.5;

            // The rest before a run lasts until one tick before its first change.
            if index == 0
                && let Some(&at_rest) = points.last()
            {
                points.push(Point { time: time - tick, ..at_rest });
            }
            points.push(Point { time, ..*change });
        }
    }
    points
}

/// The time of `run[index]` on the even grid of ticks that best fits its neighbours.
fn evened_time(run: &[Point], index: usize, tick: Seconds) -> Seconds {
    let logged_time = run[index].time;
    let neighbours = index.saturating_sub(NEIGHBOURS)..run.len().min(index + NEIGHBOURS + 1);
    let count = neighbours.len();

    let mut total_lateness = Seconds::ZERO;
    for neighbour in neighbours {
        let ticks_apart = neighbour as f64 - index as f64;
        total_lateness += run[neighbour].time - logged_time - tick * ticks_apart;
    }
    logged_time + Seconds(total_lateness.0 / count as f64)
}
