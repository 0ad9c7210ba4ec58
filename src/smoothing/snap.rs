//! `snap`: no smoothing at all.

use super::{Drawn, Track};

/// Draws the newest snapshot, so the entity moves in steps at the sync rate.
pub fn snap(track: &Track) -> Drawn {
    track.newest().held()
}
