//! `extrapolate`: dead reckoning.

use super::{Arrival, Drawn, Frame, Keyframe, Method, Seconds, Smoothable, Track};
use crate::smoothing::clock::FixedDelay;
use crate::smoothing::delta::Parts;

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

impl Default for ExtrapolateConfig {
    fn default() -> Self {
        Self { latency: Seconds::ZERO, longest_guess: Seconds(0.4) }
    }
}

impl Method for ExtrapolateConfig {
    type Clock = FixedDelay;
    type Memory<T: Smoothable> = ();

    fn play(&self, clock: &mut FixedDelay, now: Seconds, newest: Arrival) -> Seconds {
        clock.advance(now, newest, -self.latency)
    }

    fn remember<T: Smoothable>(_: &Keyframe<T>) {}

    #[inline]
    fn draw<T: Smoothable>(&self, (): &mut (), track: &Track<T>, frame: &Frame) -> Drawn<T> {
        let newest = track.newest();
        let ahead = (frame.time - newest.time).min(self.longest_guess).max(Seconds::ZERO);
        Drawn {
            position: newest.position.moved_by(newest.velocity.scaled(ahead.0 as f32)),
            time: newest.time + ahead,
            guessing: ahead > Seconds::ZERO,
            ..newest.held()
        }
    }
}
