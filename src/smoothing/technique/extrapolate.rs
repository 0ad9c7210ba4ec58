//! `extrapolate`: dead reckoning.
//!
//! **Idea.** Do not wait for the next snapshot. Assume that the entity has kept its velocity since
//! the newest one, and draw it where that would have taken it by the server's present.
//!
//! **Formula.** P = P2 + V2 × (the server's present − P2's time).
//!
//! **Price.** There is no delay, but the guess is wrong at every stop and turn. The entity
//! overshoots, and jumps back when the next snapshot arrives.

use super::{Algorithm, FrameTime, SnapshotTiming};
use crate::smoothing::clock::FixedDelayClock;
use crate::smoothing::keyframes::{Keyframe, Keyframes};
use crate::smoothing::{Drawn, Pacing, Sample, Seconds, Smoothable};

/// Carries the newest sample along its velocity, toward the server's present. There is no delay,
/// but every stop and turn is overshot and then corrected with a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExtrapolateConfig {
    /// How old a snapshot usually is when it arrives: half the round trip. Arrivals alone cannot
    /// show it, so the default is 0 s, which stays that far behind the present.
    pub latency: Seconds,
    /// The default, 0.4 s, is enough for 5 Hz across an ocean. A longer guess is worth little.
    pub longest_guess: Seconds,
}

impl ExtrapolateConfig {
    /// Sets [`latency`](Self::latency).
    #[must_use]
    pub const fn with_latency(self, latency: Seconds) -> Self {
        Self { latency, ..self }
    }

    /// Sets [`longest_guess`](Self::longest_guess).
    #[must_use]
    pub const fn with_longest_guess(self, longest_guess: Seconds) -> Self {
        Self { longest_guess, ..self }
    }
}

impl Default for ExtrapolateConfig {
    fn default() -> Self {
        Self { latency: Seconds::ZERO, longest_guess: Seconds(0.4) }
    }
}

impl Algorithm for ExtrapolateConfig {
    type Clock = FixedDelayClock;
    /// How much longer than in steady sending the next sample may be in coming.
    type State<T: Smoothable> = Seconds;

    fn playback_time(
        &self,
        clock: &mut FixedDelayClock,
        now: Seconds,
        newest: SnapshotTiming,
    ) -> Seconds {
        // A negative buffer runs the clock ahead of the arrivals, up to the server's present.
        let buffer = -self.latency;
        clock.advance(now, newest, buffer, self.max_guess())
    }

    fn max_guess(&self) -> Seconds {
        self.longest_guess
    }

    fn new_state<T: Smoothable>(_first: &Keyframe<T>) -> Seconds {
        Seconds::ZERO
    }

    #[inline]
    fn on_sample<T: Smoothable>(extra_wait: &mut Seconds, _: Sample<T>, pacing: Option<Pacing>) {
        *extra_wait = pacing.map_or(Seconds::ZERO, |pacing| pacing.max_gap() - pacing.interval);
    }

    #[inline]
    fn draw<T: Smoothable>(
        &self,
        extra_wait: &mut Seconds,
        keyframes: &Keyframes<T>,
        frame: &FrameTime,
    ) -> Drawn<T> {
        let p2 = keyframes.newest();
        let longest_guess =
            if frame.may_guess { self.longest_guess + *extra_wait } else { Seconds::ZERO };
        let since_p2 = frame.playback_time - p2.time;
        let ahead = since_p2.min(longest_guess).max(Seconds::ZERO);
        p2.drawn().carried_on(p2.velocity, ahead)
    }
}
