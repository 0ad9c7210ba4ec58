//! Which clients are sent a snapshot in this tick, and its entities as bytes.
//!
//! Every client sees every entity. So all who ask for the same rule and rate are sent at the same
//! ticks, and the work of choosing those ticks and of encoding is done once for them all.

use std::collections::BTreeMap;

use crate::net::protocol::{
    EncodedEntities, PathPoint, Paths, SendRule, Subscription, SurpriseDelay,
};
use crate::smoothing::{Seconds, Sender};
use crate::world::{Body, EntityId, Pose, TICK_HZ, Tick, TimedBody};

/// All of a snapshot that is the same for each client who gets it.
pub struct SharedSnapshot {
    /// One for each datagram.
    pub parts: Vec<EncodedEntities>,
    pub surprise_delay: Option<SurpriseDelay>,
}

/// The snapshots of one tick.
#[derive(Default)]
pub struct DueSnapshots {
    steady: Option<SharedSnapshot>,
    /// By sync rate.
    on_surprise: BTreeMap<u8, SharedSnapshot>,
}

impl DueSnapshots {
    pub fn for_client(&self, subscription: Subscription, tick: Tick) -> Option<&SharedSnapshot> {
        match subscription.send {
            SendRule::Steady if is_steady_tick(tick, subscription.sync_hz) => self.steady.as_ref(),
            SendRule::Steady => None,
            SendRule::Surprise => self.on_surprise.get(&subscription.sync_hz),
        }
    }
}

#[derive(Default)]
pub struct SnapshotScheduler {
    /// One for each sync rate at which a client wants snapshots on surprise.
    senders: BTreeMap<u8, Sender<EntityId, Pose>>,
    next_tick: Tick,
}

impl SnapshotScheduler {
    /// Call in every tick. `entities` is sorted by id.
    pub fn tick(
        &mut self,
        tick: Tick,
        entities: &[(EntityId, Body)],
        subscriptions: impl Iterator<Item = Subscription>,
    ) -> DueSnapshots {
        // A path on the wire has a point for every tick, so none may span ticks that were skipped.
        if tick != self.next_tick {
            self.senders.clear();
        }
        self.next_tick = tick.next();

        // A sender that no client wants any longer is left behind here, and dropped.
        let mut idle_senders = std::mem::take(&mut self.senders);
        let mut due = DueSnapshots::default();
        for Subscription { send, sync_hz, .. } in subscriptions {
            match send {
                SendRule::Steady if is_steady_tick(tick, sync_hz) && due.steady.is_none() => {
                    let parts = EncodedEntities::split(entities, None);
                    due.steady = Some(SharedSnapshot { parts, surprise_delay: None });
                }
                SendRule::Surprise if !self.senders.contains_key(&sync_hz) => {
                    let mut sender =
                        idle_senders.remove(&sync_hz).unwrap_or_else(|| new_sender(sync_hz));
                    if let Some(snapshot) = snapshot_if_surprised(&mut sender, tick, entities) {
                        due.on_surprise.insert(sync_hz, snapshot);
                    }
                    self.senders.insert(sync_hz, sender);
                }
                SendRule::Steady | SendRule::Surprise => {}
            }
        }
        due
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
fn snapshot_if_surprised(
    sender: &mut Sender<EntityId, Pose>,
    tick: Tick,
    entities: &[(EntityId, Body)],
) -> Option<SharedSnapshot> {
    let time = tick.time().into();
    for &(id, body) in entities {
        sender.record(id, TimedBody { time, body }.sample());
    }
    let update = sender.end_tick(time)?;

    let mut paths = Paths::new();
    for (id, mut samples) in update.paths {
        // The last sample is the entity's body, which every snapshot has anyway.
        samples.pop();
        paths.insert(id, samples.into_iter().map(PathPoint::from).collect());
    }
    Some(SharedSnapshot {
        parts: EncodedEntities::split(entities, Some(&paths)),
        surprise_delay: Some(update.pacing.into()),
    })
}
