//! `Truth`: the server's own state, sent every tick so that the demo can draw red and measure blue.
//!
//! A real game has no such message. It skips the simulated link, and smoothing never sees it.

use serde::{Deserialize, Serialize};

use super::micros::Micros;
use crate::world::{Body, EntityId, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Truth {
    pub tick: Tick,
    /// How many ticks the server has run. `tick` also counts those that it skipped.
    pub ticks_run: u32,
    /// The client's own square.
    pub body: Body,
    /// The entity that the client watches, if that is another.
    pub watched: Option<(EntityId, Body)>,
    pub movement_start: Option<MovementStart>,
    /// As in a snapshot. Here it tells which tick applied each input, for the timeline of inputs.
    pub inputs_applied: u64,
}

/// What became of the input that last set the client's square moving. It splits the input lag into
/// its parts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MovementStart {
    /// The input's number.
    pub number: u64,
    /// When it reached the server.
    pub arrived: Micros,
    /// The server's tick that applied it.
    pub applied: Tick,
}
