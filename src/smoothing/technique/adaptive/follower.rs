//! How `adaptive` draws an entity that is sent on surprise (`surprise/mod.rs`).
//!
//! **Idea.** Updates carry every tick, so there is no curve to work out: straight lines are the true
//! path. Past the newest sample, draw the guess that the server also makes. Unless an update
//! was lost, the server would have sent one if that guess were far off.
//!
//! **Formula.** P = the path or the guess at the playback time + an error that fades to zero.

use super::{AdaptiveConfig, FADES_UNTIL_GONE, is_clock_jump};
use crate::smoothing::clock::FrameTime;
use crate::smoothing::delta::PerPart;
use crate::smoothing::error_offset::ErrorOffset;
use crate::smoothing::keyframes::Keyframes;
use crate::smoothing::smoothable::Interpolate;
use crate::smoothing::surprise::Guesser;
use crate::smoothing::{Drawn, KnownPoints, Pacing, Sample, Seconds, Smoothable};

#[derive(Clone, Debug)]
pub struct PathFollower<T: Smoothable> {
    guesser: Guesser<T>,
    /// From the update that brought the newest sample.
    pacing: Pacing,
    errors: PerPart<T::Delta, ErrorOffset>,
    last_frame: Option<LastFrame<T>>,
}

#[derive(Clone, Copy, Debug)]
struct LastFrame<T> {
    time: FrameTime,
    /// Where the entity belonged, without the error.
    target: Drawn<T>,
}

impl<T: Smoothable> PathFollower<T> {
    pub fn new(first: Sample<T>, pacing: Pacing) -> Self {
        Self { guesser: Guesser::new(first), pacing, errors: PerPart::default(), last_frame: None }
    }

    /// Takes a sample that is newer than the others.
    pub fn learn(&mut self, sample: Sample<T>, pacing: Pacing) {
        self.guesser.learn(sample);
        self.pacing = pacing;
    }

    pub fn draw(
        &mut self,
        keyframes: &Keyframes<T>,
        frame: &FrameTime,
        config: &AdaptiveConfig,
    ) -> Drawn<T> {
        let target = self.target_at(frame.playback_time, keyframes, frame.may_guess, config);

        // After a jump, of the entity or of the clock, there is no movement to keep smooth.
        let last_frame = self.last_frame.replace(LastFrame { time: *frame, target });
        let Some(last) = last_frame.filter(|last| !last.jumps_to(frame, &target)) else {
            self.errors = PerPart::default();
            return target;
        };

        // An update may show that the last frame was wrong. Keep that error, and let it fade.
        let corrected = self.target_at(last.time.playback_time, keyframes, frame.may_guess, config);
        let mut new_error = corrected.position.delta_to(last.target.position);
        if corrected.position.is_unmoved_by(new_error) {
            new_error = T::Delta::default();
        }
        let elapsed = frame.now - last.time.now;
        let no_speed_limit = f32::INFINITY;
        let offset = self.errors.map([new_error], |part, [new_error]| {
            part.add(new_error, config.fade * FADES_UNTIL_GONE);
            part.fade_exponentially(elapsed, config.fade, no_speed_limit);
            part.offset()
        });
        Drawn { position: target.position.moved_by(offset), ..target }
    }

    /// The path at `time`, or the guess if the path ends before that.
    fn target_at(
        &self,
        time: Seconds,
        keyframes: &Keyframes<T>,
        may_guess: bool,
        config: &AdaptiveConfig,
    ) -> Drawn<T> {
        let newest = keyframes.newest();
        // `Remote::unchanged` and a despawn add keyframes that the guesser never sees.
        let has_stopped = newest.time > self.guesser.newest().time;
        if time <= newest.time || has_stopped || !may_guess {
            return keyframes.lerp_at(time);
        }
        let max_ahead = self.pacing.bridged_time() + config.longest_guess.max(Seconds::ZERO);
        let ahead = (time - newest.time).min(max_ahead);
        let offset = self.guesser.offset_at(ahead, self.pacing.trusted_time());
        Drawn {
            position: newest.position.moved_by(offset),
            time: newest.time + ahead,
            guessing: true,
            ..newest.drawn()
        }
    }

    pub fn known_points(keyframes: &Keyframes<T>, playback_time: Seconds) -> KnownPoints<T> {
        match keyframes.around(playback_time) {
            (p1, Some(p2)) if p1.teleports == p2.teleports => KnownPoints::between(p1, p2),
            (nearest, _) => KnownPoints::at(nearest),
        }
    }
}

impl<T> LastFrame<T> {
    fn jumps_to(&self, frame: &FrameTime, target: &Drawn<T>) -> bool {
        let played = frame.playback_time - self.time.playback_time;
        is_clock_jump(played) || target.teleports != self.target.teleports
    }
}
