//! Messages to bytes and back. The only file that knows bincode.

use std::ops::RangeInclusive;

use bincode::config::{self, Config};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{
    ClientMessage, Inputs, MAX_INPUT_RUNS, MAX_PENDING_INPUTS, MAX_PENDING_SHOTS, SYNC_HZ,
    ServerMessage, SnapshotPart, Truth,
};
use crate::world::{Body, EntityId, Heading, Position, Velocity};

/// Without a limit, a false length makes bincode allocate it. The limit counts decoded bytes,
/// so it must be well above a datagram's size.
const DECODE_LIMIT: usize = 16_384;
const ENTITY_BYTES: usize = 13;
const ENTITIES_PER_PART: usize = 86;
/// Over a century of microseconds, yet far from overflow in any sum.
const LARGEST_COUNT: u64 = 1 << 52;
/// The place of `Truth` in `ServerMessage`.
const TRUTH_TAG: u8 = 4;

#[derive(Debug, PartialEq, Eq)]
pub struct Malformed;

/// An entity as everyone sees it.
#[derive(Serialize, Deserialize)]
struct WireEntity {
    id: EntityId,
    position: Position,
    velocity: Velocity,
    /// The turn in the top five bits, and the heading in the rest.
    bearing: i16,
    teleports: u8,
}

impl WireEntity {
    const TURN_SHIFT: u32 = Heading::STEPS.ilog2();

    fn new(
        &(id, Body { position, velocity, heading, turn, teleports, .. }): &(EntityId, Body),
    ) -> Self {
        let bearing = i16::from(turn) << Self::TURN_SHIFT | heading.steps() as i16;
        Self { id, position, velocity, bearing, teleports }
    }

    fn unpack(self) -> (EntityId, Body) {
        let Self { id, position, velocity, bearing, teleports } = self;
        let (heading, turn) =
            (Heading::default().turned(bearing), (bearing >> Self::TURN_SHIFT) as i8);
        (id, Body { position, velocity, heading, turn, speed: 0, teleports })
    }
}

/// Most counts are small, so they take only the bytes that they need.
fn compact() -> impl Config {
    config::standard().with_limit::<DECODE_LIMIT>()
}

/// Most coordinates are large, so they are shorter at a fixed width.
fn fixed_width() -> impl Config {
    config::standard().with_fixed_int_encoding().with_limit::<DECODE_LIMIT>()
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize, config: impl Config) {
    bincode::serde::encode_into_std_write(value, bytes, config)
        .expect("plain data always encodes into a Vec");
}

fn encode(message: &impl Serialize, more_to_come: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(64 + more_to_come);
    append(&mut bytes, message, compact());
    bytes
}

/// The value at the start of `bytes`, and what follows it.
fn take<T: DeserializeOwned>(bytes: &[u8], config: impl Config) -> Result<(T, &[u8]), Malformed> {
    let (value, used) = bincode::serde::decode_from_slice(bytes, config).map_err(|_| Malformed)?;
    Ok((value, &bytes[used..]))
}

pub fn is_truth(payload: &[u8]) -> bool {
    payload.first() == Some(&TRUTH_TAG)
}

impl ClientMessage {
    pub fn encode(&self) -> Vec<u8> {
        encode(self, 0)
    }

    pub fn decode(payload: &[u8]) -> Result<Self, Malformed> {
        let (message, rest): (Self, _) = take(payload, compact())?;
        let is_sound = match &message {
            Self::Join { subscription, .. } => SYNC_HZ.contains(&subscription.sync_hz),
            Self::Inputs { inputs, .. } => inputs.is_sound(),
            Self::Hello { .. } | Self::KeepAlive { .. } | Self::Leave { .. } => true,
        };
        (is_sound && rest.is_empty()).then_some(message).ok_or(Malformed)
    }
}

impl Inputs {
    fn is_sound(&self) -> bool {
        let ticks: usize = self.runs.iter().map(|&(_, ticks)| usize::from(ticks)).sum();
        SYNC_HZ.contains(&self.subscription.sync_hz)
            && self.first.0.max(self.sent.0) < LARGEST_COUNT
            && self.runs.len() <= MAX_INPUT_RUNS
            && ticks <= MAX_PENDING_INPUTS
            && self.shots.len() <= MAX_PENDING_SHOTS
    }
}

impl ServerMessage {
    /// A snapshot's entities are left out: see `encode_with`.
    pub fn encode(&self) -> Vec<u8> {
        encode(self, 0)
    }

    pub fn encode_with(&self, entities: &EncodedEntities) -> Vec<u8> {
        let mut bytes = encode(self, entities.bytes.len());
        bytes.extend_from_slice(&entities.bytes);
        bytes
    }

    pub fn decode(payload: &[u8]) -> Result<Self, Malformed> {
        let (mut message, mut rest): (Self, _) = take(payload, compact())?;
        let is_sound = match &mut message {
            Self::Snapshot { part, .. } => {
                part.entities.reserve(rest.len() / ENTITY_BYTES);
                while !rest.is_empty() {
                    let entity: WireEntity;
                    (entity, rest) = take(rest, fixed_width())?;
                    part.entities.push(entity.unpack());
                }
                part.is_sound()
            }
            Self::Welcome { welcome, .. } => {
                welcome.spawn.is_on_field()
                    && welcome.id.is_player()
                    && welcome.server_time.0 < LARGEST_COUNT
            }
            Self::Truth { truth: Truth { tick, body, watched, start }, .. } => {
                tick.0 < LARGEST_COUNT
                    && start.is_none_or(|start| start.applied <= *tick)
                    && body.position.is_on_field()
                    && watched.is_none_or(|(_, body)| body.position.is_on_field())
            }
            Self::Refused { .. }
            | Self::Challenge { .. }
            | Self::Ended { .. }
            | Self::Verdict { .. } => true,
        };
        (is_sound && rest.is_empty()).then_some(message).ok_or(Malformed)
    }
}

impl SnapshotPart {
    fn is_sound(&self) -> bool {
        let belongs =
            |(id, body): &(EntityId, Body)| self.covers.contains(id) && body.position.is_on_field();
        SYNC_HZ.contains(&self.sync_hz)
            && self.tick.0.max(self.sequence).max(self.next_input.0) < LARGEST_COUNT
            && self.entities.iter().all(belongs)
            && self.entities.is_sorted_by(|a, b| a.0 < b.0)
    }
}

/// One datagram's worth of entities, encoded once and sent to every client.
pub struct EncodedEntities {
    pub covers: RangeInclusive<EntityId>,
    bytes: Vec<u8>,
}

impl EncodedEntities {
    /// Splits entities, sorted by id, into parts that together cover every possible id.
    pub fn split(entities: &[(EntityId, Body)]) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut chunks = entities.chunks(ENTITIES_PER_PART).peekable();
        let mut first = EntityId(0);
        while let Some(chunk) = chunks.next() {
            let next_first = chunks.peek().map(|next| next[0].0);
            let last = EntityId(next_first.map_or(u16::MAX, |id| id.0 - 1));
            let mut bytes = Vec::with_capacity(chunk.len() * ENTITY_BYTES);
            chunk
                .iter()
                .for_each(|entity| append(&mut bytes, &WireEntity::new(entity), fixed_width()));
            parts.push(Self { covers: first..=last, bytes });
            first = next_first.unwrap_or(last);
        }
        parts
    }
}
