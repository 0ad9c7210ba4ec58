//! Noticing a track that cannot mean what it says. Any figure of such a track would be false.

use glam::DVec3;

use super::advice::Suggestion;
use super::axes::widest_axes;
use super::options::TimeUnit;
use crate::measure::{MIN_LOGGED_ROWS, TimedPosition, format_significant, percentile};

/// Rows that are farther apart than this, on average, may be waypoints that were written by hand.
const MAX_FRAME_SECONDS: f64 = 0.25;
/// No game logs this often.
const MIN_ROW_SECONDS: f64 = 1e-4;
// No game logs this seldom: where the header names no unit, so that a count of frames is doubted;
// where it names one; and where it names none for a few rows that were written by hand.
const MAX_UNNAMED_ROW_SECONDS: f64 = 0.99;
const MAX_NAMED_ROW_SECONDS: f64 = 3.0;
const MAX_WAYPOINT_SECONDS: f64 = 99.0;
const LIKELY_ROW_HZ: f64 = 60.0;
/// The unit of .NET's clocks and of Windows'.
const HUNDRED_NANOSECONDS: TimeUnit = TimeUnit { per_second: 1e7 };

/// More rows than this share at one time are not all teleports.
const MAX_SHARED_TIMES: f64 = 0.1;
/// No one entity turns straight back in this share of its rows.
const MAX_REVERSALS: f64 = 0.4;
/// A step that is less than this share of the track's size may be noise.
const MIN_REVERSAL_SIZE: f64 = 0.005;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Doubt {
    #[error(
        "its rows are {} s apart, so its unit of time looks wrong; add --time-unit {unit} if it \
         has {} rows a second",
        format_significant(*.row_seconds),
        format_significant(*.row_hz)
    )]
    WrongUnit { row_seconds: f64, unit: TimeUnit, row_hz: f64 },
    #[error(
        "{count} rows have the same time as the row before, so its times are too coarse; {}",
        match .flag {
            Some(flag) => format!("add {flag}, if that column is finer"),
            None => "log them with more decimals, or add a column that counts frames and name it \
                with --columns time=NAME --time-unit 60".to_owned(),
        }
    )]
    CoarseTimes { count: usize, flag: Option<String> },
    #[error(
        "its rows jump back and forth, as if they were of several entities; {}",
        match .flag {
            Some(flag) => format!("add {flag}, if that column tells them apart"),
            None => "add a column named entity, or name another with --columns entity=NAME".to_owned(),
        }
    )]
    SeveralEntities { flag: Option<String> },
}

/// Where a table's unit of time came from.
#[derive(Clone, Copy, PartialEq)]
pub enum UnitSource {
    Assumed,
    File,
    Flag,
}

fn intervals(track: &[TimedPosition]) -> impl Iterator<Item = f64> {
    track.array_windows().map(|[from, to]| to.seconds - from.seconds)
}

/// `unit_ms` is the unit in which the track was read.
pub fn doubt_unit(track: &[TimedPosition], unit_ms: f64, source: UnitSource) -> Option<Doubt> {
    let is_hand_written = track.len() < MIN_LOGGED_ROWS;
    let max_row_seconds = match source {
        UnitSource::Flag | UnitSource::File if is_hand_written => return None,
        UnitSource::Flag => f64::INFINITY,
        UnitSource::File => MAX_NAMED_ROW_SECONDS,
        UnitSource::Assumed if is_hand_written => MAX_WAYPOINT_SECONDS,
        UnitSource::Assumed => MAX_UNNAMED_ROW_SECONDS,
    };
    let row_seconds = percentile(intervals(track).filter(|&seconds| seconds > 0.0), 0.5)?;
    if (MIN_ROW_SECONDS..=max_row_seconds).contains(&row_seconds) {
        return None;
    }

    let as_written = row_seconds * 1000.0 / unit_ms;
    let unit = likeliest_unit(as_written);
    Some(Doubt::WrongUnit { row_seconds, unit, row_hz: unit.per_second / as_written })
}

/// The unit that makes rows which are `interval` apart most like a game's frames.
fn likeliest_unit(interval: f64) -> TimeUnit {
    let counts_frames = interval == 1.0;
    if counts_frames {
        return TimeUnit { per_second: LIKELY_ROW_HZ };
    }
    let oddness = |unit: TimeUnit| (unit.per_second / interval / LIKELY_ROW_HZ).ln().abs();
    let mut likeliest = HUNDRED_NANOSECONDS;
    for (_, unit) in TimeUnit::NAMED {
        if oddness(unit) < oddness(likeliest) {
            likeliest = unit;
        }
    }
    likeliest
}

/// Whether a program logged the track, frame after frame.
fn is_logged(track: &[TimedPosition]) -> bool {
    let seconds: f64 = intervals(track).sum();
    track.len() >= MIN_LOGGED_ROWS && seconds < MAX_FRAME_SECONDS * track.len() as f64
}

/// How many rows move the entity while no time passes, if they are too many to be teleports.
pub fn count_shared_times(track: &[TimedPosition]) -> Option<usize> {
    let steps = || track.array_windows().filter(|[from, to]| from.position != to.position);
    let count = steps().filter(|[from, to]| from.seconds == to.seconds).count();
    let is_too_many = count as f64 > steps().count() as f64 * MAX_SHARED_TIMES;
    if is_too_many && count >= MIN_LOGGED_ROWS / 2 && is_logged(track) { Some(count) } else { None }
}

pub fn doubt_times(track: &[TimedPosition], suggestion: &Suggestion) -> Option<Doubt> {
    let count = count_shared_times(track)?;
    Some(Doubt::CoarseTimes { count, flag: suggestion.time_flag() })
}

/// With several entities, each new time takes the track back to the first of them.
pub fn doubt_entity(track: &[TimedPosition], suggestion: &Suggestion) -> Option<Doubt> {
    if !is_logged(track) {
        return None;
    }
    let (_, [min, max]) = widest_axes(track.iter().map(|row| row.position));
    let is_long = |step: DVec3| step.length() > min.distance(max) * MIN_REVERSAL_SIZE;

    let mut new_times = 0.0;
    let mut reversals = 0.0;
    for [first, second, third] in track.array_windows() {
        if third.seconds == second.seconds {
            continue;
        }
        new_times += 1.0;
        let before = second.position - first.position;
        let after = third.position - second.position;
        if is_long(before) && is_long(after) && before.dot(after) < 0.0 {
            reversals += 1.0;
        }
    }
    if reversals <= new_times * MAX_REVERSALS {
        return None;
    }
    Some(Doubt::SeveralEntities { flag: suggestion.entity_flag() })
}
