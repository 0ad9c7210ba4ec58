//! The messages between a client and the server.
//!
//! Two of them are the article's, and they are the whole of server-authoritative movement:
//!
//! ```text
//! client              server
//! Inputs    →                     the keys that were held, and never a position
//!           ←  Snapshot           where every square is, `sync_hz` times a second
//! ```
//!
//! The others join and leave (`handshake.rs`), judge shots (`shots.rs`) and draw red (`truth.rs`):
//!
//! ```text
//! Hello     →
//!           ←  Challenge
//! Join      →
//!           ←  Welcome            or Refused
//!           ←  Truth              every tick
//!           ←  Verdict            for each shot in the inputs, every time that it is repeated
//! KeepAlive →                     while there are no inputs to send
//! Report    →                     the client's ping and loss, for the server's window
//! Screen    →                     what a window drew, for other windows to show beside their own
//!           ←  Screen, World      another window's, and every square at each tick, to stand between
//! Leave     →
//!           ←  Ended              when the server closes, or does not know the client
//! ```
//!
//! Any message may be lost, repeated or reordered, so each datagram stands alone.
//!
//! `codec.rs` turns messages into bytes, and `limits.rs` and `validate.rs` say what is accepted.
//! The order of variants and of fields is the format on the wire: to change it is to change
//! `VERSION`.

mod codec;
mod datagram;
mod handshake;
mod limits;
mod link_report;
mod micros;
mod neighbour;
mod path;
mod sending;
mod shots;
#[cfg(test)]
mod tests;
mod truth;
mod validate;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::smoothing::Pacing;
use crate::world::{Body, EntityId, Input, Rules, Tick};

pub use codec::{EncodedEntities, decode_screen, encode_screen, is_snapshot, skips_link};
pub use datagram::{Datagram, LAMINAR_HEADER, MAX_DATAGRAM_BYTES, datagram_bytes};
pub use handshake::{Challenge, Refusal, Secret, Subscription, VERSION, Welcome};
pub use limits::{
    MAX_CAUGHT_UP_INPUTS, MAX_GROUP, MAX_INPUT_RUNS, MAX_PENDING_INPUTS, MAX_PENDING_SHOTS,
    MAX_SHOWN_ENTITIES, SYNC_HZ_RANGE, TIMEOUT, sync_interval,
};
pub use link_report::LinkReport;
pub use micros::Micros;
pub use neighbour::{MAX_KEY_CHANGES, MAX_NEIGHBOURS, MAX_NEIGHBOURS_BYTES, Neighbour};
pub use sending::{SHARED_RATES_HZ, SendRule, SurpriseHeader};
pub use shots::{HitTaken, Outcome, Shot, Target, Verdict};
pub use truth::{MovementStart, Truth};

/// What the article's client writes in `OnSend`. It holds every input that the server has not yet
/// acknowledged, so a lost datagram costs nothing: the next one repeats it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub subscription: Subscription,
    /// When this was sent. The server echoes it, which gives the round trip.
    pub sent: Micros,
    /// The number of the first input in `runs`. A client makes one a tick, and counts from 0.
    pub first_number: u64,
    /// Each input, with the number of ticks that it lasts.
    pub runs: Vec<(Input, u16)>,
    /// The shots that have no verdict yet, in order.
    pub shots: Vec<Shot>,
}

/// What the article's client reads in `OnReceive`: the world at one tick.
///
/// A snapshot is usually one part. In a crowd it is several, each for a range of ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SnapshotPart {
    pub tick: Tick,
    /// Counts this client's snapshots from 0, so that a gap shows a loss.
    pub sequence: u64,
    /// The rate at which the server is sending them.
    pub sync_hz: u8,
    /// `None` unless it was sent on surprise.
    pub surprise: Option<SurpriseHeader>,
    /// The acknowledgement: how many of this client's inputs the snapshot includes.
    pub inputs_applied: u64,
    /// The last `Inputs::sent`, plus the time that it spent at the server.
    pub echo: Option<Micros>,
    /// The `Body::speed` of the client's own square. It is needed only to replay inputs, so
    /// `entities` goes without.
    pub own_speed: i16,
    pub rules: Rules,
    /// Repeated for a while, in case of loss.
    pub hit_taken: Option<HitTaken>,
    /// Empty unless the client asked for them, and this part has its own square.
    pub neighbours: Vec<Neighbour>,
    /// The ids that this part is about. An entity in this range has left, unless `entities` or
    /// `guessed` lists it.
    pub covers: RangeInclusive<EntityId>,
    /// Sorted by id. On the wire they follow the rest: see `EncodedEntities`.
    #[serde(skip)]
    pub entities: Vec<(EntityId, Body)>,
    /// Empty unless it was sent on surprise.
    #[serde(skip)]
    pub paths: Paths,
    /// On surprise, the entities that are left out because the client's guess is good.
    #[serde(skip)]
    pub guessed: Vec<RangeInclusive<EntityId>>,
}

/// Where each entity was in the ticks since it was last sent, oldest first. These bodies have no
/// velocity.
pub type Paths = BTreeMap<EntityId, Vec<Body>>;

/// All that a client can say. `nonce` names one attempt to join, and `token` the session that it
/// led to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// Keeps its place and form in every version, so that any server can refuse it politely.
    Hello { version: u16, nonce: Secret, padding: [u8; 24] },
    /// Echoes the challenge, which proves the client's address.
    Join { nonce: Secret, challenge: Challenge, subscription: Subscription, padding: [u8; 8] },
    /// Sent in every frame in which a tick begins.
    Inputs { token: Secret, inputs: Inputs },
    /// Holds off the time-out while no frame runs.
    KeepAlive { token: Secret },
    /// Spares the server the wait for the time-out.
    Leave { token: Secret },
    /// Sent by a window, twice a second.
    Report { token: Secret, report: LinkReport },
    /// Sent by a window in every frame, while it wants the screens of these players or one wants
    /// its own. The server passes `screen` on unread.
    Screen { token: Secret, wanted: Vec<EntityId>, screen: Vec<u8> },
}

/// All that the server can say. Each carries the client's `nonce` or `token`, so that nobody else
/// can pass for the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// Keeps its place and form in every version, like `Hello`.
    Refused { nonce: Secret, reason: Refusal },
    /// The answer to `Hello`.
    Challenge { nonce: Secret, challenge: Challenge },
    /// The answer to `Join`.
    Welcome { nonce: Secret, welcome: Welcome },
    /// Sent at the rate that the client asked for.
    Snapshot { token: Secret, part: SnapshotPart },
    /// Sent every tick, for red and the figures.
    Truth { token: Secret, truth: Truth },
    /// The server is closing, or does not know this token.
    Ended { token: Secret },
    /// The answer to a shot.
    Verdict { token: Secret, verdict: Verdict },
    /// From a player whose screen this client wants, or who wants this client's.
    Screen { token: Secret, from: EntityId, screen: Vec<u8> },
    /// Sent every tick to a client that wants screens.
    World { token: Secret, tick: Tick, entities: Vec<(EntityId, Body)> },
}

impl ClientMessage {
    pub fn hello(nonce: Secret) -> Self {
        Self::Hello { version: VERSION, nonce, padding: Default::default() }
    }

    pub fn join(nonce: Secret, challenge: Challenge, subscription: Subscription) -> Self {
        Self::Join { nonce, challenge, subscription, padding: Default::default() }
    }
}

impl ServerMessage {
    /// The nonce or the token of the client that it is meant for.
    pub fn secret(&self) -> Secret {
        match *self {
            Self::Refused { nonce, .. }
            | Self::Challenge { nonce, .. }
            | Self::Welcome { nonce, .. } => nonce,
            Self::Snapshot { token, .. }
            | Self::Truth { token, .. }
            | Self::Ended { token }
            | Self::Verdict { token, .. }
            | Self::Screen { token, .. }
            | Self::World { token, .. } => token,
        }
    }
}

impl SnapshotPart {
    pub fn pacing(&self) -> Pacing {
        match self.surprise {
            Some(header) => header.pacing(self.sync_hz),
            None => Pacing::steady(sync_interval(self.sync_hz).into()),
        }
    }

    /// Whether an entity that `entities` lacks may still be there.
    pub fn leaves_out(&self, id: EntityId) -> bool {
        !self.covers.contains(&id) || self.guessed.iter().any(|ids| ids.contains(&id))
    }

    pub fn body_of(&self, id: EntityId) -> Option<Body> {
        let index = self.entities.binary_search_by_key(&id, |&(listed, _)| listed).ok()?;
        Some(self.entities[index].1)
    }

    /// The client's own body, with its speed.
    pub fn own_body(&self, id: EntityId) -> Option<Body> {
        let body = self.body_of(id).or_else(|| self.surprise?.own)?;
        Some(Body { speed: self.own_speed, ..body })
    }
}
