//! `adaptive`: snapshot interpolation that chooses its own delay. If the game allows it, it also
//! guesses across short gaps.
//!
//! **Idea.** `buffered` needs a buffer that somebody has chosen for the worst link. Measure the link
//! instead. And if a short gap can be guessed across and the guess corrected unseen, the buffer need
//! only cover the usual packet.
//!
//! | Question | Answered in |
//! |---|---|
//! | How far behind the server should playback be? | `delay.rs` |
//! | Where is the entity between two snapshots? | `../curve.rs` |
//! | Where is it when the snapshots run out? | `../../guess.rs` |
//! | How is a wrong guess hidden? | `draw`, below |
//!
//! **Formula.** P = the curve or the guess at the playback time + an error that fades to zero.
//!
//! **Price.** A guess overshoots a sudden stop a little, and it is far more code than `buffered`.

mod delay;

use super::path::Path;
use super::{DEFAULT_TICK, Moment};
use crate::smoothing::builders::builders;
use crate::smoothing::delta::PerPart;
use crate::smoothing::error_offset::ErrorOffset;
use crate::smoothing::playhead::MAX_CATCH_UP;
use crate::smoothing::smoothable::Interpolate;
use crate::smoothing::{Drawn, Sample, Seconds, Smoothable};

/// An error is gone altogether after this many times `AdaptiveConfig::fade`.
const FADES_UNTIL_GONE: f64 = 10.0;

/// Plays as soon as the link allows, with nothing to set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AdaptiveConfig {
    /// The share of snapshots, from 0 to 1, that playback waits for if it may guess across the rest.
    /// The default is 0.95. With no guess it waits for all. On a bad link the wait is capped.
    pub coverage: f64,
    /// How far past the newest sample it guesses before it halts. On surprise, four intervals are
    /// added to this, unless the link is bad. At zero it never guesses.
    ///
    /// The default, [`Seconds::AUTO`], is zero. It is 0.132 s for a game that gives its level or
    /// sends on surprise.
    pub longest_guess: Seconds,
    /// An error shrinks by a factor of e in this time. The default, 0.1 s, is about the shortest
    /// that the eye reads as movement and not as a jump. On surprise it is halved.
    pub fade: Seconds,
    /// As in [`HermiteConfig`](super::HermiteConfig).
    pub tick: Seconds,
}

builders!(AdaptiveConfig {
    with_coverage(coverage: f64),
    with_longest_guess(longest_guess: Seconds),
    with_fade(fade: Seconds),
    with_tick(tick: Seconds),
});

impl Default for AdaptiveConfig {
    fn default() -> Self {
        Self {
            coverage: 0.95,
            longest_guess: Seconds::AUTO,
            fade: Seconds(0.1),
            tick: DEFAULT_TICK,
        }
    }
}

/// One entity's interpolation state.
#[derive(Clone, Debug)]
pub struct Adaptive<T: Smoothable> {
    path: Path<T>,
    /// Where the entity belonged in the last frame, and at what playback time.
    last: Option<Sample<T>>,
    /// `None` while the entity is drawn just where it belongs.
    errors: Option<PerPart<T::Delta, ErrorOffset>>,
}

impl<T: Smoothable> Adaptive<T> {
    pub fn new() -> Self {
        Self { path: Path::new(true), last: None, errors: None }
    }

    /// `confine` keeps a position out of the level.
    #[inline(always)]
    pub fn draw(
        &mut self,
        moment: &Moment<T>,
        mut confine: impl FnMut(Drawn<T>) -> Drawn<T>,
    ) -> Drawn<T> {
        let Moment { keyframes, guesser, frame, time, .. } = *moment;

        // 1. New samples may show that the last frame was wrong. Measure by how much.
        let is_outdated = self.path.forget_if_outdated(keyframes);
        let new_error = match &self.last {
            Some(last) if is_outdated => {
                confine(self.path.at(last.time, moment)).position.change_to(last.position)
            }
            _ => T::Delta::default(),
        };

        // 2. Find where the entity belongs now: on a curve, or on a guess if no sample lies ahead.
        let target = confine(self.path.at(time, moment));

        // 3. After a jump, of the entity or of the clock, there is no movement to keep smooth.
        let is_smooth = self.last.as_ref().is_some_and(|last| {
            time - last.time < MAX_CATCH_UP && target.teleports == last.teleports
        });
        self.last = Some(Sample::new(time, target.position).with_teleports(target.teleports));
        if !is_smooth {
            self.errors = None;
            return target;
        }
        if self.errors.is_none() && new_error == T::Delta::default() {
            return target;
        }

        // 4. Keep the error and let it fade, so that the entity drifts onto the new path.
        let fade = frame.playback.fade;
        let errors = self.errors.get_or_insert_default();
        let correction = guesser.correction_velocity();
        let offset = errors.map([new_error, correction], |error, [new_error, correction]| {
            error.add(new_error, fade * FADES_UNTIL_GONE);
            let exponential_speed = error.offset.length() / fade.as_f32();
            error.fade(exponential_speed.min(correction.length()), moment.delta_time);
            error.offset
        });
        if offset == T::Delta::default() {
            self.errors = None;
        }
        confine(Drawn { position: target.position.moved_by(offset), ..target })
    }
}
