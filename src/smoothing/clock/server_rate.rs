//! How fast the server's clock runs, by the client's.
//!
//! **Idea.** An overloaded server takes longer than a second over a second's ticks. Each snapshot
//! then seems later than the last, and a clock that waits for the usual one runs dry. So measure
//! that drift, and slow the client's clock to match. On this *paced* clock the server keeps perfect
//! time, and no technique needs to know.
//!
//! **Formula.** Fit a line to transit time against server time. Then rate = 1 / (1 + its slope).
//!
//! **Price.** It takes about 2.5 s to be sure of a new rate, since latency wanders too.

use std::collections::VecDeque;

use super::SnapshotTiming;
use super::line_fit::LineFit;
use crate::smoothing::Seconds;

/// Only the quickest snapshot of each such period is used, since jitter can only add time.
const PERIOD: Seconds = Seconds(0.25);
const MIN_POINTS: usize = 10;
const MAX_POINTS: usize = 64;
/// A line through the points on both sides of a longer hole would fit any change of latency.
const MAX_HOLE_PERIODS: f64 = 3.0;
/// A game that notes arrivals once a frame adds up to a frame to each, which can look like drift.
const MIN_DRIFT: Seconds = Seconds(0.035);
/// The drift must be this many times the scatter around the line, both as standard deviations. A
/// line through a step in latency explains three quarters of its variance at most, which gives √3.
const MIN_DRIFT_PER_SCATTER: f64 = 3.0;
const MAX_RATE: f64 = 10.0;
/// After a smaller change of rate, what the clocks have measured is still near enough.
const LARGE_CHANGE: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct ServerRate {
    /// Server seconds per client second.
    rate: f64,
    /// The standard error of the slope that gave the rate.
    slope_error: f64,
    /// When the rate was last set, on the client's clock.
    rate_set: Seconds,
    /// How far the paced clock was then ahead of the client's.
    lead: Seconds,
    period_start: Seconds,
    quickest_in_period: SnapshotTiming,
    /// The quickest snapshot of each past period, newest first.
    points: VecDeque<SnapshotTiming>,
}

/// A line through the newest points.
#[derive(Clone, Copy)]
struct Trend {
    line: LineFit,
    point_count: usize,
    /// The server time that the points cover.
    span: Seconds,
}

impl ServerRate {
    pub fn new(first: SnapshotTiming) -> Self {
        Self {
            rate: 1.0,
            slope_error: 0.0,
            rate_set: first.arrival,
            lead: Seconds::ZERO,
            period_start: first.arrival,
            quickest_in_period: first,
            points: VecDeque::with_capacity(MAX_POINTS),
        }
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// What the paced clock shows at `client_time`.
    pub fn paced(&self, client_time: Seconds) -> Seconds {
        client_time + self.lead_at(client_time)
    }

    /// The snapshot, with its arrival on the paced clock.
    pub fn paced_snapshot(&self, snapshot: SnapshotTiming) -> SnapshotTiming {
        SnapshotTiming { arrival: self.paced(snapshot.arrival), ..snapshot }
    }

    /// Takes a snapshot that is the newest so far. Returns true if the rate has changed much.
    pub fn observe(&mut self, snapshot: SnapshotTiming) -> bool {
        let now = snapshot.arrival;
        if (now - self.period_start).abs() < PERIOD {
            if snapshot.transit_time() < self.quickest_in_period.transit_time() {
                self.quickest_in_period = snapshot;
            }
            return false;
        }
        let max_hole = PERIOD.max(snapshot.interval) * MAX_HOLE_PERIODS;
        if (now - self.period_start).abs() > max_hole {
            self.points.clear();
            self.start_period(snapshot);
            return false;
        }
        self.points.truncate(MAX_POINTS - 1);
        self.points.push_front(self.quickest_in_period);
        self.start_period(snapshot);

        let old_rate = self.rate;
        self.update_rate(now);
        (self.rate - old_rate).abs() > LARGE_CHANGE
    }

    fn start_period(&mut self, snapshot: SnapshotTiming) {
        self.period_start = snapshot.arrival;
        self.quickest_in_period = snapshot;
    }

    fn update_rate(&mut self, now: Seconds) {
        // The shortest trend that contradicts the rate is the first to show a change.
        let contradiction = self.trends().find(|trend| trend.contradicts(self.rate));
        if let Some(trend) = contradiction {
            self.points.truncate(trend.point_count);
            if trend.contradicts(1.0) {
                self.set_rate(trend.rate(), trend.line.slope_error(), now);
            } else {
                // Nearly every server keeps time, so that needs no proof and no refining.
                self.set_rate(1.0, 0.0, now);
            }
        } else if self.rate != 1.0
            && let Some(longest) = self.trends().last()
            && longest.line.slope_error() < self.slope_error
        {
            self.set_rate(longest.rate(), longest.line.slope_error(), now);
        }
    }

    /// The lines through the newest 10 points, the newest 11, and so on.
    fn trends(&self) -> impl Iterator<Item = Trend> {
        let newest = self.points[0];
        let mut line = LineFit::default();
        let trends = self.points.iter().enumerate().map(move |(index, point)| {
            let span = newest.server_time - point.server_time;
            let transit_gain = newest.transit_time() - point.transit_time();
            // Both are measured back from the newest point, which leaves the slope as it is.
            line.add(span.0, transit_gain.0);
            Trend { line, point_count: index + 1, span }
        });
        trends.skip(MIN_POINTS - 1)
    }

    fn set_rate(&mut self, rate: f64, slope_error: f64, now: Seconds) {
        self.lead = self.lead_at(now);
        self.rate_set = now;
        self.rate = rate;
        self.slope_error = slope_error;
    }

    fn lead_at(&self, client_time: Seconds) -> Seconds {
        self.lead + (client_time - self.rate_set) * (self.rate - 1.0)
    }
}

impl Trend {
    fn rate(&self) -> f64 {
        (1.0 + self.line.slope()).clamp(MAX_RATE.recip(), MAX_RATE).recip()
    }

    /// Whether a clock paced at `rate` would drift from these points by more than chance explains.
    fn contradicts(&self, rate: f64) -> bool {
        let drift_per_second = (1.0 + self.line.slope() - rate.recip()).abs();
        if self.span * drift_per_second <= MIN_DRIFT {
            return false;
        }
        let deviation_from_drift = self.line.deviation_of_x() * drift_per_second;
        deviation_from_drift > self.line.scatter() * MIN_DRIFT_PER_SCATTER
    }
}
