//! A model of Mirror's rule, as a baseline to measure the modes against. It is written from a
//! description of that library's `SnapshotInterpolation` at its default settings, and is not its code.
//!
//! It draws straight lines, gets no velocity, and holds the newest snapshot when it runs out.
//!
//! ```text
//! buffer = two sync intervals + the standard deviation of the time between arrivals
//! ```
//!
//! Playback starts one buffer behind the first snapshot. It runs 2 % fast while it is on average
//! more than an interval too far behind, and 4 % slow while it is more than an interval too near.

use crate::measure::{Path, Point};
use crate::smoothing::Seconds;

const BUFFER_INTERVALS: f64 = 2.0;
const CATCH_UP_RATE: f64 = 1.02;
const SLOW_DOWN_RATE: f64 = 0.96;
const ARRIVAL_GAP_MEMORY: Seconds = Seconds(2.0);
const DEPTH_MEMORY: Seconds = Seconds(1.0);

/// One entity as the model draws it. Snapshots are handed over at the start of a frame.
pub struct MirrorModel {
    /// In order of server time, and never empty.
    snapshots: Vec<Point>,
    playback_time: Seconds,
    rate: f64,
    last_arrival: Seconds,
    arrival_gaps: MovingAverage,
    /// How far playback was behind each snapshot as it arrived.
    depths: MovingAverage,
}

impl MirrorModel {
    pub fn new(first: Point, now: Seconds, interval: Seconds) -> Self {
        Self {
            snapshots: vec![first],
            playback_time: first.time - interval * BUFFER_INTERVALS,
            rate: 1.0,
            last_arrival: now,
            arrival_gaps: MovingAverage::default(),
            depths: MovingAverage::default(),
        }
    }

    pub fn on_snapshot(&mut self, snapshot: Point, now: Seconds, interval: Seconds) {
        let by_time = |known: &Point| known.time.0.total_cmp(&snapshot.time.0);
        let Err(index) = self.snapshots.binary_search_by(by_time) else { return };
        self.snapshots.insert(index, snapshot);

        let buffer = interval * BUFFER_INTERVALS + Seconds(self.arrival_gaps.variance.sqrt());
        self.arrival_gaps.add(now - self.last_arrival, ARRIVAL_GAP_MEMORY / interval);
        self.last_arrival = now;

        let earliest = snapshot.time - buffer * 2.0;
        self.playback_time = self.playback_time.max(earliest).min(snapshot.time);

        let mean_depth =
            self.depths.add(snapshot.time - self.playback_time, DEPTH_MEMORY / interval);
        self.rate = if mean_depth > buffer + interval {
            CATCH_UP_RATE
        } else if mean_depth < buffer - interval {
            SLOW_DOWN_RATE
        } else {
            1.0
        };
    }

    /// Where the entity is drawn, and the server time that this stands for. `elapsed` is the time
    /// since the frame before. It counts in full even in the frame of the first snapshot.
    pub fn on_frame(&mut self, elapsed: Seconds) -> Point {
        self.playback_time += elapsed * self.rate;

        let played = self.snapshots.partition_point(|known| known.time <= self.playback_time);
        self.snapshots.drain(..played.saturating_sub(1));
        match self.snapshots[..] {
            [p1, p2, ..] => Path::from_iter([p1, p2]).at(self.playback_time),
            _ => self.snapshots[0],
        }
    }
}

/// An exponential moving average, with its variance.
#[derive(Default)]
struct MovingAverage {
    mean: Option<Seconds>,
    variance: f64,
}

impl MovingAverage {
    /// It remembers about `count` values. Returns the new mean.
    fn add(&mut self, value: Seconds, count: f64) -> Seconds {
        let weight = 2.0 / (count + 1.0);
        let mean = self.mean.get_or_insert(value);
        let difference = value - *mean;
        *mean += difference * weight;
        self.variance = (1.0 - weight) * (self.variance + weight * difference.0.powi(2));
        *mean
    }
}
