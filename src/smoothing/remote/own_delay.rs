//! A longer delay for an entity that is sent less often than the others.
//!
//! **Idea.** The timeline's delay is long enough to have the next *snapshot*. An entity that is in
//! every fourth needs three intervals more to have its next *sample*. So it plays that much further
//! behind, and the others need not.
//!
//! **Formula.** own time = playback time − own delay, where the own delay drifts toward the
//! entity's usual wait (`send_rate.rs`).
//!
//! **Price.** Such an entity is out of step with the rest of the picture. `Drawn::time` says so.

use crate::smoothing::clock::{MAX_CATCH_UP, MAX_SPEED_UP, gentle_rate};
use crate::smoothing::keyframes::{Approach, Keyframes};
use crate::smoothing::timeline::Frame;
use crate::smoothing::{Seconds, Smoothable};

/// A delay this close to the needed one is set to it, so that the drifting ends.
const CLOSE_ENOUGH: Seconds = Seconds(0.0001);

#[derive(Clone, Debug, Default)]
pub struct OwnDelay {
    /// As it was in the frame of this number.
    delay: Seconds,
    frame_number: u64,
}

impl OwnDelay {
    /// The entity's own time in a new frame.
    pub fn time_in<T: Smoothable>(
        &self,
        frame: &Frame,
        needed: Seconds,
        keyframes: &Keyframes<T>,
        has_stopped: bool,
    ) -> Seconds {
        // If the timeline has skipped a silence, an entity that was moving must not jump. So it falls
        // behind by that much.
        let delay = drift(self.delay + frame.skipped, needed, frame.time.delta_time);
        let time = frame.time.playback_time - delay;

        // While it stands still, it can catch up at once, unseen.
        let target = frame.time.playback_time - needed;
        let (_, next_keyframe) = keyframes.around(time);
        let still_until = match next_keyframe {
            Some(next) if matches!(next.approach, Approach::Rested | Approach::Jumped) => next.time,
            None if has_stopped => target,
            _ => time,
        };
        time.max(still_until.min(target))
    }

    pub fn advance_to(&mut self, frame: &Frame, own_time: Seconds) {
        self.delay = frame.time.playback_time - own_time;
        self.frame_number = frame.number;
    }

    pub fn has_advanced_to(&self, frame: &Frame) -> bool {
        self.frame_number == frame.number
    }

    pub fn is_zero(&self) -> bool {
        self.delay == Seconds::ZERO
    }
}

/// The delay after one more frame on its way to `needed`.
fn drift(delay: Seconds, needed: Seconds, delta_time: Seconds) -> Seconds {
    let excess = delay - needed;
    // With too much delay the entity plays faster than the timeline, and so gains on it.
    let rate = gentle_rate(excess, MAX_SPEED_UP).max(0.0);
    let gain = delta_time * (rate - 1.0);
    let is_too_far_behind = excess > MAX_CATCH_UP;
    let arrives = excess.abs() <= gain.abs().max(CLOSE_ENOUGH);
    if is_too_far_behind || arrives { needed } else { delay - gain }
}
