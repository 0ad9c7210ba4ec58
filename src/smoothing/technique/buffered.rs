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
//! playback time = now − usual transit time − buffer      (`clock/fixed_delay.rs`)
//! t             = (playback time − P1's time) / (P2's time − P1's time)
//! ```
//!
//! **Price.** The buffer adds to the delay. If it is too short for the link, the snapshots run out
//! and the entity stalls. Straight lines also cut the corners of a curved path.

use super::{Algorithm, FrameTime, SnapshotTiming};
use crate::smoothing::clock::FixedDelayClock;
use crate::smoothing::keyframes::{Keyframe, Keyframes};
use crate::smoothing::segment::Segment;
use crate::smoothing::{Drawn, KnownPoints, Seconds, Smoothable};

/// Draws an entity on the line between two samples. When they run out it holds still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BufferedConfig {
    /// How far playback stays behind the usual arrival. The default, 0.1 s, is two intervals at
    /// 20 Hz: one to have a sample ahead, and one to survive a late or lost one.
    pub buffer: Seconds,
}

impl BufferedConfig {
    /// Sets [`buffer`](Self::buffer).
    #[must_use]
    pub const fn with_buffer(self, buffer: Seconds) -> Self {
        Self { buffer }
    }
}

impl Default for BufferedConfig {
    fn default() -> Self {
        Self { buffer: Seconds(0.1) }
    }
}

impl Algorithm for BufferedConfig {
    type Clock = FixedDelayClock;
    /// The P1 and P2 that the entity is moving between.
    type State<T: Smoothable> = Option<Segment<T>>;

    fn playback_time(
        &self,
        clock: &mut FixedDelayClock,
        now: Seconds,
        newest: SnapshotTiming,
    ) -> Seconds {
        clock.advance(now, newest, self.buffer, self.max_guess())
    }

    fn spare_time(&self, interval: Seconds) -> Option<Seconds> {
        // One interval is needed to have a sample ahead, and one is kept for jitter and loss.
        Some((self.buffer - interval * 2.0).max(Seconds::ZERO))
    }

    fn new_state<T: Smoothable>(_first: &Keyframe<T>) -> Option<Segment<T>> {
        None
    }

    #[inline]
    fn draw<T: Smoothable>(
        &self,
        current: &mut Option<Segment<T>>,
        keyframes: &Keyframes<T>,
        frame: &FrameTime,
    ) -> Drawn<T> {
        let time = frame.playback_time;
        // A segment is played to its end, even if a late snapshot turns up in the middle of it.
        // Switching to that snapshot halfway could move the entity backward.
        if let Some(segment) = current
            && segment.contains(time)
        {
            return segment.lerp_at(time);
        }
        match keyframes.around(time) {
            (&p1, Some(&p2)) => current.insert(Segment { p1, p2 }).lerp_at(time),
            // There is nothing to move toward, so the entity stalls.
            (nearest, None) => nearest.drawn(),
        }
    }

    fn known_points<T: Smoothable>(
        current: &Option<Segment<T>>,
        keyframes: &Keyframes<T>,
        playback_time: Seconds,
    ) -> KnownPoints<T> {
        match current {
            Some(segment) if segment.contains(playback_time) && !segment.is_jump() => {
                KnownPoints::between(&segment.p1, &segment.p2)
            }
            _ => KnownPoints::at(keyframes.at_or_before(playback_time)),
        }
    }
}
