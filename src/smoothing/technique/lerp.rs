//! `lerp`: the method of y_li's article, with its faults kept.

use super::{Arrival, Drawn, Frame, Keyframe, Method, Seconds, Smoothable, Track};
use crate::smoothing::delta::Parts;

/// Glides to the newest sample, taking as long as that sample took to follow the last.
///
/// It assumes that the next gap between arrivals will equal the last one. After a short gap the
/// entity rushes and then waits; after a long one it crawls. That is the wobble.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LerpConfig {}

/// The article's P = (1 − t) P1 + t P2.
#[derive(Clone, Debug)]
pub struct Glide<T: Smoothable> {
    /// P1: where the entity was drawn when P2 came.
    from: (Seconds, T),
    /// P2: the newest sample.
    pub to: Keyframe<T>,
    /// P.
    drawn: (Seconds, T),
    pub last_arrival: Option<Seconds>,
    interval: Seconds,
    elapsed: Seconds,
    samples_seen: u32,
}

impl Method for LerpConfig {
    type Clock = ();
    type Memory<T: Smoothable> = Glide<T>;

    fn play(&self, (): &mut (), _: Seconds, newest: Arrival) -> Seconds {
        newest.server_time
    }

    fn remember<T: Smoothable>(first: &Keyframe<T>) -> Glide<T> {
        Glide {
            from: (first.time, first.position),
            to: *first,
            drawn: (first.time, first.position),
            last_arrival: None,
            interval: Seconds::ZERO,
            elapsed: Seconds::ZERO,
            samples_seen: 0,
        }
    }

    #[inline]
    fn draw<T: Smoothable>(
        &self,
        glide: &mut Glide<T>,
        track: &Track<T>,
        frame: &Frame,
    ) -> Drawn<T> {
        let arrived = track.in_order.wrapping_sub(glide.samples_seen);
        // Two samples in one frame came no time apart.
        if arrived > 1 || glide.last_arrival.is_none() {
            glide.last_arrival = Some(frame.now);
        }
        if arrived > 0 {
            glide.samples_seen = track.in_order;
            glide.head_for(track.newest(), frame.now);
        }
        glide.advance(frame.elapsed)
    }
}

impl<T: Smoothable> Glide<T> {
    #[inline]
    pub fn head_for(&mut self, to: &Keyframe<T>, now: Seconds) {
        self.from =
            if to.teleports == self.to.teleports { self.drawn } else { (to.time, to.position) };
        (self.to, self.drawn) = (*to, self.from);
        self.interval = now - self.last_arrival.replace(now).unwrap_or(now);
        self.elapsed = Seconds::ZERO;
    }

    #[inline]
    pub fn advance(&mut self, frame: Seconds) -> Drawn<T> {
        self.elapsed += frame;
        let t = if self.elapsed < self.interval { self.elapsed / self.interval } else { 1.0 };
        let ((from_time, from), to) = (self.from, self.to.position);
        // Measured back from the end, so that t = 1 lands on it exactly.
        let position = to.moved_by(to.delta_to(from).scaled(1.0 - t as f32));
        let time = from_time + (self.to.time - from_time) * t;
        self.drawn = (time, position);
        Drawn { position, time, blend: Some(t as f32), ..self.to.held() }
    }
}
