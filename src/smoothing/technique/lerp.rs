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

use super::{Algorithm, FrameTime, SnapshotTiming};
use crate::smoothing::keyframes::{Keyframe, Keyframes};
use crate::smoothing::smoothable::Interpolate;
use crate::smoothing::{Drawn, KnownPoints, Seconds, Smoothable};

/// One entity's interpolation state. The article's name for each field is in brackets.
#[derive(Clone, Debug)]
pub struct LerpState<T> {
    /// Where the entity was drawn when P2 arrived (`m_From`).
    p1: Drawn<T>,
    /// The newest snapshot, as it will be drawn at t = 1 (`m_To`).
    pub p2: Drawn<T>,
    /// Where it was drawn in the last frame (`transform.position`).
    p: Drawn<T>,
    /// When P2 arrived (`m_LastSyncFrameReceivingTimestamp`).
    pub last_arrival: Option<Seconds>,
    /// The time between the last two arrivals (`m_DelayBetween2SyncFrames`).
    sync_delay: Seconds,
    /// The time since P2 arrived (`m_ElapsedTimeSinceSync`).
    elapsed: Seconds,
    /// How many snapshots `draw`, below, has taken so far.
    snapshots_taken: u32,
    /// The frame in which `draw` was last called.
    last_frame: Seconds,
}

impl<T: Smoothable> LerpState<T> {
    /// The article's `OnReceive`: starts toward a snapshot that arrived at `now`.
    ///
    /// `Remote::receive` only stores a snapshot. `draw`, below, calls this in the next frame.
    #[inline]
    pub fn on_snapshot(&mut self, snapshot: &Keyframe<T>, now: Seconds) {
        // `teleports` counts the entity's jumps, such as a reset. A jump must not become a glide.
        let has_teleported = snapshot.teleports != self.p2.teleports;
        if has_teleported {
            self.p = snapshot.drawn();
        }
        self.p1 = self.p;
        self.p2 = snapshot.drawn();

        self.sync_delay = now - self.last_arrival.unwrap_or(now);
        self.last_arrival = Some(now);
        self.elapsed = Seconds::ZERO;
    }

    /// The article's `OnUpdate`: says where to draw the entity in this frame.
    #[inline]
    pub fn on_frame(&mut self, delta_time: Seconds) -> Drawn<T> {
        self.elapsed += delta_time;
        // t stops at 1, so the entity waits at P2 when the next snapshot is late.
        let t = if self.elapsed < self.sync_delay { self.elapsed / self.sync_delay } else { 1.0 };

        let p1 = self.p1.position;
        let p2 = self.p2.position;
        let p = p1.lerp(p2, t as f32); // (1 − t) P1 + t P2, for any type: see `smoothable.rs`.

        // The same formula gives the server time that P stands for.
        let time = self.p1.time + (self.p2.time - self.p1.time) * t;
        self.p = Drawn { position: p, time, blend: Some(t as f32), ..self.p2 };
        self.p
    }
}

// That is the whole technique. The rest of this file calls it: `Remote::draw` leads to `draw`.

/// Moves to the newest sample, taking as long as that sample took to follow the last.
///
/// It assumes that the next gap between arrivals will equal the last one. After a short gap the
/// entity rushes and then waits; after a long one it crawls. That is the wobble.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LerpConfig {}

impl Algorithm for LerpConfig {
    type Clock = ();
    type State<T: Smoothable> = LerpState<T>;

    fn playback_time(&self, _clock: &mut (), _now: Seconds, newest: SnapshotTiming) -> Seconds {
        newest.server_time
    }

    fn new_state<T: Smoothable>(first: &Keyframe<T>) -> LerpState<T> {
        LerpState {
            p1: first.drawn(),
            p2: first.drawn(),
            p: first.drawn(),
            last_arrival: None,
            sync_delay: Seconds::ZERO,
            elapsed: Seconds::ZERO,
            snapshots_taken: 0,
            last_frame: Seconds::LONG_AGO,
        }
    }

    /// As in Unity, a snapshot counts as arriving at the start of the frame that first sees it.
    /// Unlike in the article, one that a newer snapshot has overtaken is ignored.
    #[inline]
    fn draw<T: Smoothable>(
        &self,
        state: &mut LerpState<T>,
        keyframes: &Keyframes<T>,
        frame: &FrameTime,
    ) -> Drawn<T> {
        let new_snapshots = keyframes.arrivals.in_order.wrapping_sub(state.snapshots_taken);
        let is_first_frame = state.last_arrival.is_none();
        // Only the newest snapshot is passed on. If the one before it also came in this frame, note
        // its arrival: the sync delay is then 0, and the entity jumps to P2, as the article's does.
        if is_first_frame || new_snapshots > 1 {
            state.last_arrival = Some(frame.now);
        }
        if new_snapshots > 0 {
            state.snapshots_taken = keyframes.arrivals.in_order;
            state.on_snapshot(keyframes.newest(), frame.now);
        }
        // A second call in one frame must not move the entity again.
        let delta_time =
            if frame.now == state.last_frame { Seconds::ZERO } else { frame.delta_time };
        state.last_frame = frame.now;
        state.on_frame(delta_time)
    }

    fn known_points<T: Smoothable>(
        state: &LerpState<T>,
        _keyframes: &Keyframes<T>,
        _playback_time: Seconds,
    ) -> KnownPoints<T> {
        KnownPoints { p1: Some(state.p1.position), p2: state.p2.position, p2_time: state.p2.time }
    }
}
