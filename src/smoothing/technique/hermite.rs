//! `hermite`: `buffered`, with curves in place of straight lines.
//!
//! **Idea.** A snapshot can carry a velocity as well as a position. Draw the curve that leaves P1
//! at its velocity V1 and reaches P2 at its velocity V2.
//!
//! **Formula.** The cubic Hermite spline, where T is the time from P1 to P2:
//!
//! ```text
//! P = (2t³ − 3t² + 1) P1 + (t³ − 2t² + t) T V1 + (3t² − 2t³) P2 + (t³ − t²) T V2
//! ```
//!
//! `Cubic::hermite` in `spline.rs` works it out, allowing for how a game measures velocity.
//!
//! **Price.** It has the delay of `buffered`, and the velocities cost bytes. It follows a bend
//! well, but swings wide of a sharp corner or a sudden stop.

use super::{Algorithm, FrameTime, SnapshotTiming};
use crate::smoothing::clock::FixedDelayClock;
use crate::smoothing::keyframes::{Keyframe, Keyframes};
use crate::smoothing::segment::Segment;
use crate::smoothing::spline::{Cubic, SplineInput};
use crate::smoothing::{BufferedConfig, Drawn, KnownPoints, Seconds, Smoothable};

/// Draws an entity on the curve that leaves one sample and meets the next at their velocities. It
/// follows a bend that a straight line would cut, and swings wide of a sharp corner or a stop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HermiteConfig {
    /// As in [`BufferedConfig`], and 0.1 s by default.
    pub buffer: Seconds,
    /// A sample's velocity is its change over this long. The default, 1/60 s, is the commonest
    /// physics step. Make it 0 for a velocity that is exact at the sample's instant.
    pub tick: Seconds,
}

impl HermiteConfig {
    /// Sets [`buffer`](Self::buffer).
    #[must_use]
    pub const fn with_buffer(self, buffer: Seconds) -> Self {
        Self { buffer, ..self }
    }

    /// Sets [`tick`](Self::tick).
    #[must_use]
    pub const fn with_tick(self, tick: Seconds) -> Self {
        Self { tick, ..self }
    }
}

impl Default for HermiteConfig {
    fn default() -> Self {
        Self { buffer: BufferedConfig::default().buffer, tick: Seconds(1.0 / 60.0) }
    }
}

impl Algorithm for HermiteConfig {
    type Clock = FixedDelayClock;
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
        BufferedConfig { buffer: self.buffer }.spare_time(interval)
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
        // `buffered` chooses the segment. Only the position along it differs.
        let mut drawn = BufferedConfig { buffer: self.buffer }.draw(current, keyframes, frame);
        let is_between_keyframes = drawn.blend.is_some();
        if is_between_keyframes
            && let Some(segment) = current
            && !segment.is_rest()
        {
            let since_p1 = (frame.playback_time - segment.p1.time).as_f32();
            let input = SplineInput::between(segment, self.tick);
            let is_last_before_rest = keyframes.rests_after(&segment.p2);
            let offset = input.map_parts(|part| {
                let offset = Cubic::hermite(part).offset_at(since_p1);
                // The entity is known to stay at P2, so the curve must not swing past it.
                if is_last_before_rest && part.is_past_end(offset) {
                    part.displacement
                } else {
                    offset
                }
            });
            drawn.position = segment.p1.position.moved_by(offset);
        }
        drawn
    }

    fn known_points<T: Smoothable>(
        current: &Option<Segment<T>>,
        keyframes: &Keyframes<T>,
        playback_time: Seconds,
    ) -> KnownPoints<T> {
        BufferedConfig::known_points(current, keyframes, playback_time)
    }
}
