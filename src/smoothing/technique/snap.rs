//! `snap`: no smoothing at all.

use super::{Arrival, Drawn, Frame, Keyframe, Method, Seconds, Smoothable, Track};

/// Draws the newest sample, so the entity moves in steps at the sync rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SnapConfig {}

impl Method for SnapConfig {
    type Clock = ();
    type Memory<T: Smoothable> = ();

    fn play(&self, (): &mut (), _: Seconds, newest: Arrival) -> Seconds {
        newest.server_time
    }

    fn remember<T: Smoothable>(_: &Keyframe<T>) {}

    #[inline]
    fn draw<T: Smoothable>(&self, (): &mut (), track: &Track<T>, _: &Frame) -> Drawn<T> {
        track.newest().held()
    }
}
