//! `buffered`: classic snapshot interpolation, a fixed time behind the server.

use super::{Arrival, Drawn, Frame, Keyframe, Method, Seconds, Smoothable, Track};
use crate::smoothing::clock::FixedDelay;

/// Draws an entity on the line between two samples. When they run out it holds still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BufferedConfig {
    /// How far playback stays behind the usual arrival. The default, 0.1 s, is two intervals at
    /// 20 Hz: one to have a sample ahead, and one to survive a late or lost one.
    pub buffer: Seconds,
}

impl Default for BufferedConfig {
    fn default() -> Self {
        Self { buffer: Seconds(0.1) }
    }
}

impl Method for BufferedConfig {
    type Clock = FixedDelay;
    /// The leg under way. Switching to a late sample halfway along it could step backward.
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
        &Frame { time, .. }: &Frame,
    ) -> Drawn<T> {
        match leg {
            Some([from, to]) if (from.time..to.time).contains(&time) => from.toward(to, time),
            _ => match track.around(time) {
                (from, Some(to)) => {
                    *leg = Some([*from, *to]);
                    from.toward(to, time)
                }
                (nearest, None) => nearest.held(),
            },
        }
    }
}
