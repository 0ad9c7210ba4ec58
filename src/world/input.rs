//! `Input`: what a player does in one tick. A client sends inputs, and never positions.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::body::Position;
use super::id::EntityId;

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

/// The arrow keys that are down, one bit for each.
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

    /// 1 for right, −1 for left, and 0 for both or neither.
    pub fn horizontal(self) -> i8 {
        i8::from(self.has(Self::RIGHT)) - i8::from(self.has(Self::LEFT))
    }

    /// 1 for down, −1 for up, and 0 for both or neither.
    fn vertical(self) -> i8 {
        i8::from(self.has(Self::DOWN)) - i8::from(self.has(Self::UP))
    }

    /// A unit vector, so that a diagonal is no faster. It is zero if the arrows point nowhere.
    pub fn direction(self) -> Vec2 {
        Vec2::new(self.horizontal().into(), self.vertical().into()).normalize_or_zero()
    }
}

/// Something that is done once, where an arrow is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Teleport back to the start.
    Reset,
    /// Have the server push the square. It stands for any force that a client cannot foresee.
    Shove,
    /// This never reaches the server as an input: the client turns it into a `Shot`.
    Shoot(Aim),
}

/// What a shot is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// This entity's centre as it is drawn, or the nearest entity's if this one is not there.
    Entity(EntityId),
    Nearest,
    Point(Position),
}

impl Aim {
    /// That of a script's plain `shoot`. With no bot, it is the nearest entity.
    pub const DEFAULT: Self = Self::Entity(EntityId::bot(1));
}
