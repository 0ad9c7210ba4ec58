//! A server and any number of clients, with the controls that it takes to cause a fault.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use crate::client::{Client, Mode, Session};
use crate::lab::network::Network;
use crate::lab::scenario::{Scenario, Script};
use crate::lab::settings::{Setting, Settings};
use crate::live::LaminarTransport;
use crate::logs::{LatencyLog, NO_FILES, TraceOptions};
use crate::measure::{History, Meters};
use crate::net::MemoryQueues;
use crate::net::link::Link;
use crate::server::ServerConfig;
use crate::smoothing::Seconds;
use crate::world::{EntityId, Tick, nth_instant};

pub const BOT1: EntityId = EntityId::bot(1);
pub const BOT2: EntityId = EntityId::bot(2);
pub const BUFFERING: [Mode; 2] = [Mode::Buffered, Mode::Adaptive];

/// The speed of a square along one axis, in units a second.
const SPEED: f32 = 240.0;

type LaminarNetwork = Network<LaminarTransport<MemoryQueues>>;

/// Settings from words such as `latency=50 mode=adaptive`.
pub fn settings(words: &str) -> Settings {
    let mut settings = Settings::default();
    for word in words.split_whitespace() {
        let (name, value) = word.split_once('=').unwrap();
        let change = Setting::named(name).unwrap().parse(value, &NO_FILES).unwrap();
        settings.apply(&change);
    }
    settings
}

/// A scenario with one bot.
pub fn scenario(words: &str, trace: Option<Arc<LatencyLog>>) -> Scenario {
    Scenario { settings: settings(words), trace, bots: 1, ..Scenario::default() }
}

pub fn for_seconds(seconds: u64, scenario: Scenario) -> Scenario {
    Scenario { duration: Some(Duration::from_secs(seconds)), ..scenario }
}

/// A minute with a probe every 50 ms. `round_trip_ms` is given each one's time in seconds, and
/// returns `None` to lose it.
pub fn trace(mut round_trip_ms: impl FnMut(f64) -> Option<f64>) -> Arc<LatencyLog> {
    let mut csv = "time_s,rtt_ms\n".to_owned();
    for row in 0..1200 {
        let time = f64::from(row) / 20.0;
        csv += &match round_trip_ms(time) {
            Some(ms) => format!("{time:.2},{ms:.1}\n"),
            None => format!("{time:.2},\n"),
        };
    }
    Arc::new(LatencyLog::parse(&csv, TraceOptions::default()).unwrap())
}

/// Nothing arrives for 4 s from `start`, and then everything at once.
pub fn held_up(start: f64) -> Arc<LatencyLog> {
    let end = start + 4.0;
    trace(|time| {
        let seconds_held = if (start..end).contains(&time) { end - time } else { 0.0 };
        // Each direction has half of a round trip.
        Some(60.0 + 2000.0 * seconds_held)
    })
}

pub struct TestClient {
    pub client: Client,
    pub meters: Meters,
    /// Kept only where a test asks for it, since its figures take time.
    pub history: Option<History>,
    pub settings: Settings,
    pub script: Script,
    /// Above 1, its clock runs fast.
    pub clock_rate: f64,
    /// Runs no frames, though its network thread goes on.
    pub is_blocked: bool,
}

impl TestClient {
    fn own_clock(&self, time: Duration) -> Duration {
        if self.clock_rate == 1.0 { time } else { time.mul_f64(self.clock_rate) }
    }

    fn run_frame(&mut self, network: &mut LaminarNetwork, index: usize) {
        let endpoint = &mut network.clients[index];
        endpoint.link.set_conditions(self.settings.conditions());
        for datagram in &mut endpoint.arrivals {
            datagram.arrival = self.own_clock(datagram.arrival);
        }

        let now = self.own_clock(network.now);
        let read_input = |tick| self.script.input_at(tick);
        network.run_client_frame(index, &mut self.client, now, &self.settings.client(), read_input);

        self.meters.on_frame(&self.client);
        if let Some(history) = &mut self.history {
            history.record(&self.client, &Mode::ALL.into());
        }
    }
}

/// A method that takes no player's index is about the first player.
pub struct Rig {
    pub network: LaminarNetwork,
    pub players: Vec<TestClient>,
    pub fps: u64,
    config: ServerConfig,
    clients_started: u64,
}

impl Rig {
    /// A server with two bots, and no players yet.
    pub fn empty(first_tick: Tick) -> Self {
        let config = ServerConfig { bots: 2, ..ServerConfig::default() };
        Self {
            network: Network::new(config.clone(), Duration::ZERO, first_tick),
            players: Vec::new(),
            fps: 60,
            config,
            clients_started: 0,
        }
    }

    /// One player, with the `settings` in `words` and the script in `keys`.
    pub fn new(words: &str, keys: &str) -> Self {
        Self::on_trace(words, keys, None)
    }

    pub fn on_trace(words: &str, keys: &str, trace: Option<Arc<LatencyLog>>) -> Self {
        let mut rig = Self::empty(Tick(0));
        rig.network.server_mut().set_world(settings(words).world());
        rig.add_player(words, keys, trace);
        rig
    }

    pub fn add_player(&mut self, words: &str, keys: &str, log: Option<Arc<LatencyLog>>) {
        let link_seed = self.players.len() as u64;
        let trace = log.map(|log| Arc::clone(&log.trace));
        self.network.add_client(Link::new(link_seed, trace));

        let client = self.new_client();
        self.players.push(TestClient {
            client,
            meters: Meters::default(),
            history: None,
            settings: settings(words),
            script: keys.parse().unwrap(),
            clock_rate: 1.0,
            is_blocked: false,
        });
    }

    fn new_client(&mut self) -> Client {
        self.clients_started += 1;
        let seed = self.clients_started;
        Client::new(seed)
    }

    /// The player's process dies without a word.
    pub fn kill(&mut self, index: usize) {
        self.players[index].is_blocked = true;
        self.network.clients[index].keep_alive = None;
    }

    /// The player starts a new process, on the same port.
    pub fn restart(&mut self, index: usize) {
        self.players[index].client = self.new_client();
        self.players[index].is_blocked = false;
    }

    pub fn restart_server(&mut self) {
        let clients = std::mem::take(&mut self.network.clients);
        self.network = Network::new(self.config.clone(), self.network.now, Tick(0));
        self.network.clients = clients;
    }

    /// Runs frames up to `seconds` on the rig's clock, and returns what `observe` saw in each.
    pub fn watch_until<T>(&mut self, seconds: f64, mut observe: impl FnMut(&Self) -> T) -> Vec<T> {
        let mut seen = Vec::new();
        while self.next_frame_time().as_secs_f64() <= seconds {
            self.network.advance(self.next_frame_time(), |_, _| {});
            for (index, player) in self.players.iter_mut().enumerate() {
                if !player.is_blocked {
                    player.run_frame(&mut self.network, index);
                }
            }
            seen.push(observe(self));
        }
        seen
    }

    pub fn run_until(&mut self, seconds: f64) {
        self.watch_until(seconds, |_| ());
    }

    /// Worked out from the clock, since a test may change `fps` at any time.
    fn next_frame_time(&self) -> Duration {
        // A frame's time is rounded down, so it needs a little help to count as a whole frame.
        let frames_run = (self.network.now.as_secs_f64() * self.fps as f64 + 1e-3) as u64;
        nth_instant(frames_run + 1, self.fps)
    }

    pub fn session_of(&self, index: usize) -> &Session {
        self.players[index].client.session().expect("joined")
    }

    pub fn session(&self) -> &Session {
        self.session_of(0)
    }

    pub fn green(&self) -> Vec2 {
        self.session().own.green.drawn.position
    }

    /// Straight from the server.
    pub fn red(&self) -> Vec2 {
        self.network.server().body_of(self.session().id).unwrap().position.units()
    }

    pub fn blue(&self, mode: Mode) -> Vec2 {
        self.session().entities.me().blue.by_mode[mode].position
    }

    pub fn bot(&self, id: EntityId, mode: Mode) -> Vec2 {
        self.session().entities.get(id).unwrap().blue.by_mode[mode].position
    }

    /// How many entities the player sees besides its own.
    pub fn others_seen(&self) -> usize {
        self.session().entities.others().count()
    }

    /// How far behind the server's clock the mode draws one's own square.
    pub fn behind_ms(&self, mode: Mode) -> f64 {
        let session = self.session();
        let now = self.players[0].client.now();
        let server_time = session.red.server_time(now.into()).unwrap();
        let drawn_time = session.entities.me().blue.by_mode[mode].time;
        (server_time - drawn_time).as_millis()
    }

    /// The input lag of the last press.
    pub fn input_lag_ms(&self, mode: Mode) -> f64 {
        self.players[0].meters.input_lag[mode].ms.last_since(Seconds::ZERO).unwrap()
    }

    /// The worst error in speed, as a fraction. The positions are one a frame, along the axes.
    pub fn unevenness(&self, positions: &[Vec2]) -> f32 {
        let speed_error = |&[before, after]: &[Vec2; 2]| {
            let speed = (after - before).abs().element_sum() * self.fps as f32;
            (speed / SPEED - 1.0).abs()
        };
        positions.array_windows().map(speed_error).reduce(f32::max).unwrap()
    }
}

pub fn longest_step(positions: &[Vec2]) -> f32 {
    let steps = positions.array_windows().map(|[before, after]| before.distance(*after));
    steps.fold(0.0, f32::max)
}
