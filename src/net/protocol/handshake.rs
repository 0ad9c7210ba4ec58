//! What is said in joining a server.
//!
//! The sender's address on a datagram can be forged. So the server answers `Hello` with a
//! challenge, and remembers nothing. Only a client that is really at that address can echo the
//! challenge in `Join`, and be welcomed. Both requests are padded so that no answer is larger, and
//! a forger cannot use the server to multiply its traffic.

use serde::{Deserialize, Serialize};

use super::micros::Micros;
use super::sending::SendRule;
use crate::world::{Body, EntityId, Heading, Position, Rules};

/// The version of the protocol. A server refuses a client with any other.
pub const VERSION: u16 = 9;

/// Eight bytes that a third party cannot guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Secret([u8; 8]);

impl From<u64> for Secret {
    fn from(bits: u64) -> Self {
        Self(bits.to_le_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub issued: Micros,
    /// The server's signature over the time of issue, the client's address and its nonce.
    pub proof: Secret,
}

/// What a client asks to be sent. It comes again with all inputs, so it can change at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subscription {
    /// Snapshots a second.
    pub sync_hz: u8,
    pub send: SendRule,
    /// Asks for its `Neighbour`s in each snapshot.
    pub neighbours: bool,
    /// Asks for the truth about one's own square and, if it is another, about this entity.
    pub truth: Option<EntityId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// Every later message carries it, in both directions.
    pub token: Secret,
    /// The client's own square.
    pub id: EntityId,
    pub start: Position,
    pub heading: Heading,
    /// Where a reset puts it.
    pub spawn: Position,
    pub server_time: Micros,
    pub rules: Rules,
}

impl Welcome {
    pub fn body(&self) -> Body {
        Body { heading: self.heading, ..Body::at(self.start) }
    }
}

/// Why a client may not join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("the server speaks protocol version {server}, and this program version {VERSION}")]
    Version { server: u16 },
    #[error("the server is full (its limit is {clients})")]
    Full { clients: u16 },
}
