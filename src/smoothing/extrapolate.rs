//! `extrapolate`: dead reckoning.

use super::{Drawn, Seconds, Track};

/// Enough for five snapshots a second across an ocean. Beyond it a guess is worth little.
const LONGEST_GUESS: Seconds = Seconds(0.4);

/// Carries the newest snapshot along its velocity toward the server's `present`, for at most
/// 0.4 s. There is no delay, but every stop and turn is overshot and then corrected with a jump.
///
/// For `present`, advance a [`BufferedClock`](super::BufferedClock) with a buffer of minus half
/// the round trip.
pub fn extrapolate(track: &Track, present: Seconds) -> Drawn {
    let newest = track.newest();
    newest.reckoned((present - newest.time).max(Seconds::ZERO).min(LONGEST_GUESS))
}
