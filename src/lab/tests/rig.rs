//! A server and any number of clients, with the controls that a fault needs.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use crate::client::{Client, Mode, Session};
use crate::lab::network::Network;
use crate::lab::scenario::{Scenario, Script};
use crate::lab::settings::{Setting, Settings};
use crate::live::LaminarTransport;
use crate::logs::{LatencyLog, NoFiles};
use crate::measure::{History, Meters};
use crate::net::MemoryQueues;
use crate::net::link::Link;
use crate::server::ServerConfig;
use crate::world::{EntityId, Tick, nth_instant};

pub const BOT1: EntityId = EntityId::bot(1);
pub const BOT2: EntityId = EntityId::bot(2);
pub const BUFFERING: [Mode; 2] = [Mode::Buffered, Mode::Adaptive];

/// Settings from words such as `latency=50 mode=adaptive`.
pub fn settings(words: &str) -> Settings {
    let mut settings = Settings::default();
    for (name, value) in words.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        settings.apply(&Setting::named(name).unwrap().parse(value, &NoFiles).unwrap());
    }
    settings
}

pub fn scenario(words: &str, trace: Option<Arc<LatencyLog>>) -> Scenario {
    Scenario { settings: settings(words), trace, bots: 1, ..Scenario::default() }
}

pub fn for_seconds(seconds: u64, scenario: Scenario) -> Scenario {
    Scenario { duration: Some(Duration::from_secs(seconds)), ..scenario }
}

/// A minute on a 50 ms grid.
pub fn trace(mut round_trip_ms: impl FnMut(f64) -> Option<f64>) -> Arc<LatencyLog> {
    let row = |row| {
        let time = f64::from(row) / 20.0;
        format!(
            "{time:.2},{}\n",
            round_trip_ms(time).map_or(String::new(), |ms| format!("{ms:.1}"))
        )
    };
    Arc::new(
        LatencyLog::parse(
            &format!("time_s,rtt_ms\n{}", String::from_iter((0..1200).map(row))),
            Default::default(),
        )
        .unwrap(),
    )
}

/// Nothing arrives for 4 s from `start`, and then everything at once.
pub fn held_up(start: f64) -> Arc<LatencyLog> {
    trace(|time| {
        Some(
            60.0 + if (start..start + 4.0).contains(&time) {
                2000.0 * (start + 4.0 - time)
            } else {
                0.0
            },
        )
    })
}

pub struct Player {
    pub client: Client,
    pub meters: Meters,
    /// Kept only where a test asks for it, since its figures take time.
    pub history: Option<History>,
    pub settings: Settings,
    pub script: Script,
    pub clock_rate: f64,
    /// Runs no frames, though its network thread goes on.
    pub is_blocked: bool,
}

pub struct Rig {
    pub network: Network<LaminarTransport<MemoryQueues>>,
    pub players: Vec<Player>,
    pub fps: u64,
    config: ServerConfig,
    seeds: u64,
}

impl Rig {
    pub fn empty(first_tick: Tick) -> Self {
        let config = ServerConfig { bots: 2, ..ServerConfig::default() };
        Self {
            network: Network::new(config.clone(), Duration::ZERO, first_tick),
            players: Vec::new(),
            fps: 60,
            config,
            seeds: 0,
        }
    }

    pub fn new(words: &str, keys: &str) -> Self {
        Self::on_trace(words, keys, None)
    }

    pub fn on_trace(words: &str, keys: &str, trace: Option<Arc<LatencyLog>>) -> Self {
        let mut rig = Self::empty(Tick(0));
        rig.network.endpoint.server.set_world(settings(words).world());
        rig.add(words, keys, trace);
        rig
    }

    pub fn add(&mut self, words: &str, keys: &str, trace: Option<Arc<LatencyLog>>) {
        self.network.seats.push(Network::seat(Link::new(
            self.players.len() as u64,
            trace.map(|log| Arc::clone(&log.trace)),
        )));
        let client = self.new_client();
        self.players.push(Player {
            client,
            meters: Meters::default(),
            history: None,
            settings: settings(words),
            script: keys.parse().unwrap(),
            clock_rate: 1.0,
            is_blocked: false,
        });
    }

    /// The process dies without a word.
    pub fn kill(&mut self, seat: usize) {
        self.players[seat].is_blocked = true;
        self.network.seats[seat].keep_alive = None;
    }

    /// A new process, on the same port.
    pub fn restart(&mut self, seat: usize) {
        self.players[seat].client = self.new_client();
        self.players[seat].is_blocked = false;
    }

    pub fn restart_server(&mut self) {
        let seats = std::mem::take(&mut self.network.seats);
        self.network = Network::new(self.config.clone(), self.network.now, Tick(0));
        self.network.seats = seats;
    }

    /// Runs frames up to `seconds` on the rig's clock, and returns what `look` saw in each.
    pub fn watch_until<T>(&mut self, seconds: f64, mut look: impl FnMut(&Self) -> T) -> Vec<T> {
        let mut seen = Vec::new();
        loop {
            let frames_run = (self.network.now.as_secs_f64() * self.fps as f64 + 1e-3) as u64;
            let now = nth_instant(frames_run + 1, self.fps);
            if now.as_secs_f64() > seconds {
                return seen;
            }
            self.network.advance(now, |_, _| {});
            for (seat, player) in
                self.players.iter_mut().enumerate().filter(|(_, player)| !player.is_blocked)
            {
                let own_time = |time: Duration| {
                    if player.clock_rate == 1.0 { time } else { time.mul_f64(player.clock_rate) }
                };
                let endpoint = &mut self.network.seats[seat];
                endpoint.link.set_conditions(player.settings.conditions());
                endpoint
                    .arrivals
                    .iter_mut()
                    .for_each(|datagram| datagram.arrival = own_time(datagram.arrival));
                let keys = |tick| player.script.input_at(tick);
                self.network.frame(
                    seat,
                    &mut player.client,
                    own_time(now),
                    &player.settings.client(),
                    keys,
                );
                player.meters.watch(&player.client);
                player
                    .history
                    .iter_mut()
                    .for_each(|history| history.record(&player.client, &Mode::ALL.into()));
            }
            seen.push(look(self));
        }
    }

    pub fn run_until(&mut self, seconds: f64) {
        self.watch_until(seconds, |_| ());
    }

    pub fn session_of(&self, seat: usize) -> &Session {
        self.players[seat].client.session().expect("joined")
    }

    pub fn session(&self) -> &Session {
        self.session_of(0)
    }

    pub fn red(&self) -> Vec2 {
        self.network.endpoint.server.body_of(self.session().id).unwrap().position.units()
    }

    pub fn blue(&self, mode: Mode) -> Vec2 {
        self.session().entities.me().blue.by_mode[mode].position
    }

    pub fn bot(&self, id: EntityId, mode: Mode) -> Vec2 {
        self.session().entities.get(id).unwrap().blue.by_mode[mode].position
    }

    /// How far behind the server's clock the mode draws one's own square.
    pub fn behind_ms(&self, mode: Mode) -> f64 {
        let (session, now) = (self.session(), self.players[0].client.now());
        (session.red.server_time(now.into()).unwrap()
            - session.entities.me().blue.by_mode[mode].time)
            .ms()
    }

    pub fn input_lag_ms(&self, mode: Mode) -> f64 {
        self.players[0].meters.input_lag[mode].ms.last().unwrap()
    }

    /// The worst error in speed, as a share, of a path along the axes with one place a frame.
    pub fn unevenness(&self, places: &[Vec2]) -> f32 {
        let speed = |pair: &[Vec2]| (pair[1] - pair[0]).abs().element_sum() * self.fps as f32;
        places.windows(2).map(|pair| (speed(pair) / 240.0 - 1.0).abs()).reduce(f32::max).unwrap()
    }

    fn new_client(&mut self) -> Client {
        self.seeds += 1;
        Client::new(self.seeds)
    }
}

pub fn longest_step(places: &[Vec2]) -> f32 {
    places.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
}
