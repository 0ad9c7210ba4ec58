//! What a client reports about each frame. `measure/` turns these into figures.

use super::Mode;
use crate::net::protocol::{Outcome, SendRule, Truth};
use crate::smoothing::{Correction, Seconds};
use crate::world::{Body, EntityId, Input, Pose, Tick};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Joined {
        at: Seconds,
    },
    Snapshot(SnapshotInfo),
    /// A `Truth`, with its tick's time counted from the join.
    Truth(Truth, Seconds),
    /// One tick's keys were read. They move the predicted square from `before` to `after`, once any
    /// input delay has passed.
    InputRead {
        tick: Tick,
        number: u64,
        input: Input,
        before: Body,
        after: Body,
    },
    /// The input that set the square moving: when it reached the server and when the server applied
    /// it, both on the server's clock.
    MovementStarted {
        number: u64,
        arrived: Seconds,
        applied: Seconds,
    },
    /// A snapshot showed that a mode had predicted an entity wrongly.
    Corrected {
        mode: Mode,
        id: EntityId,
        correction: Correction<Pose>,
        /// The numbers of the first input that the prediction rested on, and of the one after its last.
        inputs: [u64; 2],
    },
    ShotJudged(Outcome),
    /// A datagram of inputs was sent.
    Sent {
        bytes: usize,
    },
}

/// The facts about one datagram of a snapshot.
#[derive(Clone, Copy, Debug, Default)]
pub struct SnapshotInfo {
    pub sequence: u64,
    /// The rate at which the server is sending them.
    pub sync_hz: u8,
    pub send: SendRule,
    pub server_time: Seconds,
    /// On the client's clock.
    pub arrival: Seconds,
    pub round_trip: Option<Seconds>,
    /// How many of this client's inputs the server had applied.
    pub inputs_applied: u64,
    pub bytes: usize,
    /// What it said of the watched entity.
    pub watched: Option<Body>,
}
