//! `lerp`: the method of y_li's article, with its faults kept.

use super::{Drawn, Seconds, Snapshot};

/// Glides to the newest snapshot, taking as long as that snapshot took to follow the last.
///
/// It assumes that the next gap between arrivals will equal the last one. After a short gap the
/// entity rushes and then waits; after a long one it crawls. That is the wobble.
#[derive(Clone, Debug)]
pub struct Lerp {
    from: Drawn,
    to: Snapshot,
    drawn: Drawn,
    last_arrival: Seconds,
    interval: Seconds,
    elapsed: Seconds,
}

impl Lerp {
    /// Starts at rest on `first`, which arrived in the frame at `now`.
    pub fn new(first: Snapshot, now: Seconds) -> Self {
        Self {
            from: first.held(),
            to: first,
            drawn: first.held(),
            last_arrival: now,
            interval: Seconds::ZERO,
            elapsed: Seconds::ZERO,
        }
    }

    /// Takes a snapshot that arrived for the frame at `now`. Any but the newest is ignored.
    pub fn receive(&mut self, snapshot: Snapshot, now: Seconds) {
        if snapshot.time <= self.to.time || !snapshot.is_finite() {
            return;
        }
        if snapshot.teleports != self.drawn.teleports {
            self.drawn = snapshot.held();
        }
        self.from = self.drawn;
        self.to = snapshot;
        self.interval = now - self.last_arrival;
        self.last_arrival = now;
        self.elapsed = Seconds::ZERO;
    }

    /// Call once a frame, after [`receive`](Self::receive), with the frame's duration.
    pub fn draw(&mut self, frame: Seconds) -> Drawn {
        self.elapsed += frame;
        // Two snapshots in one frame make the interval zero.
        let t = if self.elapsed < self.interval { self.elapsed / self.interval } else { 1.0 };
        self.drawn = Drawn {
            // Measured back from the end, so that t = 1 lands on it exactly.
            position: self.to.position.lerp(self.from.position, 1.0 - t as f32),
            time: self.from.time + (self.to.time - self.from.time) * t,
            blend: Some(t as f32),
            ..self.to.held()
        };
        self.drawn
    }
}
