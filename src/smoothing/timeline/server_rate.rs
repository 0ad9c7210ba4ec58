//! How fast the server's clock runs, by the client's.
//!
//! **Idea.** An overloaded server takes longer than a second over a second's ticks. Each snapshot
//! then seems later than the last, and a clock that waits for the usual one runs dry. So measure
//! that drift, and slow the client's clock to match. On this *paced* clock the server keeps perfect
//! time, and no technique needs to know.
//!
//! **Formula.** Fit a line to transit time against server time. Then rate = 1 / (1 + its slope).
//!
//! **Price.** It takes about 1.5 s to be sure of a new rate, since latency wanders too.

use std::collections::VecDeque;

use glam::dvec2;

use super::line_fit::LineFit;
use super::stamps::Snapshot;
use crate::smoothing::Seconds;

/// Only the quickest snapshot of each such period is used, since jitter can only add time.
const PERIOD: Seconds = Seconds(0.19);
const MIN_POINTS: usize = 7;
const MAX_POINTS: usize = 80;
/// A line through the points on both sides of a longer hole, in either clock, would fit any step.
const MAX_HOLE_PERIODS: f64 = 3.5;
/// A game that notes arrivals once a frame adds up to a frame to each, which can look like drift.
const MIN_DRIFT: Seconds = Seconds(0.035);
/// The drift must be this many times the scatter around the line, both as variances. A line through a
/// step in latency explains three quarters of its variance at most, which gives 3.
const MIN_DRIFT_PER_SCATTER: f64 = 9.0;
const MAX_RATE: f64 = 10.0;
/// After a smaller change of rate, what the clocks have measured is still near enough.
const LARGE_CHANGE: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct ServerRate {
    /// Server seconds per client second.
    pub rate: f64,
    /// What the paced clock would have shown at a client time of zero.
    offset: Seconds,
    first_in_period: Snapshot,
    quickest_in_period: Snapshot,
    /// The quickest snapshot of each past period, newest first.
    points: VecDeque<Snapshot>,
}

/// A line through the newest points.
#[derive(Clone, Copy)]
struct Trend {
    line: LineFit,
    /// The server time that the points cover.
    span: Seconds,
}

impl ServerRate {
    pub fn new(first: Snapshot) -> Self {
        Self {
            rate: 1.0,
            offset: Seconds::ZERO,
            first_in_period: first,
            quickest_in_period: first,
            points: VecDeque::with_capacity(MAX_POINTS),
        }
    }

    /// What the paced clock shows at `client_time`.
    pub fn paced(&self, client_time: Seconds) -> Seconds {
        self.offset + client_time * self.rate
    }

    /// Takes a snapshot that is the newest so far. Returns true if the rate has changed much.
    pub fn observe(&mut self, snapshot: Snapshot) -> bool {
        let now = snapshot.arrival;
        let elapsed = (now - self.first_in_period.arrival).abs();
        if elapsed < PERIOD {
            if snapshot.transit_time() < self.quickest_in_period.transit_time() {
                self.quickest_in_period = snapshot;
            }
            return false;
        }
        let max_hole = PERIOD.max(snapshot.pacing.max_gap()) * MAX_HOLE_PERIODS;
        let has_hole = elapsed.max(snapshot.time - self.first_in_period.time) > max_hole;
        self.first_in_period = snapshot;
        let quickest = std::mem::replace(&mut self.quickest_in_period, snapshot);
        if has_hole {
            self.points.clear();
            return false;
        }
        self.points.truncate(MAX_POINTS - 1);
        self.points.push_front(quickest);

        let old_rate = self.rate;
        self.update_rate(now);
        (self.rate - old_rate).abs() > LARGE_CHANGE
    }

    fn update_rate(&mut self, now: Seconds) {
        // The shortest trend that contradicts the rate is the first to show a change.
        let contradiction = self.trends().find(|trend| trend.contradicts(self.rate));
        if let Some(trend) = contradiction {
            self.points.truncate(trend.line.point_count);
            // Nearly every server keeps time, so that needs no proof and no refining.
            self.set_rate(if trend.contradicts(1.0) { trend.rate() } else { 1.0 }, now);
        } else if self.rate != 1.0
            && let Some(longest) = self.trends().last()
        {
            self.set_rate(longest.rate(), now);
        }
    }

    /// The lines through the newest 7 points, the newest 8, and so on.
    fn trends(&self) -> impl Iterator<Item = Trend> {
        let newest = self.points[0];
        let mut line = LineFit::default();
        let trends = self.points.iter().map(move |point| {
            let span = newest.time - point.time;
            let transit_gain = newest.transit_time() - point.transit_time();
            // Both are measured back from the newest point, which leaves the slope as it is.
            line.add(dvec2(span.0, transit_gain.0));
            Trend { line, span }
        });
        trends.skip(MIN_POINTS - 1)
    }

    /// The paced clock goes on from what it shows `now`.
    fn set_rate(&mut self, rate: f64, now: Seconds) {
        self.offset += now * (self.rate - rate);
        self.rate = rate;
    }
}

impl Trend {
    fn rate(&self) -> f64 {
        (1.0 + self.line.slope()).clamp(MAX_RATE.recip(), MAX_RATE).recip()
    }

    /// Whether a clock paced at `rate` would drift from these points by more than chance explains.
    fn contradicts(&self, rate: f64) -> bool {
        let drift_per_second = (1.0 + self.line.slope() - rate.recip()).abs();
        let variance_from_drift = self.line.variance().x * drift_per_second.powi(2);
        self.span * drift_per_second > MIN_DRIFT
            && variance_from_drift > self.line.scatter() * MIN_DRIFT_PER_SCATTER
    }
}
