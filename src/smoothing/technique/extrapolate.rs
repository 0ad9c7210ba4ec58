//! `extrapolate`: dead reckoning.
//!
//! **Idea.** Do not wait for the next snapshot. Assume that the entity has kept its velocity since
//! the newest one, and draw it where that would have taken it by the server's present.
//!
//! **Formula.** P = P2 + V2 × (the server's present − P2's time).
//!
//! **Price.** There is no delay, but the guess is wrong at every stop and turn. The entity
//! overshoots, and jumps back when the next snapshot arrives.

use super::{Moment, Playback};
use crate::smoothing::builders::builders;
use crate::smoothing::delta::Parts;
use crate::smoothing::timeline::Link;
use crate::smoothing::{Drawn, Pacing, Seconds, Smoothable};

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

builders!(ExtrapolateConfig {
    with_latency(latency: Seconds),
    with_longest_guess(longest_guess: Seconds),
});

impl ExtrapolateConfig {
    pub(super) fn playback(&self, link: &Link, pacing: Pacing) -> Playback {
        Playback {
            // This puts the playback time at the server's present.
            delay: Some(link.transit_times.median() - self.latency),
            // On surprise, the next sample may be that much longer in coming.
            longest_guess: self.longest_guess + pacing.max_gap() - pacing.interval,
            ..Playback::NO_CLOCK
        }
    }
}

impl Default for ExtrapolateConfig {
    fn default() -> Self {
        Self { latency: Seconds::ZERO, longest_guess: Seconds(0.4) }
    }
}

pub fn draw<T: Smoothable>(moment: &Moment<T>) -> Drawn<T> {
    let p2 = moment.guesser.newest;
    let v2 = moment.guesser.velocity();
    let ahead = (moment.time - p2.time).min(moment.longest_guess).max(Seconds::ZERO);
    p2.drawn().guessed_on(v2.scaled(ahead.as_f32()), ahead)
}
