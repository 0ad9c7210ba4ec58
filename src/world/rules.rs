//! The rules of play. The server chooses them, and tells its clients.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub movement: Movement,
    /// Whether the server keeps players from overlapping other squares.
    pub collide: bool,
    /// Whether the wall of `level.rs` stands.
    pub wall: bool,
    /// Lag compensation: whether a shot is judged at the time that the shooter was drawing.
    pub rewind: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { movement: Movement::Direct, collide: false, wall: false, rewind: true }
    }
}

/// How the arrow keys move a player.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Movement {
    /// The article's square, which goes where the arrows point.
    #[default]
    Direct,
    /// Up accelerates, down brakes, and left and right steer.
    Car,
}
