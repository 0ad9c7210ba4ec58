//! What a client reports about each frame. `measure/` turns these into figures.

use crate::net::protocol::{Outcome, SendRule, Truth};
use crate::smoothing::{Correction, Seconds};
use crate::world::{Body, Input, Pose, Tick};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Joined {
        at: Seconds,
    },
    Snapshot(SnapshotInfo),
    /// A `Truth`, with its tick's time counted from the join.
    Truth(Truth, Seconds),
    /// One tick's keys were read, and moved the predicted square from `before` to `after`.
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
    /// How reconciliation moved the predicted square, if it did.
    pub correction: Option<Correction<Pose>>,
}
