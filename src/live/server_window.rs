//! The server with a window on its own world.
//!
//! The server runs on its own thread, so that a blocked window cannot delay a tick. After each
//! tick it leaves a copy of the world behind a mutex, and the window draws from that.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::frame_loop::run_window;
use super::placement::RIGHT_SLOT;
use super::server_loop::ServerLoop;
use super::udp::UdpTransport;
use super::worker::{Worker, lock};
use crate::client::RenderState;
use crate::lab::ServerSquares;
use crate::lab::settings::Settings;
use crate::scene::{Scene, ServerView, compose_server};
use crate::server::{JudgedShot, PlayerStatus, ServerEndpoint, WorldConfig};
use crate::window::{App, FrameInput, SettingChanges, WindowOptions};
use crate::world::{Arrows, EntityId, TICK_HZ, Tick};

/// The tick rate on show is the mean of this many ticks: two seconds' worth.
const TICKS_IN_RATE: usize = 2 * TICK_HZ as usize;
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

    let server_window = ServerWindow::start(server_loop, settings);
    run_window(window, move || Ok(server_window))
}

struct ServerWindow {
    view: ServerView,
    /// Time zero of the server's clock.
    start: Instant,
    recent_ticks: Arc<Mutex<RecentTicks>>,
    world_sender: Sender<WorldConfig>,
    setting_changes: SettingChanges,
    /// When an arrow key was last down.
    last_arrow: Option<Instant>,
    _server_thread: Worker,
}

impl ServerWindow {
    fn start(server_loop: ServerLoop, settings: Settings) -> Self {
        let view = ServerView {
            address: server_loop.address,
            tick: Tick(0),
            squares: Vec::new(),
            players: Vec::new(),
            shots: Vec::new(),
            ticks_per_second: None,
            malformed: 0,
            settings,
            was_asked_to_move: false,
        };
        let start = server_loop.start;
        let world_sender = server_loop.world_sender.clone();

        let recent_ticks = Arc::new(Mutex::new(RecentTicks::default()));
        let shared = Arc::clone(&recent_ticks);
        let server_thread =
            server_loop.spawn(move |endpoint, tick| lock(&shared).record(endpoint, tick));

        Self {
            view,
            start,
            recent_ticks,
            world_sender,
            setting_changes: SettingChanges::default(),
            last_arrow: None,
            _server_thread: server_thread,
        }
    }

    fn update_view(&mut self) {
        let recent_ticks = lock(&self.recent_ticks);
        self.view.squares = recent_ticks.squares_at(self.start.elapsed());
        self.view.tick = recent_ticks.newest;
        self.view.players.clone_from(&recent_ticks.players);
        self.view.shots.clone_from(&recent_ticks.shots);
        self.view.was_asked_to_move = self.last_arrow.is_some_and(|at| at.elapsed() < ADVICE_TIME);
        self.view.malformed = recent_ticks.malformed;
        self.view.ticks_per_second = recent_ticks.ticks_per_second();
    }
}

impl App for ServerWindow {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        for command in std::mem::take(&mut input.commands) {
            if let Some(change) =
                self.setting_changes.change_for(command, &self.view.settings, None)
            {
                self.view.settings.apply(&change);
                let _ = self.world_sender.send(self.view.settings.world());
            }
        }
        if input.arrows.take() != Arrows::NONE {
            self.last_arrow = Some(Instant::now());
        }
        // Everything is on show, so there is no More for Esc to close.
        input.state.more = None;

        self.update_view();
        Ok(compose_server(input.size, &self.view, &input.state))
    }
}

/// What the server's thread leaves for the window.
#[derive(Default)]
struct RecentTicks {
    newest: Tick,
    squares: ServerSquares,
    players: Vec<PlayerStatus>,
    shots: Vec<JudgedShot>,
    malformed: u64,
    /// When the last few ticks really ran, newest first.
    run_times: VecDeque<Instant>,
}

impl RecentTicks {
    fn record(&mut self, endpoint: &ServerEndpoint<UdpTransport>, tick: Tick) {
        self.newest = tick;
        self.squares.record(&endpoint.server);
        self.players = endpoint.server.player_statuses();
        self.shots = endpoint.server.recent_shots();
        self.malformed = endpoint.malformed();
        self.run_times.truncate(TICKS_IN_RATE);
        self.run_times.push_front(Instant::now());
    }

    fn squares_at(&self, now: Duration) -> Vec<(EntityId, RenderState)> {
        let since_tick = now.saturating_sub(self.newest.time());
        let t = (since_tick.as_secs_f32() * TICK_HZ as f32).min(1.0);
        self.squares.toward_previous(1.0 - t)
    }

    fn ticks_per_second(&self) -> Option<f64> {
        let newest = *self.run_times.front()?;
        let oldest = *self.run_times.back()?;
        let seconds = (newest - oldest).as_secs_f64();
        let ticks = self.run_times.len() - 1;
        if seconds > 0.0 { Some(ticks as f64 / seconds) } else { None }
    }
}
