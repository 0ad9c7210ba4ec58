//! What goes over the wire.

use lerplab::smoothing::{Seconds, Update};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Fallible;
use crate::world::{Body, Id, Input, Place};

/// Without a limit, a false length makes bincode allocate it.
const MAX_DECODED_BYTES: usize = 1 << 20;

/// From the client in every frame, unreliably.
#[derive(Serialize, Deserialize)]
pub struct Inputs {
    pub first_number: u64,
    /// All that have not been acknowledged, so that a lost packet costs nothing.
    pub inputs: Vec<Input>,
}

/// From the server whenever its `Sender` has an update, unreliably.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub update: Update<Id, Place>,
    pub player: Body,
    pub inputs_applied: u64,
}

/// From the server as it happens, reliably and in order.
#[derive(Serialize, Deserialize)]
pub enum Event {
    MuzzleFlash { time: Seconds, rocket: u32 },
    Paused(bool),
}

pub fn encode(message: &impl Serialize) -> Fallible<Vec<u8>> {
    Ok(bincode::serde::encode_to_vec(message, bincode::config::standard())?)
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> Fallible<Message> {
    let config = bincode::config::standard().with_limit::<MAX_DECODED_BYTES>();
    let (message, _length) = bincode::serde::decode_from_slice(bytes, config)?;
    Ok(message)
}
