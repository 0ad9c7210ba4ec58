//! `EntityId`: a number on the wire, and a name such as `player1` or `bot2` for people.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Its value is what is added to an entity's number to make its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum EntityKind {
    Player = 0,
    Bot = 0x7fff,
    Motion = 0xbfff,
}

/// Each kind has a range of ids: players first, then bots, then motions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EntityId(pub u16);

impl EntityId {
    pub const LAST_PLAYER: Self = Self(EntityKind::Bot as u16);
    const LAST_BOT: Self = Self(EntityKind::Motion as u16);

    pub const fn bot(number: u16) -> Self {
        Self(Self::LAST_PLAYER.0 + number)
    }

    pub const fn motion(number: u16) -> Self {
        Self(Self::LAST_BOT.0 + number)
    }

    pub fn kind(self) -> EntityKind {
        if self <= Self::LAST_PLAYER {
            EntityKind::Player
        } else if self <= Self::LAST_BOT {
            EntityKind::Bot
        } else {
            EntityKind::Motion
        }
    }

    /// Its number among its kind, from 1.
    pub fn number(self) -> u16 {
        self.0 - self.kind() as u16
    }

    pub fn is_player(self) -> bool {
        self.kind() == EntityKind::Player
    }

    /// Parses a name such as `bot1`.
    pub fn parse(name: &str) -> Option<Self> {
        let (kind, digits) = name.split_at(name.find(char::is_numeric)?);
        let kind: EntityKind = kind.parse().ok()?;
        let id = Self((kind as u16).wrapping_add(digits.parse().ok()?));
        // A number that is too large for its kind gives an id with some other name.
        (id.number() > 0 && id.to_string() == name).then_some(id)
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind(), self.number())
    }
}
