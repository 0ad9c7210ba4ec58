//! Telling a teleport from fast movement, in a log that does not mark it.
//!
//! A *step* is the way from one row to the next. It is a teleport if it takes no time, or if it is
//! both far longer than the log's steps usually are and far faster than the steps around it.

use crate::measure::path::Point;
use crate::measure::series::percentile;
use crate::smoothing::Seconds;

/// Fewer rows than this were written by hand, and a long step among them is meant.
pub const MIN_LOGGED_ROWS: usize = 50;
/// What "far" means, as a factor.
const TELEPORT_FACTOR: f64 = 10.0;
/// The share of the steps that are no longer than a usual long one. A world that wraps around may
/// have a teleport in every twenty rows.
const LONG_STEP_FRACTION: f64 = 0.9;
/// How many steps on each side count as around it.
const NEIGHBOURS: usize = 3;

/// Gives each point its count of teleports, and returns their times.
pub fn mark_teleports(points: &mut [Point]) -> Vec<Seconds> {
    let max_step = max_ordinary_step(points);
    let mut times = Vec::new();
    for index in 1..points.len() {
        let from = points[index - 1];
        let to = points[index];

        let is_instant = to.time == from.time;
        let is_long = from.position.distance(to.position) > max_step;
        if is_instant || (is_long && is_sudden(points, index)) {
            times.push(to.time);
        }
        points[index].teleports = times.len() as u8;
    }
    times
}

/// A step of up to this length is never taken for a teleport.
pub fn max_ordinary_step(points: &[Point]) -> f64 {
    if points.len() < MIN_LOGGED_ROWS {
        return f64::INFINITY;
    }
    let all_steps = points.array_windows().map(|[from, to]| from.position.distance(to.position));
    let steps = all_steps.filter(|&step| step > 0.0);
    percentile(steps, LONG_STEP_FRACTION).unwrap_or(0.0) * TELEPORT_FACTOR
}

/// Whether the step that ends at `index` is far faster than most of those around it.
fn is_sudden(points: &[Point], index: usize) -> bool {
    let around =
        &points[index.saturating_sub(NEIGHBOURS + 1)..points.len().min(index + NEIGHBOURS + 1)];
    let usual_speed = percentile(around.windows(2).map(speed_of), 0.5).unwrap_or(0.0);
    speed_of(&points[index - 1..=index]) > usual_speed * TELEPORT_FACTOR
}

fn speed_of(step: &[Point]) -> f64 {
    step[0].position.distance(step[1].position) / (step[1].time - step[0].time).0
}
