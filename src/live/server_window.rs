//! The server with a window on its own world.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::ServerLoop;
use super::network_thread::lock;
use crate::client::RenderState;
use crate::lab::settings::Settings;
use crate::live::Worker;
use crate::scene::{Scene, ServerView, compose_server};
use crate::server::WorldConfig;
use crate::smoothing::Seconds;
use crate::window::{self, App, FrameInput, Shortcuts, WindowOptions};
use crate::world::{Body, EntityId, TICK_HZ, Tick, TimedBody};

/// What the server's thread leaves for the window after each tick.
#[derive(Default)]
struct Published {
    tick: Tick,
    bodies: Vec<(EntityId, Body)>,
    bodies_before: Vec<(EntityId, Body)>,
    malformed: u64,
    /// When the last two seconds' ticks really ran.
    tick_times: VecDeque<Instant>,
}

struct ServerWindow {
    view: ServerView,
    start: Instant,
    published: Arc<Mutex<Published>>,
    controls: Sender<WorldConfig>,
    shortcuts: Shortcuts,
    _server: Worker,
}

pub fn serve_with_window(
    host: ServerLoop,
    settings: Settings,
    window: WindowOptions,
) -> anyhow::Result<()> {
    let (address, start) = (host.address, host.start);
    let window =
        WindowOptions { title: format!("lerplab server {address}"), slot: Some(1), ..window };
    let (controls, shortcuts) = (host.controls.clone(), Shortcuts::default());
    let published = Arc::new(Mutex::new(Published::default()));
    let shared = Arc::clone(&published);
    let server = host.spawn(move |endpoint, tick| {
        let published = &mut *lock(&shared);
        published.bodies_before =
            std::mem::replace(&mut published.bodies, endpoint.server.entities());
        (published.tick, published.malformed) = (tick, endpoint.malformed());
        published.tick_times.truncate(2 * TICK_HZ as usize);
        published.tick_times.push_front(Instant::now());
    });
    let view =
        ServerView { address, squares: Vec::new(), ticks_per_second: None, malformed: 0, settings };
    window::run(window, move || {
        Ok(ServerWindow { view, start, published, controls, shortcuts, _server: server })
    })
}

impl App for ServerWindow {
    fn frame(&mut self, frame: &mut FrameInput) -> anyhow::Result<Scene> {
        for command in std::mem::take(&mut frame.commands) {
            if let Some(change) = self.shortcuts.change_for(command, &self.view.settings, None) {
                self.view.settings.apply(&change);
                let _ = self.controls.send(self.view.settings.world());
            }
        }
        let published = lock(&self.published);
        // Drawn between the last two ticks, or the squares would beat against the display.
        let since_tick = self.start.elapsed().saturating_sub(published.tick.time());
        let progress = (since_tick.as_secs_f32() * TICK_HZ as f32).min(1.0);
        let place = |&(id, body): &(EntityId, Body)| {
            let before = published.bodies_before.binary_search_by_key(&id, |entry| entry.0).ok();
            let look = |body| RenderState {
                blend: Some(1.0),
                ..TimedBody { time: Seconds::ZERO, body }.into()
            };
            (
                id,
                look(body).lerp_toward_earlier(
                    look(before.map_or(body, |index| published.bodies_before[index].1)),
                    1.0 - progress,
                ),
            )
        };
        self.view.squares = published.bodies.iter().map(place).collect();
        self.view.malformed = published.malformed;
        let times = &published.tick_times;
        let span = times
            .front()
            .zip(times.back())
            .map(|(newest, oldest)| (*newest - *oldest).as_secs_f64());
        self.view.ticks_per_second =
            span.filter(|&span| span > 0.0).map(|span| (times.len() - 1) as f64 / span);
        drop(published);
        Ok(compose_server(frame.size, &self.view))
    }
}
