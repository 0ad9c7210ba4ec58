//! `lerp`: the linear interpolation of y_li's article, with its faults kept.
//!
//! **Idea.** When a snapshot arrives, move from where the entity is drawn (P1) to where the
//! snapshot says it is (P2). Take as long over it as that snapshot took to follow the one before:
//! the *sync delay*.
//!
//! **Formula.** P = (1 − t) P1 + t P2, where t = time since P2 arrived / sync delay. The
//! article's prose counts that time from the snapshot before P2; this follows its code.
//!
//! **Price.** The entity is drawn one snapshot late. The method also assumes that the next sync
//! delay will equal the last. With jitter it does not, so the entity rushes and then waits, or
//! crawls. That uneven speed is the *wobble*, which `buffered` cures.
//!
//! The article times a snapshot by the frame that first sees it, which rounds each sync delay to
//! whole frames. Here it counts from the arrival itself, so the wobble is the link's alone.

use std::ops::{Add, Mul};

use crate::smoothing::{Drawn, Seconds, Smoothable};

/// Moves to the newest sample, taking as long as that sample took to follow the last.
/// Any jitter makes it wobble.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LerpConfig {}

/// The article's formula, for a number or a vector.
pub fn lerp<P>(p1: P, p2: P, t: f32) -> P
where
    P: Add<Output = P> + PartialEq,
    f32: Mul<P, Output = P>,
{
    // Rounding would make an entity at rest tremble.
    if p1 == p2 {
        return p1;
    }
    (1.0 - t) * p1 + t * p2
}

/// One entity's interpolation state. The article's name for each field is in brackets.
#[derive(Clone, Debug)]
pub struct Lerp<T> {
    /// Where the entity was drawn when P2 arrived (`m_From`).
    pub(super) p1: Drawn<T>,
    /// The newest snapshot (`m_To`).
    pub(super) p2: Drawn<T>,
    /// When P2 arrived (`m_LastSyncFrameReceivingTimestamp`).
    last_arrival: Seconds,
    /// The time between the last two arrivals (`m_DelayBetween2SyncFrames`).
    sync_delay: Seconds,
}

impl<T: Smoothable> Lerp<T> {
    pub fn new(first: Drawn<T>, arrival: Seconds) -> Self {
        Self { p1: first, p2: first, last_arrival: arrival, sync_delay: Seconds::ZERO }
    }

    /// The article's `OnReceive`. Unlike there, a snapshot that a newer one has overtaken never
    /// comes here.
    pub fn on_snapshot(&mut self, snapshot: Drawn<T>, arrival: Seconds) {
        self.p1 = self.position_at(arrival);
        self.head_for(snapshot);
        self.sync_delay = arrival - self.last_arrival;
        self.last_arrival = arrival;
    }

    /// Sets P2. If a snapshot has several samples of the entity, each comes here in turn.
    pub fn head_for(&mut self, sample: Drawn<T>) {
        // `teleports` counts the entity's jumps, such as a reset. A jump must not become a glide.
        if sample.teleports != self.p2.teleports {
            self.p1 = sample;
        }
        self.p2 = sample;
    }

    /// The article's `OnUpdate`: says where to draw the entity at `now`.
    pub fn position_at(&self, now: Seconds) -> Drawn<T> {
        let elapsed = (now - self.last_arrival).max(Seconds::ZERO);
        // t stops at 1, so the entity waits at P2 when the next snapshot is late.
        let t = if elapsed < self.sync_delay { elapsed / self.sync_delay } else { 1.0 };

        // For a vector this is `lerp`, above. An angle turns the short way round.
        let position = T::between(self.p1.position, self.p2.position, t as f32);
        // The same formula gives the server time that P stands for.
        let time = self.p1.time + (self.p2.time - self.p1.time) * t;
        Drawn { position, time, blend: Some(t as f32), ..self.p2 }
    }
}
