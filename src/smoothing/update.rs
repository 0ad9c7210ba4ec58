//! `Update`: what a server sends of its entities.

use std::collections::BTreeMap;

use super::{Pacing, Sample, Seconds, Smoothable};

/// What a [`Sender`](super::Sender) makes and [`Replicas`](super::Replicas) takes. It stands alone,
/// so it may be lost, repeated or reordered.
///
/// With the feature `serde` it can be serialised. Its paths are then packed, and keep only the velocity
/// at their ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Update<Id, T: Smoothable> {
    /// The tick's instant, on the server's clock.
    pub time: Seconds,
    /// How the server times its updates.
    pub pacing: Pacing,
    /// Each entity's new samples, oldest first. One with none is still there, and one that is not
    /// listed has left. On surprise, one has none while a client's guess at it is good.
    pub paths: BTreeMap<Id, Vec<Sample<T>>>,
    /// The entities of `paths` that have samples in only one update of so many.
    pub periods: BTreeMap<Id, u16>,
    /// When entities left. Each is repeated for 2 s in case of loss, even if the entity is back.
    pub despawns: BTreeMap<Id, Seconds>,
}

impl<Id, T: Smoothable> Update<Id, T> {
    /// One with no entities, for a client to fill from a message of its own.
    pub fn new(time: Seconds, pacing: Pacing) -> Self {
        Self {
            time,
            pacing,
            paths: BTreeMap::new(),
            periods: BTreeMap::new(),
            despawns: BTreeMap::new(),
        }
    }
}
