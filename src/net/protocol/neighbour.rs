//! What a snapshot adds for a client in `rollback`: all that it takes to run the nearest squares
//! forward, as the server will.

use serde::{Deserialize, Serialize};

use crate::world::{Arrows, Body, EntityId};

/// So a client predicts at most eight players, however full the server is.
pub const MAX_NEIGHBOURS: usize = 7;
pub const MAX_KEY_CHANGES: usize = 8;
/// The most that they add to a datagram.
pub const MAX_NEIGHBOURS_BYTES: usize = MAX_NEIGHBOURS * (25 + 2 * MAX_KEY_CHANGES);

/// Another player, or a bot that is solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    pub id: EntityId,
    pub body: Body,
    /// Its last known input.
    pub arrows: Arrows,
    /// Its latest changes of keys, each after how many ticks ago it was. A client with an input
    /// delay may not have reached those ticks yet.
    pub changes: Vec<(u8, Arrows)>,
}
