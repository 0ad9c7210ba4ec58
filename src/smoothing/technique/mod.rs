//! The ways to draw a remote entity: one file and one config each.

pub(super) mod adaptive;
pub(super) mod buffered;
pub(super) mod extrapolate;
pub(super) mod hermite;
pub(super) mod lerp;
pub(super) mod snap;

use std::fmt::Debug;

use super::clock::{Arrival, Clock};
use super::sample::Keyframe;
use super::track::Track;
use super::{Drawn, Seconds, Smoothable};

/// A way to draw a remote entity. Each config is one, and is given to
/// [`Timeline::new`](super::Timeline::new).
pub trait Technique: Method {}

impl<K: Method> Technique for K {}

/// What a technique has to say. Private to the crate, so that it is free to change.
pub trait Method: Clone + Debug {
    /// What it keeps for each connection.
    type Clock: Clock;
    /// What it keeps for each entity.
    type Memory<T: Smoothable>: Clone + Debug;

    /// The server time to draw in the frame at `now`.
    fn play(&self, clock: &mut Self::Clock, now: Seconds, newest: Arrival) -> Seconds;

    fn remember<T: Smoothable>(first: &Keyframe<T>) -> Self::Memory<T>;

    fn draw<T: Smoothable>(
        &self,
        memory: &mut Self::Memory<T>,
        track: &Track<T>,
        frame: &Frame,
    ) -> Drawn<T>;
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// On the client's clock.
    pub now: Seconds,
    /// Since the frame before.
    pub elapsed: Seconds,
    /// The server time to draw.
    pub time: Seconds,
}
