//! y_li's article in one file: a server that moves every square, and clients that interpolate.
//! It uses nothing from lerplab. Run each line in a terminal of its own, and press the arrows:
//!
//! ```sh
//! cargo run --example article -- --role server
//! cargo run --example article -- --role client
//! cargo run --example article -- --role client
//! ```
//!
//! Green is *local*: it obeys the keys at once. Blue is the *client*: it follows the server.
//! Red, the server's own view, is left out, and so is any care for packets that arrive out of order.
//! As in the article, a snapshot is timed by the frame that sees it. lerplab times it by its arrival.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::{Parser, ValueEnum};
use laminar::{Packet, Socket, SocketEvent};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The time between two snapshots: 20 Hz. Try 200 ms, which is the article's 5 Hz.
const SYNC_INTERVAL: Duration = Duration::from_millis(50);
const PIXELS_PER_SECOND: f32 = 240.0;
const FIELD: Vec2 = vec2(640.0, 400.0);
const SQUARE: Vec2 = vec2(32.0, 32.0);

// ---- The interpolation: the subject of the article ----

/// One square's interpolation state. Times are in seconds, and the article's names in brackets.
#[derive(Default)]
pub struct Interpolation {
    /// Where the square was drawn when P2 arrived (`m_From`).
    p1: Vec2,
    /// The newest position from the server (`m_To`).
    p2: Vec2,
    /// Where the square is drawn now (`transform.position`).
    p: Vec2,
    /// When P2 arrived (`m_LastSyncFrameReceivingTimestamp`).
    last_arrival: f64,
    /// The measured time between the last two arrivals (`m_DelayBetween2SyncFrames`).
    sync_delay: f32,
    /// The time since P2 arrived (`m_ElapsedTimeSinceSync`).
    elapsed: f32,
}

impl Interpolation {
    /// A square that is seen for the first time.
    pub fn new(position: Vec2, now: f64) -> Self {
        Self { p1: position, p2: position, p: position, last_arrival: now, ..Self::default() }
    }

    /// The article's `OnReceive`: starts toward the position in a snapshot.
    pub fn on_snapshot(&mut self, position: Vec2, now: f64) {
        self.p1 = self.p;
        self.p2 = position;
        self.sync_delay = (now - self.last_arrival) as f32;
        self.last_arrival = now;
        self.elapsed = 0.0;
    }

    /// The article's `OnUpdate`: says where to draw the square in this frame.
    pub fn on_frame(&mut self, delta_time: f32) -> Vec2 {
        self.elapsed += delta_time;
        // Like Unity's `Lerp`, t stops at 1: the square waits at P2 when the next snapshot is late.
        let t = if self.elapsed < self.sync_delay { self.elapsed / self.sync_delay } else { 1.0 };
        self.p = (1.0 - t) * self.p1 + t * self.p2;
        self.p
    }
}

// ---- What the server and the client share ----

/// From a client, every frame. It sends what the player wants, and never a position.
#[derive(Serialize, Deserialize)]
struct Input {
    direction: [f32; 2],
}

/// From the server, every `SYNC_INTERVAL`. The article calls it a sync frame.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    your_id: u32,
    positions: BTreeMap<u32, [f32; 2]>,
}

/// Sends a message unreliably. A lost one needs no repeat, since a newer one follows.
fn send(socket: &mut Socket, to: SocketAddr, message: &impl Serialize) {
    if let Ok(bytes) = bincode::serde::encode_to_vec(message, bincode::config::standard()) {
        let _ = socket.send(Packet::unreliable(to, bytes));
    }
}

fn decode<T: DeserializeOwned>(packet: &Packet) -> Option<T> {
    // Without a limit, a few stray bytes could ask for any amount of memory.
    let config = bincode::config::standard().with_limit::<4096>();
    let (message, _length) = bincode::serde::decode_from_slice(packet.payload(), config).ok()?;
    Some(message)
}

/// The movement rule. The server runs it for every square, and a client for green alone.
fn step(position: Vec2, direction: Vec2, delta_time: f32) -> Vec2 {
    let velocity = direction.normalize_or_zero() * PIXELS_PER_SECOND;
    (position + velocity * delta_time).clamp(Vec2::ZERO, FIELD - SQUARE)
}

// ---- The server ----

struct Player {
    id: u32,
    position: Vec2,
    direction: Vec2,
}

fn run_server(mut socket: Socket) -> ! {
    let mut players: BTreeMap<SocketAddr, Player> = BTreeMap::new();
    let mut last_id = 0;
    let mut last_pass = Instant::now();
    let mut next_snapshot = last_pass;
    loop {
        let now = Instant::now();
        let delta_time = (now - last_pass).as_secs_f32();
        last_pass = now;

        // 1. Receive inputs. A client joins by sending one, and leaves by falling silent.
        socket.manual_poll(now);
        while let Some(event) = socket.recv() {
            match event {
                SocketEvent::Packet(packet) => {
                    let Some(input) = decode::<Input>(&packet) else { continue };
                    let player = players.entry(packet.addr()).or_insert_with(|| {
                        last_id += 1;
                        let position = vec2(300.0, 40.0 + 64.0 * (last_id % 5) as f32);
                        Player { id: last_id, position, direction: Vec2::ZERO }
                    });
                    player.direction = input.direction.into();
                }
                SocketEvent::Timeout(address) => _ = players.remove(&address),
                _ => {}
            }
        }

        // 2. Move every square. Only the server decides where they are.
        for player in players.values_mut() {
            player.position = step(player.position, player.direction, delta_time);
        }

        // 3. At the sync rate, tell everyone where everyone is.
        if now >= next_snapshot {
            next_snapshot = now + SYNC_INTERVAL;
            for (&address, recipient) in &players {
                let positions = players.values().map(|player| (player.id, player.position.into()));
                let snapshot = Snapshot { your_id: recipient.id, positions: positions.collect() };
                send(&mut socket, address, &snapshot);
            }
            socket.manual_poll(now); // laminar only sends when it is polled.
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

// ---- The client ----

async fn run_client(mut socket: Socket, server: SocketAddr) {
    let mut blue_squares: BTreeMap<u32, Interpolation> = BTreeMap::new();
    let mut own_id = 0;
    let mut green: Option<Vec2> = None;
    let start = Instant::now();
    let mut last_frame = 0.0;
    loop {
        let now = start.elapsed().as_secs_f64();
        let delta_time = (now - last_frame) as f32;
        last_frame = now;

        // 1. Send the keys: the article's `OnSend`.
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let direction = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        send(&mut socket, server, &Input { direction: direction.into() });

        // 2. Receive snapshots. Each gives every blue square a new P2.
        socket.manual_poll(Instant::now());
        while let Some(event) = socket.recv() {
            if let SocketEvent::Timeout(_) = event {
                blue_squares.clear();
                green = None;
            }
            let SocketEvent::Packet(packet) = event else { continue };
            let Some(snapshot) = decode::<Snapshot>(&packet) else { continue };
            own_id = snapshot.your_id;
            blue_squares.retain(|id, _| snapshot.positions.contains_key(id));
            for (id, position) in snapshot.positions {
                let position = Vec2::from(position);
                let square = blue_squares.entry(id).or_insert(Interpolation::new(position, now));
                square.on_snapshot(position, now);
            }
        }

        // 3. Draw each blue square between its P1 and its P2.
        clear_background(BLACK);
        for square in blue_squares.values_mut() {
            let p = square.on_frame(delta_time);
            draw_rectangle(p.x, p.y, SQUARE.x, SQUARE.y, BLUE);
        }

        // 4. Move and draw green. It starts on your blue square, and never hears from the server.
        if let Some(own) = blue_squares.get(&own_id) {
            let local = green.get_or_insert(own.p);
            *local = step(*local, direction, delta_time);
            draw_rectangle_lines(local.x, local.y, SQUARE.x, SQUARE.y, 8.0, GREEN);
            let text = format!("Press the arrows. Sync delay: {:.0} ms", own.sync_delay * 1000.0);
            draw_text(&text, 12.0, 28.0, 32.0, WHITE);
        } else {
            draw_text(format!("Waiting for a server at {server}"), 12.0, 28.0, 32.0, WHITE);
        }
        next_frame().await;
    }
}

// ---- The command line ----

#[derive(Clone, ValueEnum)]
enum Role {
    Server,
    Client,
}

#[derive(Parser)]
struct Flags {
    #[arg(long)]
    role: Role,
    /// The server's address
    #[arg(long, default_value = "127.0.0.1:17778")]
    addr: SocketAddrV4,
}

fn main() -> anyhow::Result<()> {
    let Flags { role, addr } = Flags::parse();
    match role {
        Role::Server => {
            let socket = Socket::bind(addr).with_context(|| format!("cannot listen on {addr}"))?;
            println!("listening on {}", socket.local_addr()?);
            run_server(socket)
        }
        Role::Client => {
            let is_local = addr.ip().is_loopback();
            let own_ip = if is_local { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
            let socket = Socket::bind((own_ip, 0))?;
            let window = Conf {
                window_title: "lerplab: the article".to_owned(),
                window_width: FIELD.x as i32,
                window_height: FIELD.y as i32,
                ..Conf::default()
            };
            macroquad::Window::from_config(window, run_client(socket, addr.into()));
            Ok(())
        }
    }
}
