//! The playback clock: the instant of server time that a frame shows.

use crate::smoothing::Seconds;

/// Further behind than this, one jump is less disturbing than seconds of fast motion.
pub const JUMP_BEYOND: Seconds = Seconds(1.5);

/// A clock that reaches its target by changing speed, and never runs backward.
#[derive(Clone, Debug)]
pub struct Playback {
    time: Seconds,
    rate: f64,
    last_frame: Seconds,
}

impl Playback {
    pub fn new(now: Seconds, time: Seconds) -> Self {
        Self { time, rate: 1.0, last_frame: now }
    }

    /// Runs the clock up to `now`. `steer` is told how far it is behind `target` (negative if
    /// ahead), and answers with a rate.
    pub fn advance(
        &mut self,
        now: Seconds,
        target: Seconds,
        steer: impl FnOnce(Seconds) -> f64,
    ) -> Seconds {
        let elapsed = (now - self.last_frame).max(Seconds::ZERO);
        self.last_frame = self.last_frame.max(now);
        let behind = target - (self.time + elapsed);
        if behind > JUMP_BEYOND {
            (self.time, self.rate) = (target, 1.0);
        } else {
            self.rate = steer(behind).max(0.0);
            // After a very long frame, the same rate would carry the clock past its target.
            let gain = (elapsed * (self.rate - 1.0)).min(behind.max(Seconds::ZERO));
            self.time += elapsed + gain;
        }
        self.time
    }

    /// Closes the gap to `target` in about a second, at no less than half speed.
    pub fn follow(&mut self, now: Seconds, target: Seconds) -> Seconds {
        let settle = Seconds(1.0).max(now - self.last_frame);
        self.advance(now, target, |behind| (1.0 + behind / settle).max(0.5))
    }

    pub fn time(&self) -> Seconds {
        self.time
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }
}
