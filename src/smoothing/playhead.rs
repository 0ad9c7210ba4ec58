//! A playback time that reaches its target by running fast or slow, since a jump in time would show
//! as a jump of every entity. It never runs backward.
//!
//! | The gap to the target is | Then it |
//! |---|---|
//! | Small, as when jitter moves the target | Changes speed by a percent or so, which nobody sees |
//! | Wide, as after a change of route | Closes the gap at an even speed, within 1.25 s |
//! | Left by a stall that no guess has hidden | Closes it in 0.1 s, or as soon as it can at 2.7 times the speed |
//! | Over 1.5 s of path to play | Jumps |
//! | So wide that it would have to run backward | Stands still |

use super::Seconds;

/// Further behind than this, one jump is less disturbing than fast motion.
pub const MAX_CATCH_UP: Seconds = Seconds(1.5);
/// A gap this narrow is closed at once, so that the steering ends.
const CLOSED: Seconds = Seconds(1e-6);

/// A small gap shrinks by a factor of e in this time. Any sooner would show jitter as path error.
const SETTLE_TIME: Seconds = Seconds(4.0);

/// Any gap is brought down to `SMALL_GAP` within `RECOVERY_TIME`. With the 0.6 s that it can take to
/// notice a change, that keeps the promise of 20 ms in 2 s. Any sooner would add judder.
const SMALL_GAP: Seconds = Seconds(0.014);
const RECOVERY_TIME: Seconds = Seconds(1.25);
/// Until a stall is made up, everything is drawn late. In the runs of `docs/modes.md` a longer time
/// adds path error, and in `examples/whole_game.rs` a shorter one adds judder.
const STALL_RECOVERY_TIME: Seconds = Seconds(0.1);
/// Nothing is drawn at three times its speed.
const MAX_HASTE: f64 = 1.7;

#[derive(Clone, Copy, Debug)]
pub struct Playhead {
    /// On the server's clock.
    pub time: Seconds,
    /// While it closes a wide gap, by how much its speed differs from 1.
    haste: f64,
}

impl Playhead {
    pub fn at(time: Seconds) -> Self {
        Self { time, haste: 0.0 }
    }

    /// Plays on for `elapsed`, toward `target` and no further than `limit`.
    pub fn advance(&mut self, elapsed: Seconds, target: Seconds, limit: Seconds) {
        let gap = target - (self.time + elapsed);
        let is_far_behind = target.min(limit) - self.time > MAX_CATCH_UP + elapsed;
        let time = if gap.abs() < CLOSED || is_far_behind {
            self.haste = 0.0;
            target
        } else {
            let gain = (elapsed * self.closing_speed(gap.abs())).min(gap.abs());
            self.time + elapsed + gain * gap.0.signum()
        };
        if time > limit {
            // The gap that counts is the one that is left when the stall ends.
            self.haste = 0.0;
        }
        self.time = time.min(limit).max(self.time);
    }

    /// How much of a `gap` to close in a second.
    fn closing_speed(&mut self, gap: Seconds) -> f64 {
        let unseen = gap / SETTLE_TIME;
        let excess = gap - SMALL_GAP;
        // Keeping the speed that the widest gap needed closes it evenly, and in time.
        self.haste =
            if excess > Seconds::ZERO { self.haste.max(excess / RECOVERY_TIME) } else { 0.0 };
        unseen.max(self.haste).min(MAX_HASTE)
    }

    /// Call while it is stalled, to make up the lost time at once.
    pub fn hurry_to(&mut self, target: Seconds) {
        self.haste = (target - self.time) / STALL_RECOVERY_TIME;
    }

    /// How far it may play in `elapsed`, to ease to a stop over the last `braking_time` before `limit`.
    pub fn braking_reach(
        &self,
        elapsed: Seconds,
        limit: Seconds,
        braking_time: Seconds,
    ) -> Seconds {
        let left = limit - self.time;
        // Under steady braking, speed goes as the square root of the distance left.
        if left < braking_time {
            limit.min(self.time + elapsed * (left / braking_time).sqrt())
        } else {
            limit
        }
    }

    /// Jumps ahead over a stretch in which there is nothing to see.
    pub fn skip_to(&mut self, time: Seconds) {
        if time > self.time {
            *self = Self::at(time);
        }
    }
}
