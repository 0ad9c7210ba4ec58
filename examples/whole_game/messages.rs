//! What goes over the wire. Times are seconds on the server's clock.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Fallible;
use crate::world::{Id, Input};

/// From the client in every frame, unreliably.
#[derive(Serialize, Deserialize)]
pub struct Inputs {
    pub first_number: u64,
    /// All that have not been acknowledged, so that a lost packet costs nothing.
    pub inputs: Vec<Input>,
    /// The newest snapshot that the client has.
    pub snapshot_time: Option<f64>,
}

/// From the server 20 times a second, unreliably.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub time: f64,
    pub player: [f32; 3],
    pub inputs_applied: u64,
    pub entities: Vec<EntityState>,
    /// Entities that have not changed since a snapshot that the client is known to have. They need
    /// a list, since others are left out for other reasons.
    pub unchanged: Vec<Id>,
}

#[derive(Serialize, Deserialize)]
pub struct EntityState {
    pub id: Id,
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub velocity: [f32; 3],
    /// An axis times radians a second.
    pub spin: [f32; 3],
}

/// From the server as it happens, reliably.
#[derive(Serialize, Deserialize)]
pub enum Event {
    MuzzleFlash { time: f64, rocket: u32 },
    Despawn { time: f64, id: Id },
    Paused(bool),
}

pub fn encode(message: &impl Serialize) -> Fallible<Vec<u8>> {
    Ok(bincode::serde::encode_to_vec(message, bincode::config::standard())?)
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> Fallible<Message> {
    let (message, _length) = bincode::serde::decode_from_slice(bytes, bincode::config::standard())?;
    Ok(message)
}
