//! The keys that move, kept from the frame that sees them until the tick that reads them.

use enum_map::EnumMap;

use crate::scene::key::KeySet;
use crate::world::Arrows;

#[derive(Default)]
pub struct ArrowKeys {
    held: EnumMap<KeySet, Arrows>,
    /// Pressed since the last tick, even if already released.
    tapped: EnumMap<KeySet, Arrows>,
}

impl ArrowKeys {
    /// What `take` would return.
    pub fn peek(&self) -> Arrows {
        self.held.into_values().chain(self.tapped.into_values()).fold(Arrows::NONE, Arrows::with)
    }

    /// The arrows for one tick, from both sets of keys. A tap counts for that tick alone.
    pub fn take(&mut self) -> Arrows {
        self.take_from(KeySet::Arrows).with(self.take_from(KeySet::Wasd))
    }

    /// Like `take`, for the player who has this set.
    pub fn take_from(&mut self, key_set: KeySet) -> Arrows {
        self.held[key_set].with(std::mem::take(&mut self.tapped[key_set]))
    }

    /// Call while no tick reads the keys, so that an old tap does not move the square later.
    pub fn forget_taps(&mut self) {
        self.tapped = EnumMap::default();
    }

    /// Takes all the keys that are down now. One that was not down before counts as tapped.
    pub(super) fn set_held(&mut self, keys: impl Iterator<Item = (KeySet, Arrows)>) {
        let before = std::mem::take(&mut self.held);
        for (key_set, arrow) in keys {
            self.held[key_set] = self.held[key_set].with(arrow);
            if !before[key_set].has(arrow) {
                self.tapped[key_set] = self.tapped[key_set].with(arrow);
            }
        }
    }
}
