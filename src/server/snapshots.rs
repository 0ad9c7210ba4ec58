//! Which clients are sent a snapshot in this tick, and its entities as bytes.
//!
//! Every client sees every entity. So all who ask for the same rule and rate are sent at the same
//! ticks, and the work of choosing those ticks and entities, and of encoding, is done once for them all.

use std::collections::{BTreeMap, BTreeSet};

use crate::net::protocol::{EncodedEntities, Paths, SendRule};
use crate::smoothing::{Pacing, Sample, Seconds, Sender};
use crate::world::{Body, EntityId, Heading, Pose, Position, TICK_HZ, Tick, TimedBody};

/// All of a snapshot that is the same for each client who gets it.
pub struct SharedSnapshot {
    /// One for each datagram.
    pub parts: Vec<EncodedEntities>,
    pub sync_hz: u8,
    /// On surprise, its pacing and the paths of the entities that it holds.
    pub surprise: Option<(Pacing, Paths)>,
}

/// When a client wants its snapshots: the rule and the sync rate.
pub type Schedule = (SendRule, u8);

#[derive(Default)]
pub struct SnapshotScheduler {
    /// One for each sync rate at which a client wants snapshots on surprise.
    senders: BTreeMap<u8, Sender<EntityId, Pose>>,
    next_tick: Tick,
}

impl SnapshotScheduler {
    /// Call in every tick. `entities` is sorted by id. Returns the snapshots that are due, with
    /// room for `spare_bytes` in each part.
    pub fn tick(
        &mut self,
        tick: Tick,
        entities: &[(EntityId, Body)],
        wanted: BTreeSet<Schedule>,
        spare_bytes: usize,
    ) -> BTreeMap<Schedule, SharedSnapshot> {
        // A path on the wire has a point for every tick, so none may span ticks that were skipped.
        let has_skipped = tick != self.next_tick;
        self.next_tick = tick.next();
        self.senders
            .retain(|&sync_hz, _| !has_skipped && wanted.contains(&(SendRule::Surprise, sync_hz)));

        let snapshot_for = |(send, sync_hz)| {
            let surprise = match send {
                SendRule::Steady if !is_steady_tick(tick, sync_hz) => return None,
                SendRule::Steady => None,
                SendRule::Surprise => {
                    let sender = self.senders.entry(sync_hz).or_insert_with(|| new_sender(sync_hz));
                    Some(paths_if_surprised(sender, tick, entities)?)
                }
            };
            let paths = surprise.as_ref().map(|(_, paths)| paths);
            let parts = EncodedEntities::split(entities, paths, spare_bytes);
            Some(((send, sync_hz), SharedSnapshot { parts, sync_hz, surprise }))
        };
        wanted.into_iter().filter_map(snapshot_for).collect()
    }
}

fn new_sender(sync_hz: u8) -> Sender<EntityId, Pose> {
    let mut sender = Sender::new(sync_hz.into());
    // Shots are judged from one history for all rates, in `lag_compensation.rs`.
    sender.rewind.longest = Seconds::ZERO;
    sender
}

/// True `sync_hz` times in every second, as evenly as whole ticks allow. At 20 Hz, that is every
/// third tick.
fn is_steady_tick(tick: Tick, sync_hz: u8) -> bool {
    let sync_hz = u64::from(sync_hz);
    // Whether tick × sync_hz has just reached a multiple of 60.
    (tick.0 * sync_hz) % TICK_HZ < sync_hz
}

/// Shows the sender this tick's entities, and lets it decide.
fn paths_if_surprised(
    sender: &mut Sender<EntityId, Pose>,
    tick: Tick,
    entities: &[(EntityId, Body)],
) -> Option<(Pacing, Paths)> {
    let time = tick.time().into();
    for &(id, body) in entities {
        sender.record(id, TimedBody { time, body }.sample());
    }
    let update = sender.end_tick(time)?;

    let mut paths = Paths::new();
    for (id, mut samples) in update.paths {
        // The last sample is the entity's body, which is sent whole.
        if samples.pop().is_some() {
            paths.insert(id, samples.into_iter().map(path_point).collect());
        }
    }
    Some((update.pacing, paths))
}

fn path_point(Sample { position: (centre, heading), teleports, .. }: Sample<Pose>) -> Body {
    Body { heading: Heading::nearest(heading), teleports, ..Body::at(Position::nearest(centre)) }
}
