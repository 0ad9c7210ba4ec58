//! `Path`: where an entity truly was, as points in time that are joined by straight lines.

use std::cell::Cell;
use std::ops::Range;

use glam::DVec3;

use crate::client::RenderState;
use crate::smoothing::Seconds;
use crate::world::TimedBody;

/// A position at an instant. It is 3D and in any unit, so that other games' logs fit too.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub time: Seconds,
    pub position: DVec3,
    /// No line joins two points whose counts differ.
    pub teleports: u8,
}

impl Point {
    /// Where a square is drawn at `time`.
    pub fn drawn_at(time: Seconds, square: RenderState) -> Self {
        Self { time, position: square.position.as_dvec2().extend(0.0), teleports: square.teleports }
    }
}

impl From<TimedBody> for Point {
    fn from(body: TimedBody) -> Self {
        Self::drawn_at(body.time, body.into())
    }
}

/// `at`, `velocity_at` and `distance_to` need two points: ask for the `time_range` first.
#[derive(Clone, Default)]
pub struct Path {
    /// In order of time, and no two at one time.
    points: Vec<Point>,
    /// The segment that the last look-up found. The next nearly always wants it or the one after.
    last_found: Cell<usize>,
}

impl FromIterator<Point> for Path {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut path = Self::default();
        for point in points {
            path.push(point);
        }
        path
    }
}

impl Path {
    /// A point that is not later than the last is left out.
    pub fn push(&mut self, point: Point) {
        if self.points.last().is_none_or(|last| point.time > last.time) {
            self.points.push(point);
        }
    }

    /// Lets go of old points. Moving the rest is the cost, so this waits until half of them can go.
    pub fn forget_before(&mut self, time: Seconds) {
        let half = self.points.len() / 2;
        if self.points.get(half).is_some_and(|middle| middle.time < time) {
            self.points.drain(..half);
        }
    }

    /// From its first time to its last, or `None` until it has two points.
    pub fn time_range(&self) -> Option<Range<Seconds>> {
        let [first, .., last] = self.points[..] else { return None };
        Some(first.time..last.time)
    }

    /// Where the entity was at `time`. Outside the path, that is its nearer end.
    pub fn at(&self, time: Seconds) -> Point {
        let [from, to] = self.segment_at(time);
        let t = ((time - from.time) / (to.time - from.time)).clamp(0.0, 1.0);
        // Across a teleport the entity waits at `from`, and is then at `to` at once.
        if from.teleports != to.teleports {
            return Point { time, ..*if t < 1.0 { from } else { to } };
        }
        Point { time, position: from.position.lerp(to.position, t), ..*from }
    }

    pub fn velocity_at(&self, time: Seconds) -> DVec3 {
        let [from, to] = self.segment_at(time);
        travel(from, to) / (to.time - from.time).0
    }

    /// The distance from `position` to the part of the path that is within `reach` of `time`.
    ///
    /// The search spreads both ways from `time`, and ends early at a distance that is
    /// `near_enough`.
    pub fn distance_to(
        &self,
        position: DVec3,
        time: Seconds,
        reach: Seconds,
        near_enough: f64,
    ) -> f64 {
        let middle = self.segment_index_at(time);
        // Before the path, its first segment counts however far off in time it is.
        let end = (time + reach).max(self.points[middle + 1].time);
        let mut earlier = self.points[..=middle]
            .array_windows()
            .rev()
            .take_while(|[_, to]| to.time > time - reach);
        let mut later =
            self.points[middle..].array_windows().take_while(|[from, _]| from.time < end);

        let mut least = f64::INFINITY;
        while least > near_enough {
            let segments = later.next().into_iter().chain(earlier.next());
            let distances = segments.map(|[from, to]| distance_to_segment(position, from, to));
            let Some(distance) = distances.reduce(f64::min) else { break };
            least = least.min(distance);
        }
        least
    }

    fn segment_at(&self, time: Seconds) -> [&Point; 2] {
        let index = self.segment_index_at(time);
        [&self.points[index], &self.points[index + 1]]
    }

    /// The segment that holds `time`, or else the one at the nearer end.
    fn segment_index_at(&self, time: Seconds) -> usize {
        let last_index = self.points.len() - 2;
        let holds_time = |&index: &usize| {
            index <= last_index
                && (self.points[index].time..self.points[index + 1].time).contains(&time)
        };
        let search = || {
            let points_passed = self.points.partition_point(|point| point.time <= time);
            points_passed.saturating_sub(1).min(last_index)
        };
        let index = (self.last_found.get()..).take(2).find(holds_time).unwrap_or_else(search);
        self.last_found.set(index);
        index
    }
}

/// The movement between two neighbouring points. A teleport is none.
fn travel(from: &Point, to: &Point) -> DVec3 {
    if from.teleports == to.teleports { to.position - from.position } else { DVec3::ZERO }
}

fn distance_to_segment(position: DVec3, from: &Point, to: &Point) -> f64 {
    let travel = travel(from, to);
    let t = (position - from.position).dot(travel) / travel.length_squared().max(f64::MIN_POSITIVE);
    let nearest = from.position + travel * t.clamp(0.0, 1.0);
    // After a teleport, `to` is not on that line.
    position.distance(nearest).min(position.distance(to.position))
}
