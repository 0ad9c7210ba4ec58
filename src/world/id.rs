//! `EntityId`: a number on the wire, and a name such as `player1` or `bot2` for people.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum EntityKind {
    Player,
    Motion,
    Bot,
}

/// Each kind has a range of ids: players first, then bots, then motions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EntityId(pub u16);

impl EntityId {
    pub const LAST_PLAYER: Self = Self(0x7fff);
    const LAST_BOT: Self = Self(0xbfff);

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
        self.0 - Self::offset_of(self.kind())
    }

    pub fn is_player(self) -> bool {
        self.kind() == EntityKind::Player
    }

    /// Parses a name such as `bot1`.
    pub fn parse(name: &str) -> Option<Self> {
        let digits = name.trim_start_matches(char::is_alphabetic);
        let number: u16 = digits.parse().ok()?;
        if number == 0 {
            return None;
        }
        for kind in [EntityKind::Player, EntityKind::Bot, EntityKind::Motion] {
            // A number that is too large for its kind gives an id with some other name.
            let id = Self(Self::offset_of(kind).wrapping_add(number));
            if id.to_string() == name {
                return Some(id);
            }
        }
        None
    }

    /// What is added to an entity's number to make its id.
    fn offset_of(kind: EntityKind) -> u16 {
        match kind {
            EntityKind::Player => 0,
            EntityKind::Bot => Self::LAST_PLAYER.0,
            EntityKind::Motion => Self::LAST_BOT.0,
        }
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind(), self.number())
    }
}
