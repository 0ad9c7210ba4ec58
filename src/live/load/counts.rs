//! Counts of what one client of the load test receives.
//!
//! A large snapshot comes in parts, each for a range of entity ids. It is complete when its parts
//! have covered every possible id.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::net::protocol::SnapshotPart;
use crate::world::EntityId;

/// An id has 16 bits.
const POSSIBLE_IDS: usize = 1 << 16;
/// A part of a snapshot that is further behind the newest than this comes too late to count.
const SNAPSHOTS_KEPT: usize = 64;

#[derive(Default)]
pub struct Counts {
    pub datagrams: u64,
    pub bytes: u64,
    pub max_datagram_bytes: usize,
    /// Summed over every datagram.
    pub entities: u64,
    pub complete_snapshots: u64,
    /// In one complete snapshot.
    pub max_entities: usize,
    /// The test's clients that no snapshot has listed yet.
    pub unseen_ids: BTreeSet<EntityId>,
    pub snapshots_sent: ServerCounter,
    pub ticks_run: ServerCounter,
    /// By sequence number.
    recent_snapshots: BTreeMap<u64, Assembly>,
}

/// What has come of one snapshot.
#[derive(Default)]
struct Assembly {
    /// The first id of each part.
    parts: BTreeSet<EntityId>,
    ids_covered: usize,
    entities: usize,
}

/// Follows a number that the server counts up, so a lost message does not lower the total.
#[derive(Default)]
pub struct ServerCounter {
    pub total: u64,
    /// `None` until this session has had one.
    newest: Option<u64>,
}

impl ServerCounter {
    pub fn observe(&mut self, number: u64) {
        self.total += self.newest.map_or(1, |newest| number.saturating_sub(newest));
        self.newest = self.newest.max(Some(number));
    }
}

impl Counts {
    /// A new session has new numbers.
    pub fn on_join(&mut self) {
        self.snapshots_sent.newest = None;
        self.ticks_run.newest = None;
        self.recent_snapshots.clear();
    }

    /// `bytes` is the size of the part's datagram.
    pub fn on_snapshot(&mut self, part: &SnapshotPart, bytes: usize) {
        self.datagrams += 1;
        self.bytes += bytes as u64;
        self.max_datagram_bytes = self.max_datagram_bytes.max(bytes);
        let guessed: usize = part.guessed.iter().map(id_count).sum();
        let entities = part.entities.len() + guessed;
        self.entities += entities as u64;
        self.unseen_ids.retain(|&id| part.body_of(id).is_none());
        self.snapshots_sent.observe(part.sequence);

        self.recent_snapshots.entry(part.sequence).or_default();
        if self.recent_snapshots.len() > SNAPSHOTS_KEPT {
            self.recent_snapshots.pop_first();
        }
        // A duplicate adds nothing.
        if let Some(snapshot) = self.recent_snapshots.get_mut(&part.sequence)
            && snapshot.parts.insert(*part.covers.start())
        {
            snapshot.ids_covered += id_count(&part.covers);
            snapshot.entities += entities;
            if snapshot.ids_covered == POSSIBLE_IDS {
                self.complete_snapshots += 1;
                self.max_entities = self.max_entities.max(snapshot.entities);
            }
        }
    }
}

fn id_count(ids: &RangeInclusive<EntityId>) -> usize {
    (ids.start().0..=ids.end().0).len()
}
