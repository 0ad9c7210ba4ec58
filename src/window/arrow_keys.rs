//! The arrow keys, kept from the frame that sees them until the tick that reads them.

use crate::world::Arrows;

#[derive(Default)]
pub struct ArrowKeys {
    pub(super) held: Arrows,
    /// Pressed since the last tick, even if already released.
    pub(super) tapped: Arrows,
}

impl ArrowKeys {
    /// What `take` would return.
    pub fn peek(&self) -> Arrows {
        self.held.with(self.tapped)
    }

    /// The arrows for one tick. A tap counts for that tick alone.
    pub fn take(&mut self) -> Arrows {
        let arrows = self.peek();
        self.forget_taps();
        arrows
    }

    /// Call while no tick reads the keys, so that an old tap does not move the square later.
    pub fn forget_taps(&mut self) {
        self.tapped = Arrows::NONE;
    }
}
