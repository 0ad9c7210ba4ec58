//! What a player can do in one tick.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{EntityId, Position};

/// The arrow keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrows(u8);

impl Arrows {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(4);
    pub const RIGHT: Self = Self(8);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, arrow: Self) -> bool {
        self.0 & arrow.0 != 0
    }

    /// A unit vector, or zero.
    pub fn direction(self) -> Vec2 {
        let axis = |less, more| f32::from(self.has(more)) - f32::from(self.has(less));
        Vec2::new(axis(Self::LEFT, Self::RIGHT), axis(Self::UP, Self::DOWN)).normalize_or_zero()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Jump back to the start.
    Reset,
    /// Have the server push the square. It stands for any force that a client cannot foresee.
    Shove,
    /// It never travels as an input: the client turns it into a shot.
    #[serde(skip)]
    Shoot(Aim),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Its centre as drawn, or the nearest's if it is not there.
    Entity(EntityId),
    Nearest,
    Point(Position),
}

/// One tick of a player's will.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub arrows: Arrows,
    pub action: Option<Action>,
}

impl From<Arrows> for Input {
    fn from(arrows: Arrows) -> Self {
        Self { arrows, action: None }
    }
}
