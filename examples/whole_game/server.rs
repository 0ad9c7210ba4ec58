//! The server: an `InputQueue` for the player, and a `Rewind` for each thing that can be hit.

use std::collections::BTreeMap;

use lerplab::smoothing::glam::Vec3;
use lerplab::smoothing::{
    InputQueue, InputQueueConfig, Rewind, RewindConfig, Sample, Seconds, Smoothable,
};
use renet::{ClientId, ConnectionConfig, DefaultChannel, RenetServer};

use crate::Fallible;
use crate::messages::{EntityState, Event, Inputs, Snapshot, decode, encode};
use crate::world::{self, Id, Input, Passenger, Shot, TICK, true_pose};

pub const PLAYER: ClientId = 1;
const TICKS_PER_SNAPSHOT: u64 = 3;
const FAR_KART_SNAPSHOTS: u64 = 10;
/// Twice the default, since the far kart is drawn half a second further in the past than the rest.
const LONGEST_REWIND: Seconds = Seconds(2.0);
/// A shot hits if it is aimed within this many metres of the target's centre.
const HIT_RADIUS: f32 = 0.1;

pub struct Server {
    pub net: RenetServer,
    tick: u64,
    player: Vec3,
    inputs: InputQueue<Input>,
    /// The newest snapshot that the client is known to have.
    acknowledged: Option<Seconds>,
    /// The last tick in which the bus moved.
    bus_moved: Seconds,
    is_paused: bool,
    entities: Vec<Id>,
    histories: BTreeMap<Id, Rewind<Vec3>>,
}

/// What happened in one tick, for the report.
#[derive(Default)]
pub struct TickSummary {
    pub inputs_applied: u32,
    pub inputs_waiting: usize,
    pub shots: u32,
    pub hits: u32,
}

impl Server {
    pub fn new() -> Self {
        let mut net = RenetServer::new(ConnectionConfig::default());
        net.add_connection(PLAYER);
        Self {
            net,
            tick: 0,
            player: Vec3::ZERO,
            inputs: InputQueue::new(InputQueueConfig::default().with_tick(TICK)),
            acknowledged: None,
            bus_moved: Seconds::ZERO,
            is_paused: false,
            entities: Vec::new(),
            histories: BTreeMap::new(),
        }
    }

    pub fn tick(&mut self) -> Fallible<TickSummary> {
        self.tick += 1;
        self.receive_inputs()?;
        self.spawn_and_despawn()?;
        self.record_histories();

        if true_pose(Id::Bus, self.time()) != true_pose(Id::Bus, self.time() - TICK) {
            self.bus_moved = self.time();
        }

        // The ferry does not wait for inputs, so its half of the client's step runs in every tick.
        Passenger::ride(&mut self.player);
        let mut summary = TickSummary::default();
        // This is one input in nearly every tick, however they arrive.
        while let Some(input) = self.inputs.pop(self.tick) {
            Passenger::walk(&mut self.player, &input);
            summary.inputs_applied += 1;
            if let Some(shot) = input.shot {
                summary.shots += 1;
                summary.hits += u32::from(self.is_hit(shot));
            }
        }
        summary.inputs_waiting = self.inputs.depth();

        if self.tick.is_multiple_of(TICKS_PER_SNAPSHOT) {
            let bytes = encode(&self.snapshot())?;
            self.net.send_message(PLAYER, DefaultChannel::Unreliable, bytes);
        }
        Ok(summary)
    }

    /// Tells the client of a pause, so that it makes no inputs meanwhile.
    pub fn set_paused(&mut self, is_paused: bool) -> Fallible<()> {
        if is_paused != self.is_paused {
            self.is_paused = is_paused;
            self.send_event(&Event::Paused(is_paused))?;
        }
        Ok(())
    }

    fn send_event(&mut self, event: &Event) -> Fallible<()> {
        self.net.send_message(PLAYER, DefaultChannel::ReliableUnordered, encode(event)?);
        Ok(())
    }

    /// The server's time is its count of ticks, however long they really took.
    fn time(&self) -> Seconds {
        TICK * self.tick as f64
    }

    fn receive_inputs(&mut self) -> Fallible<()> {
        while let Some(bytes) = self.net.receive_message(PLAYER, DefaultChannel::Unreliable) {
            let message: Inputs = decode(&bytes)?;
            self.inputs.receive(message.first_number, message.inputs);
            let snapshot_time = message.snapshot_time.map(Seconds);
            if snapshot_time > self.acknowledged {
                self.acknowledged = snapshot_time;
            }
        }
        Ok(())
    }

    fn spawn_and_despawn(&mut self) -> Fallible<()> {
        let entities = world::entities_at(self.time());
        let mut events = Vec::new();
        for &id in &entities {
            if let Id::Rocket(rocket) = id
                && !self.entities.contains(&id)
            {
                events.push(Event::MuzzleFlash { time: self.time().0, rocket });
            }
        }
        for &id in &self.entities {
            if let Id::Rocket(rocket) = id
                && !entities.contains(&id)
            {
                let time = world::burst_time(rocket);
                self.histories.entry(id).or_default().despawn(time);
                events.push(Event::Despawn { time: time.0, id });
            }
        }
        for event in events {
            self.send_event(&event)?;
        }
        self.entities = entities;
        Ok(())
    }

    fn record_histories(&mut self) {
        let now = self.time();
        let config = RewindConfig::default().with_longest(LONGEST_REWIND);
        for &id in &self.entities {
            let (position, _) = true_pose(id, now);
            let history = self.histories.entry(id).or_insert_with(|| Rewind::new(config));
            history.record(Sample::new(now, position));
        }
        // What has despawned is kept for as long as a shooter may still see it.
        self.histories.retain(|&id, _| match id {
            Id::Rocket(rocket) => now < world::burst_time(rocket) + LONGEST_REWIND,
            _ => true,
        });
    }

    fn is_hit(&self, shot: Shot) -> bool {
        let history = self.histories.get(&shot.target);
        let seen = history.and_then(|history| history.seen_at(Seconds(shot.drawn_time)));
        seen.is_some_and(|target| target.position.distance(shot.aim.into()) < HIT_RADIUS)
    }

    fn snapshot(&self) -> Snapshot {
        let now = self.time();
        let mut snapshot = Snapshot {
            time: now.0,
            player: self.player.into(),
            inputs_applied: self.inputs.inputs_applied(),
            entities: Vec::new(),
            unchanged: Vec::new(),
        };
        let is_far_karts_turn = self.tick.is_multiple_of(TICKS_PER_SNAPSHOT * FAR_KART_SNAPSHOTS);
        // The bus is sent until the client is known to have a snapshot from after its stop.
        let client_has_bus = self.acknowledged > Some(self.bus_moved);
        for &id in &self.entities {
            match id {
                Id::FarKart if !is_far_karts_turn => {}
                Id::TunnelKart if world::is_in_tunnel(now) => {}
                Id::Bus if client_has_bus => snapshot.unchanged.push(id),
                _ => snapshot.entities.push(entity_state(id, now)),
            }
        }
        snapshot
    }
}

fn entity_state(id: Id, now: Seconds) -> EntityState {
    let (position, rotation) = true_pose(id, now);
    let (travel, turn) = true_pose(id, now - TICK).delta_to((position, rotation));
    EntityState {
        id,
        position: position.into(),
        rotation: rotation.into(),
        velocity: (travel / TICK.as_f32()).into(),
        spin: (turn / TICK.as_f32()).into(),
    }
}
