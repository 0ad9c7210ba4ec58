//! Naming entities.

use std::fmt;

use serde::{Deserialize, Serialize};

/// In the order in which they are worth watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntityKind {
    Player,
    Motion,
    Bot,
}

/// Each kind is numbered from 1, and players sort first.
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

    /// Its number among its kind.
    pub fn number(self) -> u16 {
        match self.kind() {
            EntityKind::Player => self.0,
            EntityKind::Bot => self.0 - Self::LAST_PLAYER.0,
            EntityKind::Motion => self.0 - Self::LAST_BOT.0,
        }
    }

    pub fn is_player(self) -> bool {
        self <= Self::LAST_PLAYER
    }

    /// From a name such as `bot1`.
    pub fn named(name: &str) -> Option<Self> {
        let number = name
            .trim_start_matches(char::is_alphabetic)
            .parse()
            .ok()
            .filter(|&number| number > 0)?;
        let ids = [0, Self::LAST_PLAYER.0, Self::LAST_BOT.0]
            .map(|before| Self(before.wrapping_add(number)));
        ids.into_iter().find(|id| id.to_string() == name)
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = (self.kind(), self.number());
        write!(f, "{}{number}", ["player", "motion", "bot"][kind as usize])
    }
}
