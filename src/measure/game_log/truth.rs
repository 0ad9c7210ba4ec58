//! The true path of a log, with the gaps and teleports around which nothing can be scored.

use std::ops::Range;

use super::ticks::resample_to_ticks;
use crate::measure::path::{Path, Point};
use crate::smoothing::Seconds;

/// A longer time without a true position is a gap. It is a little more than the slowest rate of
/// snapshots leaves.
const MAX_ROW_INTERVAL: Seconds = Seconds(1.05);
// A step is a teleport if it is this many times as long as the step at this percentile.
const TELEPORT_FACTOR: f64 = 10.0;
const LONG_STEP_PERCENTILE: usize = 98;
/// A path holds one point for each time, so a teleport that was logged at one instant takes this
/// long.
const TELEPORT_DURATION: Seconds = Seconds(1e-6);
/// Frames that show a time this near a gap or a teleport are left out.
const MARGIN: Seconds = Seconds(0.3);

pub struct LoggedTruth {
    pub path: Path,
    /// From the path's first time to its last.
    pub time_range: Range<Seconds>,
    points: Vec<Point>,
    /// When the true position is not known, in order.
    gaps: Vec<Range<Seconds>>,
    /// In order.
    teleport_times: Vec<Seconds>,
    /// The rate at which the position changes, if that is slower than the rows.
    tick_hz: Option<f64>,
}

impl LoggedTruth {
    /// `None` if the rows are too few to make a path.
    pub fn new(mut points: Vec<Point>, one_clock: bool) -> Option<Self> {
        points.dedup_by(|a, b| a.time == b.time && a.position == b.position);
        // A single file has both positions in a row, so there a pause means an unknown truth.
        let gaps = if one_clock { find_gaps(&points) } else { Vec::new() };
        let tick_hz = resample_to_ticks(&mut points);
        let teleport_times = mark_teleports(&mut points);

        let path: Path = points.iter().copied().collect();
        let time_range = path.time_range()?;
        Some(Self { path, time_range, points, gaps, teleport_times, tick_hz })
    }

    pub fn delayed_by(&self, delay: Seconds) -> Path {
        self.points.iter().map(|point| Point { time: point.time + delay, ..*point }).collect()
    }

    /// Whether a frame that shows `time` can be scored.
    pub fn is_reliable_at(&self, time: Seconds) -> bool {
        let is_on_path = self.time_range.start <= time && time <= self.time_range.end;
        let nearby = time - MARGIN..time + MARGIN;
        is_on_path && !self.has_gap_during(&nearby) && !self.has_teleport_during(&nearby)
    }

    pub fn is_in_gap(&self, time: Seconds) -> bool {
        self.has_gap_during(&(time..time))
    }

    /// The count of teleports at a time that `is_reliable_at`.
    pub fn teleports_by(&self, time: Seconds) -> u8 {
        self.teleports_before(time + MARGIN).len() as u8
    }

    fn has_gap_during(&self, times: &Range<Seconds>) -> bool {
        let begun = self.gaps.partition_point(|gap| gap.start < times.end);
        self.gaps[..begun].last().is_some_and(|gap| gap.end > times.start)
    }

    fn has_teleport_during(&self, times: &Range<Seconds>) -> bool {
        self.teleports_before(times.end).last().is_some_and(|&teleport| teleport > times.start)
    }

    fn teleports_before(&self, time: Seconds) -> &[Seconds] {
        let count = self.teleport_times.partition_point(|&teleport| teleport < time);
        &self.teleport_times[..count]
    }

    /// What a user must know of how the rows were read.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.gaps.is_empty() {
            let seconds: f64 = self.gaps.iter().map(|gap| (gap.end - gap.start).0).sum();
            notes.push(format!(
                "For {seconds:.1} s the true place is missing, and those frames are left out."
            ));
        }
        if let Some(hz) = self.tick_hz {
            notes.push(format!(
                "The true place changes only about {hz:.0} times a second, so it is taken as \
                 moving evenly in between."
            ));
        }
        if !self.teleport_times.is_empty() {
            let count = self.teleport_times.len();
            notes.push(format!("The frames around its teleports are left out. There are {count}."));
        }
        notes
    }
}

fn find_gaps(points: &[Point]) -> Vec<Range<Seconds>> {
    let mut gaps = Vec::new();
    for [from, to] in points.array_windows() {
        if to.time - from.time > MAX_ROW_INTERVAL {
            gaps.push(from.time..to.time);
        }
    }
    gaps
}

/// Gives each point its count of teleports, and returns their times. A teleport is a very long
/// step, or two positions at one time.
fn mark_teleports(points: &mut [Point]) -> Vec<Seconds> {
    let max_step = max_ordinary_step(points);
    let mut times = Vec::new();
    for index in 1..points.len() {
        let previous = points[index - 1];
        let point = &mut points[index];

        let is_instant = point.time == previous.time;
        if is_instant || previous.position.distance(point.position) > max_step {
            times.push(point.time);
        }
        if is_instant {
            point.time += TELEPORT_DURATION;
        }
        point.teleports = times.len() as u8;
    }
    times
}

/// The longest step between two points that is not a teleport.
fn max_ordinary_step(points: &[Point]) -> f64 {
    let all_steps = points.array_windows().map(|[from, to]| from.position.distance(to.position));
    let mut steps: Vec<f64> = all_steps.filter(|&step| step > 0.0).collect();
    if steps.is_empty() {
        return 0.0;
    }
    let rank = steps.len() * LONG_STEP_PERCENTILE / 100;
    let (_, long_step, _) = steps.select_nth_unstable_by(rank, f64::total_cmp);
    *long_step * TELEPORT_FACTOR
}
