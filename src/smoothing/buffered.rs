//! `buffered`: classic snapshot interpolation, a fixed time behind the server.

use super::{Drawn, Playback, Recent, Seconds, Snapshot, Track};

const WINDOW: Seconds = Seconds(10.0);
/// A silence this long is an outage, even at one snapshot a second.
const OUTAGE: Seconds = Seconds(1.5);

/// Follows `now − m − buffer` smoothly, where m is the median of (arrival − server time) over the
/// last 10 s. So m covers both the latency and the difference between the two clocks.
#[derive(Clone, Debug)]
pub struct BufferedClock {
    transits: Recent,
    last_arrival: Seconds,
    /// Snapshots older than this sat out an outage, and say nothing about the link after it.
    backlog_until: Seconds,
    playback: Option<Playback>,
}

impl BufferedClock {
    /// Starts from the first snapshot's server time and its arrival on the client's clock.
    pub fn new(server_time: Seconds, arrival: Seconds) -> Self {
        Self {
            transits: Recent::new(WINDOW, arrival, arrival - server_time),
            last_arrival: arrival,
            backlog_until: server_time,
            playback: None,
        }
    }

    /// Call for every later snapshot.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds) {
        if arrival - self.last_arrival > OUTAGE {
            self.backlog_until = arrival - self.transits.median();
        }
        self.last_arrival = arrival;
        if server_time > self.backlog_until {
            self.transits.push(arrival, arrival - server_time);
        }
    }

    /// Call once a frame. Returns the server time to draw, which never decreases.
    pub fn advance(&mut self, now: Seconds, buffer: Seconds) -> Seconds {
        let target = now - self.transits.median() - buffer;
        self.playback.get_or_insert_with(|| Playback::new(now, target)).follow(now, target)
    }

    pub(crate) fn usual_transit(&self) -> Seconds {
        self.transits.median()
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.playback.as_ref().map_or(1.0, Playback::rate)
    }
}

/// Draws an entity on the line between two snapshots. When they run out it holds still.
#[derive(Clone, Debug, Default)]
pub struct Buffered {
    /// Kept to its end: switching to a late snapshot halfway along could step backward.
    leg: Option<(Snapshot, Snapshot)>,
}

impl Buffered {
    /// Call once a frame with the time from a [`BufferedClock`].
    pub fn draw(&mut self, track: &Track, time: Seconds) -> Drawn {
        let (from, to) = match self.leg {
            Some((from, to)) if from.time <= time && time < to.time => (from, to),
            _ => match track.around(time) {
                (from, Some(to)) => (*from, *to),
                (nearest, None) => return nearest.held(),
            },
        };
        self.leg = Some((from, to));
        from.toward(&to, time)
    }
}
