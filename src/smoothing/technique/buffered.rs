//! `buffered`: snapshot interpolation with a jitter buffer. It cures the article's uneven speed.
//!
//! **Idea.** `lerp` wobbles because it times movement by when snapshots *arrive*. Time it by when
//! they were *sent* instead. Play the server's past on a steady clock, far enough behind that the
//! next snapshot has nearly always arrived. P1 and P2 are the snapshots on either side of that
//! *playback time*.
//!
//! **Formula.** P = (1 − t) P1 + t P2, where
//!
//! ```text
//! playback time = now − usual transit time − buffer
//! t             = (playback time − P1's time) / (P2's time − P1's time)
//! ```
//!
//! **Price.** The buffer adds to the delay. If it is too short for the link, the snapshots run out
//! and the entity stalls. Straight lines also cut the corners of a curved path.

use super::Playback;
use crate::smoothing::builders::builders;
use crate::smoothing::keyframes::Keyframes;
use crate::smoothing::segment::Segment;
use crate::smoothing::timeline::Link;
use crate::smoothing::{Drawn, Pacing, Seconds, Smoothable};

/// Jitter does not shrink with the interval, so even a fast server's default buffer is this long.
const MIN_DEFAULT_BUFFER: Seconds = Seconds(0.1);

/// Draws an entity on the line between two samples. When they run out it holds still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BufferedConfig {
    /// How far playback stays behind the usual arrival. The default, [`Seconds::AUTO`], is two
    /// intervals, or three on surprise, and at least 0.1 s.
    pub buffer: Seconds,
}

builders!(BufferedConfig { with_buffer(buffer: Seconds) });

impl BufferedConfig {
    pub(super) fn playback(&self, link: &Link, pacing: Pacing) -> Playback {
        // One gap is needed to have a sample ahead, and one interval to survive a late or lost one.
        let needed = pacing.max_gap() + pacing.interval;
        let buffer = self.buffer.or_auto(needed.max(MIN_DEFAULT_BUFFER));
        Playback {
            delay: Some(link.transit_times.median() + buffer),
            spare_time: Some((buffer - needed).max(Seconds::ZERO)),
            ..Playback::NO_CLOCK
        }
    }
}

impl Default for BufferedConfig {
    fn default() -> Self {
        Self { buffer: Seconds::AUTO }
    }
}

/// `current` is the P1 and P2 that the entity is moving between.
pub fn draw<T: Smoothable>(
    current: &mut Option<Segment<T>>,
    keyframes: &Keyframes<T>,
    playback_time: Seconds,
) -> Drawn<T> {
    choose_segment(current, keyframes, playback_time);
    match current {
        Some(segment) => segment.lerp_at(playback_time),
        // There is nothing to move toward, so the entity stalls.
        None => keyframes.at_or_before(playback_time).drawn(),
    }
}

/// Moves on to the segment at the playback time. Returns whether it is a new one.
///
/// A segment is played to its end, even if a late snapshot turns up in the middle of it. Switching
/// to that snapshot halfway could move the entity backward.
#[inline(always)]
pub fn choose_segment<T: Smoothable>(
    current: &mut Option<Segment<T>>,
    keyframes: &Keyframes<T>,
    playback_time: Seconds,
) -> bool {
    let has_ended = current
        .as_ref()
        .is_none_or(|Segment { p1, p2, .. }| !(p1.time..p2.time).contains(&playback_time));
    if has_ended {
        *current = keyframes.segment_at(playback_time);
    }
    has_ended
}
