//! `hermite`: `buffered`, with curves.

use super::{Arrival, Drawn, Frame, Keyframe, Method, Seconds, Smoothable, Track};
use crate::smoothing::BufferedConfig;
use crate::smoothing::clock::FixedDelay;
use crate::smoothing::curve::{Cubic, LegTiming};
use crate::smoothing::delta::Parts;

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

impl Default for HermiteConfig {
    fn default() -> Self {
        Self { buffer: BufferedConfig::default().buffer, tick: Seconds(1.0 / 60.0) }
    }
}

impl Method for HermiteConfig {
    type Clock = FixedDelay;
    type Memory<T: Smoothable> = Option<[Keyframe<T>; 2]>;

    fn play(&self, clock: &mut FixedDelay, now: Seconds, newest: Arrival) -> Seconds {
        clock.advance(now, newest, self.buffer)
    }

    fn remember<T: Smoothable>(_: &Keyframe<T>) -> Self::Memory<T> {
        None
    }

    #[inline]
    fn draw<T: Smoothable>(
        &self,
        leg: &mut Self::Memory<T>,
        track: &Track<T>,
        frame: &Frame,
    ) -> Drawn<T> {
        let straight = BufferedConfig::default().draw(leg, track, frame);
        let Some([from, to]) = leg.as_ref().filter(|_| straight.blend.is_some()) else {
            return straight;
        };
        let ((timing, deltas), along) =
            (LegTiming::of(from, to, self.tick), frame.time - from.time);
        let travel =
            Parts::by_part(deltas, |parts| Cubic::hermite(&timing.leg(parts)).at(along.0 as f32));
        Drawn { position: from.position.moved_by(travel), ..straight }
    }
}
