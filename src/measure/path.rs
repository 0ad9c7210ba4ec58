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
        self.segment(self.segment_index_at(time)).at(time)
    }

    pub fn velocity_at(&self, time: Seconds) -> DVec3 {
        self.segment(self.segment_index_at(time)).velocity()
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
        let times = time - reach..time + reach;
        let middle = self.segment_index_at(time);
        let mut least = self.segment(middle).distance_to(position);

        let mut offset = 1;
        while least > near_enough {
            let earlier_index = middle.checked_sub(offset);
            let earlier = earlier_index.and_then(|index| self.segment_during(index, &times));
            let later = self.segment_during(middle + offset, &times);
            if earlier.is_none() && later.is_none() {
                break;
            }
            for segment in earlier.into_iter().chain(later) {
                least = least.min(segment.distance_to(position));
            }
            offset += 1;
        }
        least
    }

    fn segment(&self, index: usize) -> PathSegment<'_> {
        PathSegment { from: &self.points[index], to: &self.points[index + 1] }
    }

    /// The segment at `index`, if there is one and it overlaps `times`.
    fn segment_during(&self, index: usize, times: &Range<Seconds>) -> Option<PathSegment<'_>> {
        let from = self.points.get(index)?;
        let to = self.points.get(index + 1)?;
        let overlaps = from.time < times.end && to.time > times.start;
        if overlaps { Some(PathSegment { from, to }) } else { None }
    }

    /// The segment that holds `time`, or else the one at the nearer end.
    fn segment_index_at(&self, time: Seconds) -> usize {
        let last_index = self.points.len() - 2;
        let holds_time = |index| index <= last_index && self.segment(index).holds(time);

        let last_found = self.last_found.get();
        let index = if holds_time(last_found) {
            last_found
        } else if holds_time(last_found + 1) {
            last_found + 1
        } else {
            let points_passed = self.points.partition_point(|point| point.time <= time);
            points_passed.saturating_sub(1).min(last_index)
        };
        self.last_found.set(index);
        index
    }
}

/// Two neighbouring points of a path.
#[derive(Clone, Copy)]
struct PathSegment<'a> {
    from: &'a Point,
    to: &'a Point,
}

impl PathSegment<'_> {
    fn holds(self, time: Seconds) -> bool {
        self.from.time <= time && time < self.to.time
    }

    /// Across a teleport the entity waits at `from`, and is then at `to` at once.
    fn is_teleport(self) -> bool {
        self.from.teleports != self.to.teleports
    }

    fn at(self, time: Seconds) -> Point {
        let Self { from, to } = self;
        let t = ((time - from.time) / (to.time - from.time)).clamp(0.0, 1.0);
        if self.is_teleport() {
            let end = if t < 1.0 { from } else { to };
            return Point { time, ..*end };
        }
        Point { time, position: from.position.lerp(to.position, t), teleports: from.teleports }
    }

    /// The movement along it. A teleport is none.
    fn travel(self) -> DVec3 {
        if self.is_teleport() { DVec3::ZERO } else { self.to.position - self.from.position }
    }

    fn velocity(self) -> DVec3 {
        self.travel() / (self.to.time - self.from.time).0
    }

    fn distance_to(self, position: DVec3) -> f64 {
        let travel = self.travel();
        let length_squared = travel.length_squared().max(f64::MIN_POSITIVE);
        let t = (position - self.from.position).dot(travel) / length_squared;
        let nearest = self.from.position + travel * t.clamp(0.0, 1.0);
        // After a teleport, `to` is not on that line.
        position.distance(nearest).min(position.distance(self.to.position))
    }
}
