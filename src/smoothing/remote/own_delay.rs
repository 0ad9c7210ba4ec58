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

use super::send_rate::{MIN_PATIENCE, SendRate};
use crate::smoothing::clock::{FrameTime, MAX_CATCH_UP, MAX_SPEED_UP, gentle_rate};
use crate::smoothing::keyframes::{Approach, Keyframes};
use crate::smoothing::timeline::Frame;
use crate::smoothing::{Seconds, Smoothable, Technique};

/// A delay this close to the needed one is set to it, so that the drifting ends.
const CLOSE_ENOUGH: Seconds = Seconds(0.0001);

/// The state of an entity's own clock, as of the last frame in which it was drawn.
#[derive(Clone, Debug)]
pub struct OwnDelay {
    delay: Seconds,
    time: Seconds,
    may_guess: bool,
    frame_number: u64,
}

impl Default for OwnDelay {
    fn default() -> Self {
        Self { delay: Seconds::ZERO, time: Seconds::LONG_AGO, may_guess: true, frame_number: 0 }
    }
}

impl OwnDelay {
    #[inline]
    pub fn last_time(&self) -> Seconds {
        self.time
    }

    #[inline]
    pub fn note_drawn(&mut self, frame: &Frame, own_frame: &FrameTime) {
        self.delay = frame.time.playback_time - own_frame.playback_time;
        self.time = own_frame.playback_time;
        self.may_guess = own_frame.may_guess;
        self.frame_number = frame.number;
    }

    /// If the entity has been drawn in this frame already: that frame again, with no time passing.
    #[inline]
    pub fn repeat_of(&self, frame: &Frame) -> Option<FrameTime> {
        (frame.number == self.frame_number).then_some(FrameTime {
            now: frame.time.now,
            delta_time: Seconds::ZERO,
            playback_time: self.time,
            may_guess: self.may_guess,
        })
    }

    /// Whether the entity is in every snapshot, and those keep coming.
    #[inline]
    pub fn is_needless(&self, frame: &Frame, last_heard: Seconds, send_rate: &SendRate) -> bool {
        let is_recent = frame.heard_until - last_heard <= MIN_PATIENCE;
        let has_no_delay = self.delay + frame.skipped + send_rate.usual_wait() == Seconds::ZERO;
        !frame.leaves_out(last_heard) && is_recent && has_no_delay
    }

    /// The timeline's frame, as it is for this entity.
    pub fn next_frame<T: Smoothable>(
        &self,
        config: &impl Technique,
        frame: &Frame,
        keyframes: &Keyframes<T>,
        send_rate: &SendRate,
        despawn: Option<Seconds>,
    ) -> FrameTime {
        let FrameTime { playback_time, delta_time, .. } = frame.time;
        let last_heard = keyframes.newest().time;

        let has_stopped = send_rate.has_stopped(frame, last_heard, despawn, config.max_guess());
        let Some(spare_time) = config.spare_time(frame.newest.interval) else {
            return FrameTime { may_guess: !has_stopped, ..frame.time };
        };

        // 1. Drift toward the delay that it needs. If the timeline has skipped a silence, an entity
        //    that was moving must not jump, so it falls behind by that much.
        let needed = (send_rate.usual_wait() - spare_time).max(Seconds::ZERO);
        let mut time = playback_time - drift(self.delay + frame.skipped, needed, delta_time);

        // 2. While it stands still, it can catch up at once, unseen.
        let target = playback_time - needed;
        let still_until = match keyframes.around(time) {
            (_, Some(next)) if next.approach != Approach::Moved => next.time,
            (_, None) if has_stopped => target,
            _ => time,
        };
        time = time.max(still_until.min(target));

        // 3. If snapshots leave it out, its time waits for the next sample, and goes on from there.
        let has_ended = despawn.is_some_and(|end| end <= frame.heard_until);
        if frame.leaves_out(last_heard) && !has_stopped && !has_ended {
            time = time.min(last_heard + config.max_guess().max(Seconds::ZERO));
        }

        let never_backward = time.max(self.time).min(playback_time);
        FrameTime { playback_time: never_backward, may_guess: !has_stopped, ..frame.time }
    }
}

/// The delay after one more frame on its way to `needed`.
fn drift(delay: Seconds, needed: Seconds, delta_time: Seconds) -> Seconds {
    let excess = delay - needed;
    let change = delta_time * (gentle_rate(excess, MAX_SPEED_UP).max(0.0) - 1.0);
    let is_too_far_behind = excess > MAX_CATCH_UP;
    let arrives = excess.abs() <= change.abs().max(CLOSE_ENOUGH);
    if is_too_far_behind || arrives { needed } else { delay - change }
}
