//! The client: one `Timeline`, a `Remote` for each entity, and a `Prediction` for the player.

use std::collections::BTreeMap;

use lerplab::smoothing::glam::{Quat, Vec3};
use lerplab::smoothing::{
    AdaptiveConfig, Drawn, EventQueue, Prediction, PredictionConfig, Presence, Remote, Sample,
    Seconds, Timeline,
};
use renet::{ConnectionConfig, DefaultChannel, RenetClient};

use crate::Fallible;
use crate::messages::{Event, Inputs, Snapshot, decode, encode};
use crate::world::{Id, Input, Passenger, Pose, Shot, TICK};

const TICKS_PER_SHOT: u64 = 20;
const TICKS_PER_WALK: u64 = 90;

pub struct Client {
    pub net: RenetClient,
    pub timeline: Timeline,
    remotes: BTreeMap<Id, Remote<Pose>>,
    /// The number of the rocket that each flash launches.
    flashes: EventQueue<u32>,
    player: Prediction<Passenger>,
    newest_snapshot: Option<Seconds>,
    is_paused: bool,
    /// Server time that has passed, and has not yet been run as a tick.
    unticked: Seconds,
    ticks: u64,
    next_shot: Option<Shot>,
}

/// What a game with a window would draw.
#[derive(Default)]
pub struct Picture {
    pub time: Option<Seconds>,
    pub entities: Vec<(Id, Drawn<Pose>)>,
    pub flashes: Vec<u32>,
    pub player: Vec3,
    /// The ferry, at the same time as the player who stands on it.
    pub ferry: Option<Drawn<Pose>>,
}

impl Client {
    pub fn new() -> Self {
        let mut net = RenetClient::new(ConnectionConfig::default());
        net.set_connected();
        let prediction = PredictionConfig::default().with_tick(TICK);
        Self {
            net,
            timeline: Timeline::new(AdaptiveConfig::default().with_tick(TICK))
                .with_always_sends(true),
            remotes: BTreeMap::new(),
            flashes: EventQueue::new(),
            player: Prediction::new(Passenger, Vec3::ZERO).with_config(prediction),
            newest_snapshot: None,
            is_paused: false,
            unticked: Seconds::ZERO,
            ticks: 0,
            next_shot: None,
        }
    }

    pub fn frame(&mut self, now: Seconds, elapsed: Seconds) -> Fallible<Picture> {
        while let Some(bytes) = self.net.receive_message(DefaultChannel::Unreliable) {
            self.on_snapshot(decode(&bytes)?, now);
        }
        while let Some(bytes) = self.net.receive_message(DefaultChannel::ReliableUnordered) {
            self.on_event(decode(&bytes)?);
        }
        if !self.is_paused {
            self.run_ticks(elapsed);
        }
        self.send_inputs()?;

        self.timeline.advance(now);
        let picture = self.draw(elapsed);
        self.aim(&picture);
        Ok(picture)
    }

    fn on_snapshot(&mut self, snapshot: Snapshot, now: Seconds) {
        let time = Seconds(snapshot.time);
        self.timeline.observe(time, now);
        self.player.reconcile(time, snapshot.player.into(), snapshot.inputs_applied);

        // A snapshot that comes after its time was drawn may hold an entity that has been dropped.
        let may_spawn = Some(time) > self.timeline.time();
        for entity in snapshot.entities {
            if may_spawn {
                self.remotes.entry(entity.id).or_default();
            }
            let pose = (entity.position.into(), Quat::from_array(entity.rotation));
            let velocity = (entity.velocity.into(), entity.spin.into());
            let sample = Sample::new(time, pose).with_velocity(velocity);
            if let Some(remote) = self.remotes.get_mut(&entity.id) {
                remote.receive(&self.timeline, sample);
            }
        }
        for id in snapshot.unchanged {
            if let Some(remote) = self.remotes.get_mut(&id) {
                remote.unchanged(&self.timeline, time);
            }
        }

        if Some(time) > self.newest_snapshot {
            self.newest_snapshot = Some(time);
        }
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::MuzzleFlash { time, rocket } => {
                self.flashes.push(Seconds(time), rocket);
            }
            Event::Paused(is_paused) => self.is_paused = is_paused,
            Event::Despawn { time, id } => {
                self.remotes.entry(id).or_default().despawn(Seconds(time))
            }
        }
    }

    fn run_ticks(&mut self, elapsed: Seconds) {
        // At the server's pace, so that it gets one input for each of its own ticks.
        self.unticked += elapsed * self.timeline.server_rate();
        while self.unticked >= TICK {
            self.unticked -= TICK;
            self.ticks += 1;
            let walks_left = (self.ticks / TICKS_PER_WALK).is_multiple_of(2);
            let fires = self.ticks.is_multiple_of(TICKS_PER_SHOT);
            self.player.apply(Input {
                walk: if walks_left { -1.0 } else { 1.0 },
                shot: if fires { self.next_shot } else { None },
            });
        }
    }

    fn send_inputs(&mut self) -> Fallible<()> {
        let message = Inputs {
            first_number: self.player.first_pending(),
            inputs: self.player.pending().copied().collect(),
            snapshot_time: self.newest_snapshot.map(|time| time.0),
        };
        self.net.send_message(DefaultChannel::Unreliable, encode(&message)?);
        Ok(())
    }

    fn draw(&mut self, elapsed: Seconds) -> Picture {
        let timeline = &self.timeline;
        let mut picture = Picture { time: timeline.time(), ..Picture::default() };

        self.remotes.retain(|_, remote| remote.presence(timeline) != Presence::Gone);
        for (&id, remote) in &mut self.remotes {
            if remote.presence(timeline) == Presence::Present
                && let Some(drawn) = remote.draw(timeline)
            {
                picture.entities.push((id, drawn));
            }
        }
        picture.flashes.extend(self.flashes.due(timeline.time()));

        picture.player = self.player.draw(elapsed, (self.unticked / TICK) as f32);
        if let Some(ferry) = self.remotes.get(&Id::Ferry)
            && let Some(player_time) = self.player.time()
        {
            picture.ferry = ferry.draw_at(timeline, player_time);
        }
        picture
    }

    /// The player aims perfectly at the far kart, or at a rocket while there is one.
    fn aim(&mut self, picture: &Picture) {
        let mut entities = picture.entities.iter();
        let target = entities.rfind(|(id, _)| matches!(id, Id::FarKart | Id::Rocket(_)));
        self.next_shot = target.map(|&(target, drawn)| {
            let (position, _) = drawn.position;
            // The target's own time, since the far kart is drawn further in the past than the rest.
            Shot { target, aim: position.into(), drawn_time: drawn.time.0 }
        });
    }
}
