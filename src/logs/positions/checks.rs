//! Noticing a track that cannot mean what it says. Any figure of such a track would be false.

use glam::DVec3;

use super::axes::widest_axes;
use crate::logs::table::TimeUnit;
use crate::measure::{
    MIN_LOGGED_ROWS, TimedPosition, even_out_rounded_times, format_significant, percentile,
};

/// Rows that are farther apart than this, on average, may be waypoints that were written by hand.
const MAX_FRAME_SECONDS: f64 = 0.25;
/// Few games log this often.
const MIN_ROW_SECONDS: f64 = 1e-4;
// No game logs this seldom: where the header names no unit, so that a count of frames is noticed;
// where it names one; and where it names none for a few rows that were written by hand.
const MAX_UNNAMED_ROW_SECONDS: f64 = 0.99;
const MAX_NAMED_ROW_SECONDS: f64 = 3.0;
const MAX_WAYPOINT_SECONDS: f64 = 99.0;
const LIKELY_ROW_HZ: f64 = 60.0;
/// How many of each unit that is suggested make a second. 1e7 is that of .NET's clocks.
const LIKELY_UNITS: [f64; 5] = [1.0, 1e3, 1e6, 1e7, 1e9];

/// More rows than this share at one time are not all teleports.
const MAX_SHARED_TIMES: f64 = 0.1;
/// No one entity turns straight back in this share of its rows.
const MAX_REVERSALS: f64 = 0.4;
/// A step that is less than this share of the track's size may be noise.
const MIN_REVERSAL_SIZE: f64 = 0.005;

const SEVERAL_ENTITIES: &str = "its rows jump back and forth, as if they were of several entities; \
    name the column that tells them apart with --columns entity=NAME";
const COARSE_TIMES: &str = "many rows have the same time as the row before, so its times are too \
    coarse; log more decimals, or name a finer column with --columns time=NAME";

/// Evens out the track's times if they were rounded, and says what is wrong with it.
pub fn check_track(
    track: &mut [TimedPosition],
    may_be_several: bool,
    notes: &mut Vec<String>,
) -> Option<String> {
    // Evening out the times would hide the signs of several entities.
    if (may_be_several || has_shared_times(track)) && jumps_back_and_forth(track) {
        return Some(SEVERAL_ENTITIES.to_owned());
    }
    if let Some(seconds) = even_out_rounded_times(track) {
        notes.push(format!("Its times are rounded to {seconds} s, and are evened out."));
    }
    has_shared_times(track).then(|| COARSE_TIMES.to_owned())
}

/// What is wrong with the `unit` that the file shows, or else with seconds.
pub fn check_unit(track: &[TimedPosition], unit: Option<TimeUnit>) -> Option<String> {
    let is_hand_written = track.len() < MIN_LOGGED_ROWS;
    let max_row_seconds = match unit {
        Some(_) if is_hand_written => return None,
        Some(_) => MAX_NAMED_ROW_SECONDS,
        None if is_hand_written => MAX_WAYPOINT_SECONDS,
        None => MAX_UNNAMED_ROW_SECONDS,
    };
    let intervals = track.array_windows().map(|[from, to]| to.seconds - from.seconds);
    let row_seconds = percentile(intervals.filter(|&seconds| seconds > 0.0), 0.5)?;
    if (MIN_ROW_SECONDS..=max_row_seconds).contains(&row_seconds) {
        return None;
    }

    // The unit that makes the rows most like a game's frames. Steps of 1 count the frames.
    let interval = row_seconds * unit.unwrap_or(TimeUnit::SECOND).per_second;
    let oddness = |per_second: &f64| (per_second / interval / LIKELY_ROW_HZ).ln().abs();
    let likeliest = LIKELY_UNITS.into_iter().min_by(|a, b| oddness(a).total_cmp(&oddness(b)))?;
    let per_second = if interval == 1.0 { LIKELY_ROW_HZ } else { likeliest };
    Some(format!(
        "its rows are {} s apart, so its unit of time looks wrong; add --time-unit {} if it has {} \
         rows a second",
        format_significant(row_seconds),
        TimeUnit { per_second },
        format_significant(per_second / interval)
    ))
}

/// Whether a program logged the track, frame after frame.
fn is_logged(track: &[TimedPosition]) -> bool {
    let [first, .., last] = track else { return false };
    let max_seconds = MAX_FRAME_SECONDS * track.len() as f64;
    track.len() >= MIN_LOGGED_ROWS && last.seconds - first.seconds < max_seconds
}

/// Whether too many rows to be teleports move the entity while no time passes.
fn has_shared_times(track: &[TimedPosition]) -> bool {
    let steps = track.array_windows().filter(|[from, to]| from.position != to.position);
    let count = steps.clone().filter(|[from, to]| from.seconds == to.seconds).count();
    let is_too_many = count as f64 > steps.count() as f64 * MAX_SHARED_TIMES;
    is_too_many && count >= MIN_LOGGED_ROWS / 2 && is_logged(track)
}

/// With several entities, each new time takes the track back to the first of them.
fn jumps_back_and_forth(track: &[TimedPosition]) -> bool {
    let (_, [min, max]) = widest_axes(track.iter().map(|row| row.position));
    let is_long = |step: DVec3| step.length() > min.distance(max) * MIN_REVERSAL_SIZE;

    let new_times = track.array_windows().filter(|[_, from, to]| from.seconds != to.seconds);
    let reversals = new_times.clone().filter(|[first, second, third]| {
        let before = second.position - first.position;
        let after = third.position - second.position;
        is_long(before) && is_long(after) && before.dot(after) < 0.0
    });
    is_logged(track) && reversals.count() as f64 > new_times.count() as f64 * MAX_REVERSALS
}
