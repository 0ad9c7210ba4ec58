//! A clock that reaches its target by running fast or slow, since a jump in time would show as a
//! jump of every entity. It never runs backward.

use crate::smoothing::Seconds;

/// Further behind than this, one jump is less disturbing than seconds of fast motion.
pub const MAX_CATCH_UP: Seconds = Seconds(1.5);

/// A small gap to the target shrinks by a factor of e in this time.
const SETTLE_TIME: Seconds = Seconds(1.5);
/// The eye misses changes of speed this small. Slowing down may be the larger, because it prevents
/// guesses, while speeding up only saves delay.
pub const MAX_SPEED_UP: f64 = 0.015;
const MAX_SLOW_DOWN: f64 = 0.05;
/// A wide gap overrides those limits. At this gap the clock runs at double speed, or stops.
const URGENT_GAP: Seconds = Seconds(0.7);

/// The playback rate that closes a `gap` to the target unseen. The gap is negative for a clock that
/// is ahead.
pub fn gentle_rate(gap: Seconds, max_speed_up: f64) -> f64 {
    let gentle = (gap / SETTLE_TIME).clamp(-MAX_SLOW_DOWN, max_speed_up);
    // Squared, with its sign kept, so that it is negligible for a small gap.
    let urgency = gap / URGENT_GAP;
    let urgent = urgency * urgency.abs();
    1.0 + gentle + urgent
}

#[derive(Clone, Debug)]
pub struct PlaybackClock {
    /// The playback time, on the server's clock.
    time: Seconds,
    rate: f64,
    /// On the client's clock.
    last_frame: Seconds,
}

impl PlaybackClock {
    pub fn new(now: Seconds, time: Seconds) -> Self {
        Self { time, rate: 1.0, last_frame: now }
    }

    /// How far behind `target` the clock would be at `now` at normal speed. Negative if ahead.
    pub fn gap_to(&self, target: Seconds, now: Seconds) -> Seconds {
        target - (self.time + self.time_since_last_frame(now))
    }

    /// Runs the clock up to `now` at `rate`, and returns the playback time.
    pub fn advance(&mut self, now: Seconds, target: Seconds, rate: f64) -> Seconds {
        let gap = self.gap_to(target, now);
        if gap > MAX_CATCH_UP {
            self.time = target;
            self.rate = 1.0;
        } else {
            self.rate = rate.max(0.0);
            let delta_time = self.time_since_last_frame(now);
            let gain = delta_time * (self.rate - 1.0);
            // In a very long frame, the whole gain would carry the clock past its target.
            let max_gain = gap.max(Seconds::ZERO);
            self.time += delta_time + gain.min(max_gain);
        }
        self.last_frame = self.last_frame.max(now);
        self.time
    }

    /// Makes it as if the last frame had shown `time`.
    pub fn set_time(&mut self, time: Seconds) {
        self.time = time;
    }

    pub fn time_since_last_frame(&self, now: Seconds) -> Seconds {
        (now - self.last_frame).max(Seconds::ZERO)
    }

    pub fn time(&self) -> Seconds {
        self.time
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.rate
    }
}
