//! Random games for the promises: a runner in a yard, a server, a link and a client.

use glam::Vec3;
use proptest::prelude::*;

use super::*;

/// In metres a second.
pub const SPEED: f32 = 7.0;
/// The yard's walls are this many metres from its middle, and its floor is at a height of 0.
pub const YARD: f32 = 6.0;
pub const DURATION: Seconds = Seconds(14.0);
/// When an upset begins.
pub const UPSET: f64 = 6.0;

pub fn within_yard(place: Vec3) -> Vec3 {
    place.clamp(Vec3::new(-YARD, 0.0, -YARD), Vec3::new(YARD, f32::MAX, YARD))
}

#[derive(Clone, Copy, Debug)]
pub struct Traffic {
    pub tick_hz: u32,
    pub send_hz: u32,
    pub frame_hz: u32,
    pub sends_velocity: bool,
    pub on_surprise: bool,
    pub latency: f64,
    pub jitter: f64,
    /// The chance that a burst of three losses, on average, begins.
    pub loss: f64,
    pub upset: Upset,
    pub seed: u64,
}

/// Something that goes wrong once. Each holds its length in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upset {
    None,
    Outage(f64),
    /// An outage whose packets all come at its end.
    Backlog(f64),
    /// The server stands still, and does not catch up.
    Pause(f64),
    /// The client draws no frames.
    Freeze(f64),
    ServerClock(f64),
    ClientClock(f64),
}

impl Upset {
    pub fn end(self) -> f64 {
        match self {
            Self::Outage(length)
            | Self::Backlog(length)
            | Self::Pause(length)
            | Self::Freeze(length) => UPSET + length,
            Self::None | Self::ServerClock(_) | Self::ClientClock(_) => UPSET,
        }
    }
}

pub fn upsets() -> impl Strategy<Value = Upset> {
    let length = || prop_oneof![0.1..0.6, 0.6..4.0];
    let step = || prop_oneof![-1.0..1.0, -6.0..6.0, -100.0..100.0];
    prop_oneof![
        length().prop_map(Upset::Outage),
        length().prop_map(Upset::Backlog),
        length().prop_map(Upset::Pause),
        length().prop_map(Upset::Freeze),
        step().prop_map(Upset::ServerClock),
        step().prop_map(Upset::ClientClock),
    ]
}

/// Steady sending on a link with jitter and loss, and no upset.
pub fn traffic() -> impl Strategy<Value = Traffic> {
    let rates = [(60, 60), (60, 30), (60, 20), (60, 10), (60, 5), (30, 30), (30, 20), (128, 32)];
    let link = (0.02..0.15, 0.0..0.02, prop_oneof![Just(0.0), 0.0..0.05]);
    let frame_hz = prop::sample::select(&[30, 60, 144]);
    (prop::sample::select(rates.to_vec()), frame_hz, any::<bool>(), link, any::<u64>()).prop_map(
        |((tick_hz, send_hz), frame_hz, sends_velocity, (latency, jitter, loss), seed)| Traffic {
            tick_hz,
            send_hz,
            frame_hz,
            sends_velocity,
            on_surprise: false,
            latency,
            jitter,
            loss,
            upset: Upset::None,
            seed,
        },
    )
}

/// One frame of a client.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    /// In true time, which neither clock need show.
    pub now: f64,
    /// What the server's clock then shows.
    pub server_time: Seconds,
    /// The latest time of any update that has arrived.
    pub newest_time: Seconds,
    pub drawn: Drawn<Vec3>,
}

pub type Sent = Vec<(f64, Update<u8, Vec3>)>;

impl Traffic {
    pub fn tick(&self) -> Seconds {
        Seconds(1.0 / f64::from(self.tick_hz))
    }

    /// One place for each tick, of a runner who turns and jumps at random, and stops at the walls.
    pub fn runner(&self) -> Vec<Vec3> {
        let tick = self.tick().as_f32();
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut place = Vec3::ZERO;
        let mut velocity = Vec3::X * SPEED;
        let step = |_| {
            if random.f32() < tick {
                let (sin, cos) = (random.f32() * std::f32::consts::TAU).sin_cos();
                velocity = Vec3::new(cos * SPEED, velocity.y, sin * SPEED);
            }
            if place.y == 0.0 {
                velocity.y = if random.f32() < tick { 7.5 } else { 0.0 };
            }
            velocity.y -= 20.0 * tick;
            place = within_yard(place + velocity * tick);
            place
        };
        (0..self.tick_count()).map(step).collect()
    }

    /// The same, of one who runs straight on for ever.
    pub fn sprinter(&self) -> Vec<Vec3> {
        (0..self.tick_count())
            .map(|tick| Vec3::X * SPEED * tick as f32 * self.tick().as_f32())
            .collect()
    }

    fn tick_count(&self) -> usize {
        (DURATION / self.tick()) as usize
    }

    fn server_clock(&self, now: f64) -> Seconds {
        Seconds(match self.upset {
            Upset::Pause(length) => now - (now - UPSET).clamp(0.0, length),
            Upset::ServerClock(step) if now > UPSET => now + step,
            _ => now,
        })
    }

    /// Each update of entity 0, with the true time at which it is sent.
    pub fn send(&self, places: &[Vec3]) -> Sent {
        let new_sender = if self.on_surprise { Sender::on_surprise } else { Sender::steady };
        let mut sender = new_sender(self.tick(), self.send_hz.into()).unwrap();
        let mut sent = Vec::new();
        for (tick, &place) in places.iter().enumerate() {
            let mut now = self.tick().0 * tick as f64;
            if let Upset::Pause(length) = self.upset
                && now > UPSET
            {
                now += length;
            }
            let mut sample = Sample::new(self.server_clock(now), place);
            if self.sends_velocity {
                let before = places[tick.max(1) - 1];
                sample = sample.with_velocity((place - before) / self.tick().as_f32());
            }
            sender.record(0, sample);
            sent.extend(sender.end_tick(sample.time).map(|update| (now, update)));
        }
        sent
    }

    /// The updates that arrive, with their arrivals in true time, in that order.
    pub fn carry<Payload>(&self, sent: Vec<(f64, Payload)>) -> Vec<(f64, Payload)> {
        let mut random = fastrand::Rng::with_seed(!self.seed);
        let mut is_in_burst = false;
        let mut arrived = Vec::new();
        for (time, payload) in sent {
            is_in_burst = random.f64() < if is_in_burst { 2.0 / 3.0 } else { self.loss };
            let arrival = time + self.latency + self.jitter * (2.0 * random.f64() - 1.0);
            let is_upset = (UPSET..self.upset.end()).contains(&arrival);
            match self.upset {
                _ if is_in_burst => {}
                Upset::Outage(_) if is_upset => {}
                Upset::Backlog(_) if is_upset => arrived.push((self.upset.end(), payload)),
                _ => arrived.push((arrival, payload)),
            }
        }
        arrived.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        arrived
    }

    /// Each frame's true time, and what the client's clock shows.
    pub fn frames(&self) -> impl Iterator<Item = (f64, Seconds)> {
        let count = (DURATION.0 - 0.5) * f64::from(self.frame_hz);
        (0..count as u32).filter_map(|frame| {
            let now = f64::from(frame) / f64::from(self.frame_hz);
            match self.upset {
                Upset::Freeze(_) if (UPSET..self.upset.end()).contains(&now) => None,
                Upset::ClientClock(step) if now > UPSET => Some((now, Seconds(500.0 + now + step))),
                _ => Some((now, Seconds(500.0 + now))),
            }
        })
    }

    /// What a client draws of entity 0, with the yard as its level or with none.
    pub fn show(&self, config: impl Technique, sent: Sent, has_level: bool) -> Vec<Shown> {
        let mut replicas = Replicas::new();
        replicas.set_technique(config).unwrap();
        let mut arrived = self.carry(sent).into_iter().peekable();
        let mut newest_time = Seconds::LONG_AGO;
        let mut frames = Vec::new();
        for (now, client_time) in self.frames() {
            while let Some((arrival, update)) = arrived.next_if(|(arrival, _)| *arrival <= now) {
                newest_time = newest_time.max(update.time);
                // A frozen game notes no arrivals.
                let waited = (now - arrival).min(1.0 / f64::from(self.frame_hz));
                replicas.receive(&update, client_time - Seconds(waited));
            }
            let picture = if has_level {
                replicas.frame_within(client_time, |_, from, to| {
                    assert_eq!(
                        from,
                        within_yard(from),
                        "the level is asked to start inside itself"
                    );
                    within_yard(to)
                })
            } else {
                replicas.frame(client_time)
            };
            let server_time = self.server_clock(now);
            frames.extend(picture.first().map(|&(_, drawn)| Shown {
                now,
                server_time,
                newest_time,
                drawn,
            }));
        }
        frames
    }

    pub fn play(&self, config: impl Technique, places: &[Vec3]) -> Vec<Shown> {
        self.show(config, self.send(places), false)
    }
}

pub fn encode(update: &Update<u8, Vec3>) -> Vec<u8> {
    bincode::serde::encode_to_vec(update, bincode::config::standard()).unwrap()
}

pub fn decode(bytes: &[u8]) -> Option<Update<u8, Vec3>> {
    let config = bincode::config::standard().with_limit::<65_536>();
    bincode::serde::decode_from_slice(bytes, config).ok().map(|(update, _)| update)
}
