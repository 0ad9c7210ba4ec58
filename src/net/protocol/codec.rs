//! Messages to bytes and back. This is the only file that knows bincode.
//!
//! A payload is one message, whose first byte is its variant. In a snapshot the entities follow, up
//! to the end of the payload. They are the same for many clients, so the server encodes them once.
//!
//! | Sent | After its id, an entity has |
//! |---|---|
//! | Steadily | Its body, which makes 13 bytes |
//! | On surprise | Its path's shape, its body, and its path's numbers. See `path.rs` |
//! | Not at all, since the guess is good | `GUESSED`, and how many of the next ids are left out too |

use std::ops::RangeInclusive;

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::limits::MAX_SCREEN_BYTES;
use super::path::{Shape, WirePath};
use super::{ClientMessage, Paths, ServerMessage, SnapshotPart, SurpriseHeader};
use crate::world::{Body, EntityId, Heading, Position, Velocity};

/// Without a limit, a false length makes bincode allocate it. The limit counts decoded bytes,
/// so it must be well above a datagram's size.
const DECODE_LIMIT: usize = 16_384;
/// Room for a usual message, so that its buffer need not grow.
const USUAL_MESSAGE_BYTES: usize = 64;
/// What a datagram has room for, beside the rest of the largest snapshot. It is 86 steady entities.
const MAX_ENTITY_BYTES_PER_PART: usize = 1118;
/// No path has this shape.
const GUESSED: u8 = u8::MAX;
// The indices of some variants of `ServerMessage`.
const SNAPSHOT_TAG: u8 = 3;
const TRUTH_TAG: u8 = 4;
const SCREEN_TAG: u8 = 7;
const WORLD_TAG: u8 = 8;

/// The datagram is not a valid message.
#[derive(Debug, PartialEq)]
pub struct Malformed;

impl ClientMessage {
    pub fn encode(&self) -> Vec<u8> {
        encode_message(self, &[])
    }

    pub fn decode(mut payload: &[u8]) -> Result<Self, Malformed> {
        let message: Self = read(&mut payload, variable_width())?;
        if !payload.is_empty() || !message.is_valid() {
            return Err(Malformed);
        }
        Ok(message)
    }
}

impl ServerMessage {
    /// A snapshot's entities are left out: see `encode_with`.
    pub fn encode(&self) -> Vec<u8> {
        encode_message(self, &[])
    }

    /// Encodes a snapshot, and puts its entities after it.
    pub fn encode_with(&self, entities: &EncodedEntities) -> Vec<u8> {
        encode_message(self, &entities.bytes)
    }

    pub fn decode(mut payload: &[u8]) -> Result<Self, Malformed> {
        let mut message: Self = read(&mut payload, variable_width())?;
        if let Self::Snapshot { part, .. } = &mut message {
            read_entities(&mut payload, part)?;
        }
        if !payload.is_empty() || !message.is_valid() {
            return Err(Malformed);
        }
        Ok(message)
    }
}

/// What a `Screen` message carries from one window to another. `None` if it would not fit.
pub fn encode_screen(screen: &impl Serialize) -> Option<Vec<u8>> {
    let bytes = encode_message(screen, &[]);
    (bytes.len() <= MAX_SCREEN_BYTES).then_some(bytes)
}

pub fn decode_screen<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, Malformed> {
    read(&mut bytes, variable_width())
}

/// Whether a payload from the server is no part of the game, and is only there to be shown.
pub fn skips_link(payload: &[u8]) -> bool {
    matches!(payload.first(), Some(&(TRUTH_TAG | SCREEN_TAG | WORLD_TAG)))
}

pub fn is_snapshot(payload: &[u8]) -> bool {
    payload.first() == Some(&SNAPSHOT_TAG)
}

/// One datagram's worth of entities, encoded once and sent to every client.
pub struct EncodedEntities {
    pub covers: RangeInclusive<EntityId>,
    bytes: Vec<u8>,
}

impl EncodedEntities {
    /// Splits entities, sorted by id, into parts that together cover every possible id. On surprise
    /// there are `paths`, and an entity without one is left out. Each part leaves room for
    /// `spare_bytes` more.
    pub fn split(
        entities: &[(EntityId, Body)],
        paths: Option<&Paths>,
        spare_bytes: usize,
    ) -> Vec<Self> {
        let spare_bytes = spare_bytes + paths.map_or(0, |_| SurpriseHeader::MAX_BYTES);
        let is_guessed = |id| paths.is_some_and(|paths| !paths.contains_key(&id));
        let runs = entities.chunk_by(|&(id, _), &(next, _)| {
            is_guessed(id) && next.0 == id.0 + 1 && is_guessed(next)
        });

        let mut parts = Vec::new();
        let mut first = EntityId(0);
        let mut bytes = Vec::new();
        for run in runs.flat_map(|run| run.chunks(u8::MAX.into())) {
            let (id, body) = run[0];
            let run_start = bytes.len();
            match paths.map(|paths| paths.get(&id)) {
                None => write(&mut bytes, &(id, to_wire(&body)), fixed_width()),
                Some(None) => write(&mut bytes, &(id, GUESSED, run.len() as u8 - 1), fixed_width()),
                Some(Some(points)) => {
                    let path = WirePath::new(points, &body);
                    write(&mut bytes, &(id, path.shape.0, to_wire(&body)), fixed_width());
                    for number in path.numbers {
                        write(&mut bytes, &number, variable_width());
                    }
                }
            }

            if bytes.len() + spare_bytes > MAX_ENTITY_BYTES_PER_PART {
                // This does not fit, so it begins the next part.
                let run_bytes = bytes.split_off(run_start);
                parts.push(Self { covers: first..=EntityId(id.0 - 1), bytes });
                first = id;
                bytes = run_bytes;
            }
        }
        parts.push(Self { covers: first..=EntityId(u16::MAX), bytes });
        parts
    }
}

/// Reads entities into `part` until `bytes` is empty.
fn read_entities(bytes: &mut &[u8], part: &mut SnapshotPart) -> Result<(), Malformed> {
    while !bytes.is_empty() {
        let id: EntityId = read(bytes, fixed_width())?;
        let shape = part.surprise.map(|_| read(bytes, fixed_width())).transpose()?;
        if shape == Some(GUESSED) {
            let more: u8 = read(bytes, fixed_width())?;
            part.guessed.push(id..=EntityId(id.0.saturating_add(more.into())));
            continue;
        }
        let body = from_wire(read(bytes, fixed_width())?);
        part.entities.push((id, body));

        if let Some(shape) = shape.map(Shape) {
            let numbers = (0..shape.numbers()).map(|_| read(bytes, variable_width()));
            let path = WirePath { shape, numbers: numbers.collect::<Result<_, _>>()? };
            part.paths.insert(id, path.points(&body));
        }
    }
    Ok(())
}

/// A body in a snapshot: its position, velocity, turn and heading, and count of teleports. The turn
/// is in the top five bits of its number, and the heading in the other eleven.
type WireBody = (Position, Velocity, i16, u8);

const HEADING_BITS: u32 = Heading::STEPS_PER_CIRCLE.ilog2();

fn to_wire(body: &Body) -> WireBody {
    let turn_and_heading = i16::from(body.turn) << HEADING_BITS | body.heading.steps() as i16;
    (body.position, body.velocity, turn_and_heading, body.teleports)
}

fn from_wire((position, velocity, turn_and_heading, teleports): WireBody) -> Body {
    // To a heading the turn's bits are whole circles, which change nothing.
    let heading = Heading::default().turned(turn_and_heading);
    let turn = (turn_and_heading >> HEADING_BITS) as i8;
    Body { position, velocity, heading, turn, speed: 0, teleports }
}

/// For messages. Most counts are small, so they take only the bytes that they need.
fn variable_width() -> impl Config {
    config::standard().with_limit::<DECODE_LIMIT>()
}

/// For entities. Most coordinates are large, so they are shorter at a fixed width.
fn fixed_width() -> impl Config {
    config::standard().with_fixed_int_encoding().with_limit::<DECODE_LIMIT>()
}

fn encode_message(message: &impl Serialize, entity_bytes: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(USUAL_MESSAGE_BYTES + entity_bytes.len());
    write(&mut bytes, message, variable_width());
    bytes.extend_from_slice(entity_bytes);
    bytes
}

fn write(bytes: &mut Vec<u8>, value: &impl Serialize, config: impl Config) {
    bincode::serde::encode_into_std_write(value, bytes, config)
        .expect("plain data always encodes into a Vec");
}

/// Decodes the value at the start of `bytes`, and moves `bytes` past it.
fn read<T: DeserializeOwned>(bytes: &mut &[u8], config: impl Config) -> Result<T, Malformed> {
    bincode::serde::decode_from_std_read(bytes, config).map_err(|_| Malformed)
}
