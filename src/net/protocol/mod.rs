//! The messages between a client and the server, and their limits.
//!
//! ```text
//! Hello     →                 padded, so that no answer to it is larger
//!           ← Challenge       the server remembers nothing yet
//! Join      →                 echoes the challenge, which proves the address; also padded
//!           ← Welcome         or Refused
//! Inputs    →                 every input not yet acknowledged
//!           ← Snapshot, Truth
//!           ← Verdict         for each shot in the inputs, every time that it is repeated
//! Leave     →
//! ```
//!
//! Any message may be lost, repeated or reordered. Each datagram stands alone.

mod codec;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::world::{Body, EntityId, Input, Position, Rules, TICK_HZ, Tick};

pub use codec::{EncodedEntities, is_truth};

pub const VERSION: u16 = 2;
/// With laminar's header. It fits the smallest MTU met in practice.
pub const MAX_DATAGRAM_BYTES: usize = 1200;
/// What laminar puts before a plain unreliable packet.
pub const LAMINAR_HEADER: [u8; 5] = [0x54, 0x09, 0, 0, 0];
/// Ten seconds' worth, which outlasts the time-out.
pub const MAX_PENDING_INPUTS: usize = 600;
pub const MAX_INPUT_RUNS: usize = 128;
pub const MAX_PENDING_SHOTS: usize = 16;
/// Either side gives up after this much silence.
pub const TIMEOUT: Duration = Duration::from_secs(8);
pub const SYNC_HZ: RangeInclusive<u8> = 1..=TICK_HZ as u8;

/// The longest time between two snapshots. They leave on ticks, so most rates are a little uneven.
pub fn sync_interval(sync_hz: u8) -> Duration {
    Tick(TICK_HZ.div_ceil(sync_hz.into())).time()
}

pub fn datagram_bytes(payload: &[u8]) -> usize {
    payload.len() + LAMINAR_HEADER.len()
}

/// A datagram from the server, and when it came on the client's clock.
pub struct Datagram {
    pub arrival: Duration,
    pub payload: Vec<u8>,
}

/// Eight bytes that a third party cannot guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Secret([u8; 8]);

impl From<u64> for Secret {
    fn from(bits: u64) -> Self {
        Self(bits.to_le_bytes())
    }
}

/// An instant on the sender's clock.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Micros(pub u64);

impl From<Duration> for Micros {
    fn from(time: Duration) -> Self {
        Self(time.as_micros() as u64)
    }
}

impl From<Micros> for Duration {
    fn from(time: Micros) -> Self {
        Self::from_micros(time.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub issued: Micros,
    pub proof: Secret,
}

/// What a client asks to be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subscription {
    pub sync_hz: u8,
    /// Asks for the truth about one's own square and, if it is another, about this entity.
    pub truth: Option<EntityId>,
}

/// `nonce` names one attempt to join, and `token` the stay that it led to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// Keeps its place and form in every version, so that any server can refuse it politely.
    Hello {
        version: u16,
        nonce: Secret,
        padding: [u8; 24],
    },
    Join {
        nonce: Secret,
        challenge: Challenge,
        subscription: Subscription,
        padding: [u8; 8],
    },
    Inputs {
        token: Secret,
        inputs: Inputs,
    },
    KeepAlive {
        token: Secret,
    },
    Leave {
        token: Secret,
    },
}

impl ClientMessage {
    pub fn hello(nonce: Secret) -> Self {
        Self::Hello { version: VERSION, nonce, padding: [0; 24] }
    }

    pub fn join(nonce: Secret, challenge: Challenge, subscription: Subscription) -> Self {
        Self::Join { nonce, challenge, subscription, padding: [0; 8] }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub subscription: Subscription,
    pub sent: Micros,
    /// Inputs are numbered by the client's own ticks.
    pub first: Tick,
    /// Each input, with the number of ticks that it lasts.
    pub runs: Vec<(Input, u16)>,
    /// Those with no verdict yet, in order.
    pub shots: Vec<Shot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub number: u32,
    pub aim: Position,
    /// The server time that the shooter was drawing.
    pub drawn_time: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Hit,
    Miss,
    /// Over the limit on the rate of shots, and not judged.
    TooSoon,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub number: u32,
    pub outcome: Outcome,
    /// What was hit, or else the nearest miss.
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub id: EntityId,
    /// Where the rewind put it, and where it was by the time that the shot came.
    pub judged: Position,
    pub present: Position,
    pub rewound_ms: u16,
}

/// A hit on the client's own square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitTaken {
    /// Tells one from the next.
    pub count: u8,
    pub by: EntityId,
    pub position: Position,
}

/// What became of the input that last set the client's square moving.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MovementStart {
    pub number: Tick,
    pub arrived: Micros,
    pub applied: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Truth {
    pub tick: Tick,
    pub body: Body,
    pub watched: Option<(EntityId, Body)>,
    pub start: Option<MovementStart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// Keeps its place and form in every version, like `Hello`.
    Refused {
        nonce: Secret,
        reason: Refusal,
    },
    Challenge {
        nonce: Secret,
        challenge: Challenge,
    },
    Welcome {
        nonce: Secret,
        welcome: Welcome,
    },
    Snapshot {
        token: Secret,
        part: SnapshotPart,
    },
    /// The client's own square and the one that it watches, every tick, for red and the figures.
    Truth {
        token: Secret,
        truth: Truth,
    },
    /// The server is closing, or does not know this token.
    Ended {
        token: Secret,
    },
    Verdict {
        token: Secret,
        verdict: Verdict,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("the server speaks protocol version {server}, and this program version {VERSION}")]
    Version { server: u16 },
    #[error("the server is full (its limit is {clients})")]
    Full { clients: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub token: Secret,
    pub id: EntityId,
    pub spawn: Position,
    pub server_time: Micros,
    pub rules: Rules,
}

/// One datagram of a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SnapshotPart {
    pub tick: Tick,
    /// Counts this client's snapshots from 0, so that a gap shows a loss.
    pub sequence: u64,
    pub sync_hz: u8,
    /// The first of this client's inputs that the snapshot does not yet include.
    pub next_input: Tick,
    /// The last `Inputs::sent`, plus the time that it spent at the server.
    pub echo: Option<Micros>,
    /// What only its own client needs of a body, to replay inputs from it.
    pub own_speed: i16,
    pub rules: Rules,
    /// Repeated for a while, against loss.
    pub hit_taken: Option<HitTaken>,
    /// An entity in this range that is not listed has left.
    pub covers: RangeInclusive<EntityId>,
    /// Sorted by id. On the wire they follow the rest: see `EncodedEntities`.
    #[serde(skip)]
    pub entities: Vec<(EntityId, Body)>,
}

impl SnapshotPart {
    pub fn lists(&self, id: EntityId) -> bool {
        self.body_of(id).is_some()
    }

    /// The client's own body, whole.
    pub fn own_body(&self, id: EntityId) -> Option<Body> {
        Some(Body { speed: self.own_speed, ..self.body_of(id)? })
    }

    pub fn body_of(&self, id: EntityId) -> Option<Body> {
        Some(self.entities[self.entities.binary_search_by_key(&id, |entry| entry.0).ok()?].1)
    }
}
