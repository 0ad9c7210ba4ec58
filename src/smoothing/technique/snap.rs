//! `snap`: no smoothing at all, as in part 1 of the article.
//!
//! **Idea.** Draw the entity where the newest snapshot says it is.
//!
//! **Formula.** P = P2.
//!
//! **Price.** The entity stands still between snapshots and then jumps, so it moves at the sync
//! rate and not at the frame rate.

use super::{Algorithm, FrameTime, SnapshotTiming};
use crate::smoothing::keyframes::{Keyframe, Keyframes};
use crate::smoothing::{Drawn, Seconds, Smoothable};

/// Draws the newest sample, so the entity moves in steps at the sync rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SnapConfig {}

impl Algorithm for SnapConfig {
    type Clock = ();
    type State<T: Smoothable> = ();

    fn playback_time(&self, _clock: &mut (), _now: Seconds, newest: SnapshotTiming) -> Seconds {
        newest.server_time
    }

    fn new_state<T: Smoothable>(_first: &Keyframe<T>) {}

    #[inline]
    fn draw<T: Smoothable>(
        &self,
        _state: &mut (),
        keyframes: &Keyframes<T>,
        _frame: &FrameTime,
    ) -> Drawn<T> {
        keyframes.newest().drawn()
    }
}
