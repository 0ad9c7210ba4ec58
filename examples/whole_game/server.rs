//! The server: a `Sender` for what the client sees and shoots at, and an `InputQueue` for its inputs.

use lerplab::smoothing::glam::Vec3;
use lerplab::smoothing::{InputQueue, Rule, Sample, Seconds, Sender};
use renet::{ClientId, ConnectionConfig, DefaultChannel, RenetServer};

use crate::Fallible;
use crate::messages::{Event, Inputs, Snapshot, decode, encode};
use crate::world::{Body, Hands, Id, Input, Place, Running, Shot, TICK};

pub const PLAYER: ClientId = 1;
const RUNNERS: u64 = 8;
/// The drone is far away, so it is in one update of this many.
const DRONE_UPDATES: u16 = 6;
/// A rocket is launched this often, and bursts after its flight.
const TICKS_PER_ROCKET: u64 = 120;
const FLIGHT_TICKS: u64 = 32;
/// Each burst throws the player upward, which its prediction cannot foresee. In metres a second.
const KNOCKBACK: f32 = 4.0;
/// A shot hits if it is aimed within this many metres of a target's centre.
pub const HIT_RADIUS: f32 = 0.25;

pub struct Server {
    pub net: RenetServer,
    sender: Sender<Id, Place>,
    inputs: InputQueue<Input>,
    tick: u64,
    player: Body,
    runners: Vec<(Body, Hands)>,
    is_paused: bool,
}

/// What happened in one tick, for the report.
#[derive(Default)]
pub struct TickSummary {
    pub runners: Vec<Place>,
    pub shots: u32,
    pub hits: u32,
    pub update_bytes: usize,
}

impl Server {
    pub fn new(sender: Sender<Id, Place>, seed: u64) -> Self {
        let mut net = RenetServer::new(ConnectionConfig::default());
        net.add_connection(PLAYER);
        let runners =
            (0..RUNNERS).map(|number| (Body::AT_SPAWN, Hands::new(seed * RUNNERS + number)));
        Self {
            net,
            inputs: sender.input_queue(),
            sender,
            tick: 0,
            player: Body::AT_SPAWN,
            runners: runners.collect(),
            is_paused: false,
        }
    }

    pub fn tick(&mut self) -> Fallible<TickSummary> {
        self.tick += 1;
        let now = self.time();
        let mut summary = TickSummary::default();

        // 1. Move the player. That is by one input in nearly every tick, however they arrive.
        while let Some(bytes) = self.net.receive_message(PLAYER, DefaultChannel::Unreliable) {
            let message: Inputs = decode(&bytes)?;
            self.inputs.receive(message.first_number, message.inputs);
        }
        while let Some(input) = self.inputs.pop(self.tick) {
            Running.step(&mut self.player, &input);
            if let Some(shot) = &input.shot {
                summary.shots += 1;
                summary.hits += u32::from(self.is_hit(shot));
            }
        }

        // 2. Move everything else, and record it. What is no longer recorded has despawned.
        for (number, (body, hands)) in (0..).zip(&mut self.runners) {
            Running.step(body, &hands.next_input());
            self.sender.record(Id::Runner(number), Sample::new(now, body.place));
            summary.runners.push(body.place);
        }
        let angle = now.as_f32() / 2.0;
        let drone = Vec3::new(angle.cos(), 1.0, angle.sin()) * 10.0;
        self.sender.record_seldom(Id::Drone, Sample::new(now, drone), DRONE_UPDATES);
        self.move_rocket()?;

        // 3. Send an update, if one is due.
        if let Some(update) = self.sender.end_tick(now) {
            summary.update_bytes = encode(&update)?.len();
            let inputs_applied = self.inputs.inputs_applied();
            let snapshot = Snapshot { update, player: self.player, inputs_applied };
            self.net.send_message(PLAYER, DefaultChannel::Unreliable, encode(&snapshot)?);
        }
        Ok(summary)
    }

    /// Each target is put back where the shooter saw it.
    fn is_hit(&self, shot: &Shot) -> bool {
        let mut targets = self.sender.rewind(&shot.view);
        targets.any(|(_id, target)| target.position.distance(shot.aim) < HIT_RADIUS)
    }

    fn move_rocket(&mut self) -> Fallible<()> {
        let rocket = (self.tick / TICKS_PER_ROCKET) as u32;
        let ticks_flown = self.tick % TICKS_PER_ROCKET;
        if ticks_flown == 0 {
            self.send_event(&Event::MuzzleFlash { time: self.time(), rocket })?;
        }
        if ticks_flown < FLIGHT_TICKS {
            let place = Vec3::new(-8.0, 0.5 * ticks_flown as f32, 0.0);
            self.sender.record(Id::Rocket(rocket), Sample::new(self.time(), place));
        } else if ticks_flown == FLIGHT_TICKS {
            self.player.upward_speed += KNOCKBACK;
        }
        Ok(())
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
        self.net.send_message(PLAYER, DefaultChannel::ReliableOrdered, encode(event)?);
        Ok(())
    }

    /// The server's time is its count of ticks, however long they really took.
    pub fn time(&self) -> Seconds {
        TICK * self.tick as f64
    }
}
