//! A true path: places in time, joined by straight lines.

use std::cell::Cell;

use glam::DVec3;

use crate::client::RenderState;
use crate::smoothing::Seconds;
use crate::world::TimedBody;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub time: Seconds,
    pub place: DVec3,
    /// No line joins two points whose counts differ.
    pub teleports: u8,
}

impl Point {
    pub fn of(time: Seconds, RenderState { position, teleports, .. }: RenderState) -> Self {
        Self { time, place: position.as_dvec2().extend(0.0), teleports }
    }
}

impl From<TimedBody> for Point {
    fn from(stamped: TimedBody) -> Self {
        Self::of(stamped.time, stamped.into())
    }
}

impl FromIterator<Point> for Path {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut path = Self::default();
        points.into_iter().for_each(|point| path.push(point));
        path
    }
}

#[derive(Clone, Default)]
pub struct Path {
    points: Vec<Point>,
    /// Where the last look-up ended. The next is nearly always close by.
    last_found: Cell<usize>,
}

impl Path {
    /// A point that is not later than the last is left out.
    pub fn push(&mut self, point: Point) {
        if self.points.last().is_none_or(|last| point.time > last.time) {
            self.points.push(point);
        }
    }

    /// Moving the rest is the cost, so it waits until half can go.
    pub fn forget_before(&mut self, time: Seconds) {
        let half = self.points.len() / 2;
        if self.points.get(half).is_some_and(|middle| middle.time < time) {
            self.points.drain(..half);
        }
    }

    /// Its first and its last time, once it has a line.
    pub fn span(&self) -> Option<(Seconds, Seconds)> {
        let [first, .., last] = self.points[..] else { return None };
        Some((first.time, last.time))
    }

    /// The place at `time`, or at the nearer end. This and what follows need a `span`.
    pub fn at(&self, time: Seconds) -> Point {
        let [from, to] = self.leg(self.leg_at(time));
        let share = ((time - from.time) / (to.time - from.time)).clamp(0.0, 1.0);
        match from.teleports == to.teleports {
            true => Point { time, place: from.place.lerp(to.place, share), ..from },
            false => Point { time, ..if share < 1.0 { from } else { to } },
        }
    }

    pub fn velocity(&self, time: Seconds) -> DVec3 {
        let [from, to] = self.leg(self.leg_at(time));
        (to.place - from.place) / (to.time - from.time).0
            * f64::from(from.teleports == to.teleports)
    }

    /// The distance from `place` to the path within `reach` of `time`. The search spreads from
    /// `time`, and ends early at any distance that is `near_enough`.
    pub fn distance(&self, place: DVec3, time: Seconds, reach: Seconds, near_enough: f64) -> f64 {
        let middle = self.leg_at(time);
        let mut least = f64::INFINITY;
        for step in 0.. {
            let sides = [
                middle.checked_sub(step),
                Some(middle + step).filter(|&at| at + 1 < self.points.len()),
            ];
            let legs = sides.into_iter().flatten().map(|at| self.leg(at));
            let legs = legs.filter(|[from, to]| {
                step == 0 || from.time < time + reach && to.time > time - reach
            });
            let Some(nearest) = legs.map(|leg| distance_to_leg(place, leg)).reduce(f64::min) else {
                break;
            };
            least = least.min(nearest);
            if least <= near_enough {
                break;
            }
        }
        least
    }

    fn leg(&self, at: usize) -> [Point; 2] {
        [self.points[at], self.points[at + 1]]
    }

    fn leg_at(&self, time: Seconds) -> usize {
        let (last_leg, found) = (self.points.len() - 2, self.last_found.get());
        let holds = |&at: &usize| self.points[at].time <= time && time < self.points[at + 1].time;
        let at = (found..=last_leg.min(found + 1)).find(holds).unwrap_or_else(|| {
            self.points.partition_point(|point| point.time <= time).saturating_sub(1).min(last_leg)
        });
        self.last_found.set(at);
        at
    }
}

fn distance_to_leg(place: DVec3, [from, to]: [Point; 2]) -> f64 {
    let leg = (to.place - from.place) * f64::from(from.teleports == to.teleports);
    let along = (place - from.place).dot(leg) / leg.length_squared().max(f64::MIN_POSITIVE);
    place.distance(from.place + leg * along.clamp(0.0, 1.0)).min(place.distance(to.place))
}
