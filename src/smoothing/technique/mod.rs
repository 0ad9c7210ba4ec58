//! The ways to draw a remote entity. Each has a file that opens with its idea, its formula and its
//! price. They build on each other in this order: `snap`, `lerp`, `buffered`, `hermite`,
//! `extrapolate`, `adaptive`.

pub(super) mod adaptive;
pub(super) mod buffered;
pub(super) mod extrapolate;
pub(super) mod hermite;
pub(super) mod lerp;
pub(super) mod snap;

use std::fmt::Debug;

use super::clock::{Clock, FrameTime, SnapshotTiming};
use super::keyframes::{Keyframe, Keyframes};
use super::{Drawn, KnownPoints, Pacing, Sample, Seconds, Smoothable};

/// A way to draw a remote entity. Each config is one, and is given to
/// [`Timeline::new`](super::Timeline::new).
pub trait Technique: Algorithm {}

impl<K: Algorithm> Technique for K {}

/// The two questions that a technique answers in every frame: which server time to show, and where
/// each entity is at that time. It is not exported, so that it is free to change.
pub trait Algorithm: Clone + Debug {
    /// What a `Timeline` keeps for the connection. It is `()` if the technique needs no clock.
    type Clock: Clock;
    /// What a `Remote` keeps for one entity whose position is a `T`.
    type State<T: Smoothable>: Clone + Debug;

    /// The server time to show in the frame at `now`.
    fn playback_time(
        &self,
        clock: &mut Self::Clock,
        now: Seconds,
        newest: SnapshotTiming,
    ) -> Seconds;

    /// How far past an entity's newest sample it guesses.
    fn max_guess(&self) -> Seconds {
        Seconds::ZERO
    }

    /// How much longer than the snapshot `interval` it can wait for a sample, without more delay.
    /// `None` if it never waits for one.
    fn spare_time(&self, _interval: Seconds) -> Option<Seconds> {
        None
    }

    /// The state of an entity that has just appeared.
    fn new_state<T: Smoothable>(first: &Keyframe<T>) -> Self::State<T>;

    /// Sees each sample that is newer than all before it. There is a `pacing` if it was sent on
    /// surprise.
    #[inline]
    fn on_sample<T: Smoothable>(
        _state: &mut Self::State<T>,
        _sample: Sample<T>,
        _pacing: Option<Pacing>,
    ) {
    }

    /// Where to draw one entity in this frame.
    fn draw<T: Smoothable>(
        &self,
        state: &mut Self::State<T>,
        keyframes: &Keyframes<T>,
        frame: &FrameTime,
    ) -> Drawn<T>;

    /// The P1 and P2 behind the last `draw`. By default there is only the newest keyframe.
    fn known_points<T: Smoothable>(
        _state: &Self::State<T>,
        keyframes: &Keyframes<T>,
        _playback_time: Seconds,
    ) -> KnownPoints<T> {
        KnownPoints::at(keyframes.newest())
    }
}
