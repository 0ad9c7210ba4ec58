//! Counts of the snapshots that one client of the load test receives.
//!
//! A large snapshot comes in parts, each for a range of entity ids. It is complete when its parts
//! have covered every possible id.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::net::protocol::{Datagram, SnapshotPart, datagram_bytes};
use crate::world::{EntityId, Tick};

/// An id has 16 bits.
const POSSIBLE_IDS: u32 = 1 << 16;
/// A snapshot this many behind the newest will not be completed now.
const MAX_PARTIAL_SNAPSHOTS: usize = 64;

#[derive(Default)]
pub struct SnapshotStats {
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
    /// `None` until a snapshot is complete.
    pub span: Option<SnapshotSpan>,
    /// By sequence number.
    partial_snapshots: BTreeMap<u64, PartialSnapshot>,
}

#[derive(Default)]
struct PartialSnapshot {
    ids_covered: u32,
    entities: usize,
}

/// The first and the newest of the complete snapshots.
#[derive(Clone, Copy)]
pub struct SnapshotSpan {
    first: SnapshotStamp,
    newest: SnapshotStamp,
}

/// Ordered by sequence number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SnapshotStamp {
    sequence: u64,
    tick: Tick,
    arrival: Duration,
}

impl SnapshotStats {
    pub fn expecting(ids: BTreeSet<EntityId>) -> Self {
        Self { unseen_ids: ids, ..Self::default() }
    }

    pub fn record(&mut self, datagram: &Datagram, part: &SnapshotPart) {
        let bytes = datagram_bytes(&datagram.payload);
        self.datagrams += 1;
        self.bytes += bytes as u64;
        self.max_datagram_bytes = self.max_datagram_bytes.max(bytes);
        self.entities += part.entities.len() as u64;
        self.unseen_ids.retain(|&id| !part.lists(id));

        let snapshot = self.partial_snapshots.entry(part.sequence).or_default();
        let ids = part.covers.start().0..=part.covers.end().0;
        snapshot.ids_covered += ids.len() as u32;
        snapshot.entities += part.entities.len();

        if snapshot.ids_covered >= POSSIBLE_IDS {
            self.complete_snapshots += 1;
            self.max_entities = self.max_entities.max(snapshot.entities);
            self.partial_snapshots.remove(&part.sequence);
            self.extend_span(part, datagram.arrival);
        } else if self.partial_snapshots.len() > MAX_PARTIAL_SNAPSHOTS {
            self.partial_snapshots.pop_first();
        }
    }

    fn extend_span(&mut self, part: &SnapshotPart, arrival: Duration) {
        let stamp = SnapshotStamp { sequence: part.sequence, tick: part.tick, arrival };
        let span = self.span.get_or_insert(SnapshotSpan { first: stamp, newest: stamp });
        span.first = span.first.min(stamp);
        span.newest = span.newest.max(stamp);
    }
}

impl SnapshotSpan {
    /// How many snapshots the server sent, going by their sequence numbers.
    pub fn snapshots_sent(self) -> u64 {
        self.newest.sequence - self.first.sequence + 1
    }

    pub fn ticks_per_second(self) -> f64 {
        let ticks = self.newest.tick.since(self.first.tick);
        let seconds = self.newest.arrival.saturating_sub(self.first.arrival).as_secs_f64();
        ticks as f64 / seconds.max(f64::EPSILON)
    }
}
