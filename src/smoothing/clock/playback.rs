//! The playback clock: the instant of server time that a frame shows.

use crate::smoothing::Seconds;

/// Further behind than this, one jump is less disturbing than seconds of fast motion.
pub const JUMP_BEYOND: Seconds = Seconds(1.5);

/// A small gap to the target closes by a factor of e in this time, which the eye does not catch.
const SETTLE: Seconds = Seconds(1.0);
/// More than a median ever wanders: the link or the buffer has changed.
const WIDE_GAP: Seconds = Seconds(0.05);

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

    /// Closes the gap to `target`, the faster the wider it is. Past `starved` there is nothing to
    /// draw, so a clock that is well ahead loses nothing by waiting there.
    pub fn follow(&mut self, now: Seconds, target: Seconds, starved: Seconds) -> Seconds {
        let (frame, is_starved) = (now - self.last_frame, self.time > starved);
        self.advance(now, target, |behind| {
            let settle = (SETTLE * (1.0 + (behind / WIDE_GAP).abs()).recip()).max(frame);
            if is_starved && -behind > WIDE_GAP {
                0.0
            } else {
                (1.0 + behind / settle).clamp(0.5, 2.0)
            }
        })
    }

    pub fn time(&self) -> Seconds {
        self.time
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }
}
