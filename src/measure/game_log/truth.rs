//! The true path of a log, with the gaps and teleports around which nothing can be scored.

use std::ops::Range;

use super::notes::{GAPS, on_time};
use super::teleports::{mark_teleports, max_ordinary_step};
use super::ticks::resample_to_ticks;
use super::time_ranges::TimeRanges;
use super::tremor::settle_tremors;
use super::{LogKind, MAX_ROW_INTERVAL};
use crate::measure::path::{Path, Point};
use crate::measure::series::{WeightedMean, percentile};
use crate::smoothing::Seconds;

/// A path holds one point for each time, so a teleport that was logged at one instant takes this
/// long.
const TELEPORT_DURATION: Seconds = Seconds(1e-6);
/// Frames that show a time this near a gap or a teleport are left out.
const MAX_MARGIN: Seconds = Seconds(0.3);
/// Where teleports come often, the margin is this share of the time between two.
const MARGIN_SHARE: f64 = 0.25;
/// Fewer teleports than this leave plenty to score, however near each other they are.
const MIN_FREQUENT_TELEPORTS: usize = 10;

/// A game's true positions as it meant them. `score` and `--motion` both read a log this way.
pub struct RebuiltPath {
    pub points: Vec<Point>,
    /// In order.
    pub teleport_times: Vec<Seconds>,
    /// What a user must know of how the rows were read.
    pub notes: Vec<String>,
}

impl RebuiltPath {
    pub fn new(mut points: Vec<Point>) -> Self {
        points.dedup_by(|a, b| a.time == b.time && a.position == b.position);
        settle_tremors(&mut points);

        let mut notes = Vec::new();
        if let Some(hz) = resample_to_ticks(&mut points) {
            notes.push(format!(
                "The true position changes only about {hz:.0} times a second, so it is taken as \
                 moving evenly in between."
            ));
        }
        let teleport_times = mark_teleports(&mut points);
        let count = teleport_times.len();
        if count > 0 {
            notes.push(format!("Its teleports are not scored as movement. There are {count}."));
        }
        Self { points, teleport_times, notes }
    }
}

pub struct LoggedTruth {
    pub path: Path,
    /// From the path's first time to its last.
    pub time_range: Range<Seconds>,
    /// How near a gap or a teleport a frame may be, and still be scored.
    pub margin: Seconds,
    /// 0 if it never moves.
    pub usual_speed: f64,
    pub rebuilt: RebuiltPath,
    /// Its gaps and teleports.
    breaks: TimeRanges,
}

impl LoggedTruth {
    /// `None` if the rows are too few to make a path.
    pub fn new(points: Vec<Point>, kind: LogKind) -> Option<Self> {
        let gaps = find_gaps(&points, kind);
        let mut rebuilt = RebuiltPath::new(points);
        for index in 1..rebuilt.points.len() {
            if rebuilt.points[index].time == rebuilt.points[index - 1].time {
                rebuilt.points[index].time += TELEPORT_DURATION;
            }
        }

        let path: Path = rebuilt.points.iter().copied().collect();
        let time_range = path.time_range()?;
        let margin = choose_margin(&rebuilt.teleport_times);
        let usual_speed = usual_speed(&rebuilt.points);

        rebuilt.notes.extend(on_time(gaps.iter().map(|gap| gap.end - gap.start), GAPS));
        let teleports = rebuilt.teleport_times.iter().map(|&time| time..time);
        let breaks = TimeRanges::merged(teleports.chain(gaps).collect());
        Some(Self { path, time_range, margin, usual_speed, rebuilt, breaks })
    }

    /// Whether `time` is on the path, and at least `margin` from any gap or teleport.
    pub fn is_reliable_at(&self, time: Seconds, margin: Seconds) -> bool {
        let is_on_path = self.time_range.start <= time && time <= self.time_range.end;
        is_on_path && !self.breaks.is_near(time, margin)
    }
}

/// The speed where the path covers the most ground, so rests do not count.
fn usual_speed(points: &[Point]) -> f64 {
    let mut speeds = WeightedMean::default();
    for [from, to] in points.array_windows() {
        if from.teleports == to.teleports && from.time < to.time {
            let step = from.position.distance(to.position);
            speeds.add(step / (to.time - from.time).0, step);
        }
    }
    speeds.mean().unwrap_or(0.0)
}

fn choose_margin(teleport_times: &[Seconds]) -> Seconds {
    // The upper quartile, so that a few teleports in quick succession do not count as often.
    let intervals = teleport_times.array_windows().map(|&[earlier, later]| (later - earlier).0);
    match percentile(intervals, 0.75) {
        Some(seconds) if teleport_times.len() >= MIN_FREQUENT_TELEPORTS => {
            MAX_MARGIN.min(Seconds(seconds * MARGIN_SHARE))
        }
        _ => MAX_MARGIN,
    }
}

/// A single file has both positions in a row, so there any pause means an unknown truth. A server's
/// own file may just have no rows for a rest, and then the entity is found where it was left.
fn find_gaps(points: &[Point], kind: LogKind) -> Vec<Range<Seconds>> {
    let max_step_at_rest = match kind {
        LogKind::FrameLog | LogKind::OneFile => f64::NEG_INFINITY,
        LogKind::TwoFiles => max_ordinary_step(points),
    };
    let mut gaps = Vec::new();
    for [from, to] in points.array_windows() {
        let is_pause = to.time - from.time > MAX_ROW_INTERVAL;
        if is_pause && from.position.distance(to.position) > max_step_at_rest {
            gaps.push(from.time..to.time);
        }
    }
    gaps
}
