//! What is said about shots. The shooter repeats a `Shot` until it has the `Verdict`, and the
//! victim hears of a hit in its snapshots.

use serde::{Deserialize, Serialize};

use super::micros::Micros;
use crate::world::{EntityId, Position};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// Counts the client's shots, so that a repeated one is judged once.
    pub number: u32,
    pub aim: Position,
    /// The server time that the shooter was drawing. Lag compensation rewinds the targets to it.
    pub drawn_time: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The shot's number.
    pub number: u32,
    pub outcome: Outcome,
    /// What was hit, or else the nearest miss.
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, enum_map::Enum)]
pub enum Outcome {
    Hit,
    Miss,
    /// The wall is between the shooter and the aim.
    Blocked,
    /// Over the limit on the rate of shots, and not judged.
    TooSoon,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub id: EntityId,
    /// Where the rewind put it.
    pub judged: Position,
    /// Where it was by the time that the shot reached the server.
    pub present: Position,
    pub rewound_ms: u16,
}

/// A hit on the client's own square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitTaken {
    /// Counts hits, to tell a new one from a repeat.
    pub count: u8,
    pub by: EntityId,
    /// Where the square had been when it was hit.
    pub position: Position,
}
