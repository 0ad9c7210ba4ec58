//! The server with a window on its own world.
//!
//! The server runs on its own thread, so that a blocked window cannot delay a tick. After each
//! tick it leaves a copy of the world behind a mutex, and the window draws from that.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::frame_loop::run_window;
use super::placement::RIGHT_SLOT;
use super::server_loop::{ServerLoop, ServerThread};
use super::worker::lock;
use crate::lab::ServerSquares;
use crate::lab::settings::Settings;
use crate::measure::Series;
use crate::scene::{Scene, ServerView, compose_server};
use crate::server::{JudgedShot, PlayerStatus};
use crate::smoothing::Seconds;
use crate::window::{App, FrameInput, SettingChanges, WindowOptions};
use crate::world::{Arrows, TICK, Tick};

/// The tick rate on show is the mean of this long.
const TICK_RATE_WINDOW_MS: u32 = 2000;
/// How long the window says that it has no square, after an arrow key.
const ADVICE_TIME: Duration = Duration::from_secs(5);

/// Runs the server until its window closes. The title and the slot of `window` are set here.
pub fn serve_with_window(
    server_loop: ServerLoop,
    settings: Settings,
    mut window: WindowOptions,
) -> anyhow::Result<()> {
    window.title = format!("lerplab server {}", server_loop.address);
    window.slot = Some(RIGHT_SLOT);

    let ServerLoop { address, start, .. } = server_loop;
    let last_tick = Arc::<Mutex<LastTick>>::default();
    let shared = Arc::clone(&last_tick);
    let server = server_loop.spawn(move |endpoint, tick| {
        let mut last = lock(&shared);
        last.tick = tick;
        last.squares.record(tick.time().into(), endpoint.server.entities());
        last.players = endpoint.server.player_statuses();
        last.shots = endpoint.server.recent_shots.clone();
        last.malformed = endpoint.malformed();
        last.run_times.push(start.elapsed().into(), 1.0);
    });

    let server_window = ServerWindow {
        address,
        start,
        server,
        last_tick,
        settings,
        setting_changes: SettingChanges::default(),
        advice_until: Duration::ZERO,
    };
    run_window(window, move || Ok(server_window))
}

/// What the server's thread leaves for the window.
#[derive(Default)]
struct LastTick {
    tick: Tick,
    squares: ServerSquares,
    players: Vec<PlayerStatus>,
    shots: Vec<JudgedShot>,
    malformed: u64,
    /// One sample for each tick that really ran. Only their times matter.
    run_times: Series<TICK_RATE_WINDOW_MS>,
}

struct ServerWindow {
    address: SocketAddr,
    /// Time zero of the server's clock.
    start: Instant,
    server: ServerThread,
    last_tick: Arc<Mutex<LastTick>>,
    settings: Settings,
    setting_changes: SettingChanges,
    advice_until: Duration,
}

impl App for ServerWindow {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        for command in std::mem::take(&mut input.commands) {
            for change in self.setting_changes.changes_for(command, &self.settings, None) {
                self.settings.apply(&change);
                self.server.set_world(self.settings.world());
            }
        }
        if input.arrows.take() != Arrows::NONE {
            self.advice_until = self.start.elapsed() + ADVICE_TIME;
        }
        // Everything is on show, so there is no More for Esc to close.
        input.state.more = None;

        Ok(compose_server(input.size, &self.view(), &input.state))
    }
}

impl ServerWindow {
    fn view(&self) -> ServerView {
        let last = lock(&self.last_tick);
        let now = self.start.elapsed();
        ServerView {
            address: self.address,
            tick: last.tick,
            squares: last.squares.at(Seconds::from(now) - TICK),
            players: last.players.clone(),
            shots: last.shots.clone(),
            ticks_per_second: last.run_times.samples_per_second(),
            malformed: last.malformed,
            settings: self.settings.clone(),
            was_asked_to_move: now < self.advice_until,
        }
    }
}
