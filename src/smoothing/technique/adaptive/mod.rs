//! `adaptive`: snapshot interpolation that chooses its own delay, and guesses across short gaps.
//!
//! **Idea.** `buffered` needs a buffer long enough for the worst packet. If a short gap can be
//! guessed across and the guess corrected unseen, the buffer need only cover the usual ones.
//!
//! | Question | Answered in |
//! |---|---|
//! | How far behind the server should playback be? | `delay.rs` |
//! | Where is the entity between two snapshots? | `curve.rs` |
//! | Where is it when the snapshots run out? | `guess.rs` |
//! | How is a wrong guess hidden? | `draw`, below |
//! | What if the server sends on surprise? | `follower.rs` |
//!
//! **Formula.** P = the curve or the guess at the playback time + an error that fades to zero.
//!
//! **Price.** A guess overshoots a sudden stop a little, and it is far more code than `buffered`.

mod curve;
mod delay;
mod follower;
mod guess;
mod path;

use super::{Algorithm, FrameTime, SnapshotTiming};
use crate::smoothing::clock::MAX_CATCH_UP;
use crate::smoothing::keyframes::{ArrivalCounts, Keyframe, Keyframes};
use crate::smoothing::{Drawn, HermiteConfig, KnownPoints, Pacing, Sample, Seconds, Smoothable};
use delay::AdaptiveDelayClock;
use follower::PathFollower;
use path::PlannedPath;

/// An error is gone altogether after this many times `AdaptiveConfig::fade`.
const FADES_UNTIL_GONE: f64 = 10.0;

/// Plays as soon as the link allows, with nothing to tune.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AdaptiveConfig {
    /// The share of snapshots, from 0 to 1, that playback waits for. The default is 0.95: waiting
    /// for the rest would cost more delay than guessing across them costs error. On a bad link the
    /// wait is capped, at about half an interval longer than for a typical snapshot.
    pub coverage: f64,
    /// How far past the newest sample it guesses before it halts. The default, 0.132 s, bridges
    /// two lost snapshots at 20 Hz, and passes a stop by less than a runner's stride. On surprise,
    /// it first guesses across the time of two updates, and this is added to that.
    pub longest_guess: Seconds,
    /// An error shrinks by a factor of e in this time. The default, 0.1 s, is about the shortest
    /// that the eye reads as movement and not as a jump.
    pub fade: Seconds,
    /// As in [`HermiteConfig`], and 1/60 s by default.
    pub tick: Seconds,
}

impl AdaptiveConfig {
    /// Sets [`coverage`](Self::coverage).
    #[must_use]
    pub const fn with_coverage(self, coverage: f64) -> Self {
        Self { coverage, ..self }
    }

    /// Sets [`longest_guess`](Self::longest_guess).
    #[must_use]
    pub const fn with_longest_guess(self, longest_guess: Seconds) -> Self {
        Self { longest_guess, ..self }
    }

    /// Sets [`fade`](Self::fade).
    #[must_use]
    pub const fn with_fade(self, fade: Seconds) -> Self {
        Self { fade, ..self }
    }

    /// Sets [`tick`](Self::tick).
    #[must_use]
    pub const fn with_tick(self, tick: Seconds) -> Self {
        Self { tick, ..self }
    }
}

impl Default for AdaptiveConfig {
    fn default() -> Self {
        Self {
            coverage: 0.95,
            longest_guess: Seconds(0.132),
            fade: Seconds(0.1),
            tick: HermiteConfig::default().tick,
        }
    }
}

/// One entity's interpolation state.
#[derive(Clone, Debug)]
pub struct AdaptiveState<T: Smoothable> {
    /// The curve or the guess that the entity is on.
    path: PlannedPath<T>,
    last_playback_time: Seconds,
    /// The snapshots that had arrived by the last frame.
    arrivals_seen: ArrivalCounts,
    /// Whether the last frame allowed a guess.
    could_guess: bool,
    /// It draws in place of all the above while the entity is sent on surprise.
    follower: Option<Box<PathFollower<T>>>,
}

impl<T: Smoothable> AdaptiveState<T> {
    /// Whether something that has happened since the last frame may change the path.
    #[inline]
    fn is_path_outdated(&self, arrivals: ArrivalCounts, may_guess: bool) -> bool {
        let has_newer = arrivals.in_order != self.arrivals_seen.in_order;
        let has_reordered = arrivals.reordered != self.arrivals_seen.reordered;
        let ends_guess = has_newer || may_guess != self.could_guess;
        // A reordered snapshot may fall in the middle of a curve.
        (ends_guess && self.path.is_guess()) || has_reordered
    }
}

/// Whether the playback time has moved between two frames as no running clock does.
#[inline]
fn is_clock_jump(played: Seconds) -> bool {
    !(Seconds::ZERO..MAX_CATCH_UP).contains(&played)
}

impl Algorithm for AdaptiveConfig {
    type Clock = AdaptiveDelayClock;
    type State<T: Smoothable> = AdaptiveState<T>;

    fn playback_time(
        &self,
        clock: &mut AdaptiveDelayClock,
        now: Seconds,
        newest: SnapshotTiming,
    ) -> Seconds {
        clock.advance(now, newest, self)
    }

    fn max_guess(&self) -> Seconds {
        self.longest_guess
    }

    fn spare_time(&self, _interval: Seconds) -> Option<Seconds> {
        Some(Seconds::ZERO)
    }

    fn new_state<T: Smoothable>(first: &Keyframe<T>) -> AdaptiveState<T> {
        AdaptiveState {
            path: PlannedPath::new(first),
            last_playback_time: Seconds::LONG_AGO,
            arrivals_seen: ArrivalCounts::default(),
            could_guess: true,
            follower: None,
        }
    }

    #[inline]
    fn on_sample<T: Smoothable>(
        state: &mut AdaptiveState<T>,
        sample: Sample<T>,
        pacing: Option<Pacing>,
    ) {
        match (pacing, &mut state.follower) {
            (None, None) => {}
            (Some(pacing), Some(follower)) => follower.learn(sample, pacing),
            (Some(pacing), None) => {
                state.follower = Some(Box::new(PathFollower::new(sample, pacing)));
            }
            // The server has gone back to steady snapshots.
            (None, Some(_)) => *state = Self::new_state(&sample.into()),
        }
    }

    #[inline]
    fn draw<T: Smoothable>(
        &self,
        state: &mut AdaptiveState<T>,
        keyframes: &Keyframes<T>,
        frame: &FrameTime,
    ) -> Drawn<T> {
        if let Some(follower) = &mut state.follower {
            return follower.draw(keyframes, frame, self);
        }
        let time = frame.playback_time;
        let last_time = state.last_playback_time;
        let is_outdated = state.is_path_outdated(keyframes.arrivals, frame.may_guess);
        let was_at_rest = !state.could_guess;
        state.could_guess = frame.may_guess;
        state.last_playback_time = time;
        state.arrivals_seen = keyframes.arrivals;

        let elapsed = time - last_time;
        let has_clock_jumped = is_clock_jump(elapsed);
        let path = &mut state.path;
        let teleports_before = path.teleports();

        // 1. New snapshots may show that the last frame was wrong. Measure by how much.
        let mut new_error = T::Delta::default();
        if is_outdated && !has_clock_jumped {
            let old_position = path.position_at(last_time, self);
            path.plan(keyframes, last_time, frame.may_guess, self);
            let new_position = path.position_at(last_time, self);
            new_error = new_position.delta_to(old_position);
        }

        // 2. At the end of one curve, start the next, or a guess if no snapshot lies ahead.
        if has_clock_jumped || path.has_ended(time) {
            path.plan(keyframes, time, frame.may_guess, self);
        }

        // 3. Keep the error and let it fade, so that the entity drifts onto the new path. After a
        //    jump there is no movement to keep smooth.
        if has_clock_jumped || path.teleports() != teleports_before {
            path.clear_error();
        } else {
            // During a rest the playback time may stand still, or skip.
            let fade_time = if was_at_rest { frame.delta_time } else { elapsed };
            path.fade_and_add_error(fade_time, new_error, self);
        }

        // 4. Draw the path plus what is left of the error.
        path.draw(time, frame.may_guess, self)
    }

    fn known_points<T: Smoothable>(
        state: &AdaptiveState<T>,
        keyframes: &Keyframes<T>,
        playback_time: Seconds,
    ) -> KnownPoints<T> {
        match state.follower {
            Some(_) => PathFollower::known_points(keyframes, playback_time),
            None => state.path.known_points(keyframes),
        }
    }
}
