//! The window of a live client.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use macroquad::input::KeyCode;

use super::network_thread::NetworkThread;
use super::sharing::Sharing;
use super::{Demo, say, secret_seed};
use crate::client::{Client, Status};
use crate::lab::Recorder;
use crate::measure::{FrameLog, History, Meters};
use crate::scenario::{Playhead, Scenario};
use crate::scene::{Medium, Scene, View, compose};
use crate::smoothing::Seconds;
use crate::window::Shortcuts;
use crate::window::{self, App, Event, Frame, Side, WindowOptions};
use crate::world::{Action, Input, Stamped};

pub struct LiveOptions {
    pub scenario: Scenario,
    pub server: SocketAddr,
    pub demo: Option<Demo>,
    pub frames: Option<PathBuf>,
    pub duration: Option<Duration>,
    pub fps: Option<u16>,
}

pub fn play_live(options: LiveOptions) -> anyhow::Result<()> {
    let (role, side) = match &options.demo {
        Some(demo) => ("demo", Some(if demo.is_hosting() { Side::Left } else { Side::Right })),
        None => ("client", None),
    };
    let title = format!("lerplab {role} {}", options.server);
    let window = WindowOptions { title, side, fps: options.fps, duration: options.duration };
    // Only once there is a window, so that a missing display cannot cost an old log.
    window::run(window, move || {
        Ok(ClientWindow {
            log: options.frames.as_deref().map(|path| FrameLog::create(path, true)).transpose()?,
            network: NetworkThread::start(options.server, options.scenario.link())?,
            client: Client::new(secret_seed()),
            playhead: Playhead::new(&options.scenario),
            recorder: Recorder::default(),
            meters: Meters::default(),
            history: History::default(),
            shortcuts: Shortcuts::default(),
            sharing: Sharing::default(),
            actions: Vec::new(),
            last_told: None,
            is_placed: side.is_some(),
            options,
        })
    })
}

struct ClientWindow {
    client: Client,
    network: NetworkThread,
    playhead: Playhead,
    recorder: Recorder,
    meters: Meters,
    history: History,
    shortcuts: Shortcuts,
    sharing: Sharing,
    log: Option<FrameLog>,
    /// Pressed, and waiting for a tick.
    actions: Vec<Action>,
    last_told: Option<String>,
    is_placed: bool,
    options: LiveOptions,
}

impl App for ClientWindow {
    fn frame(&mut self, frame: &mut Frame) -> anyhow::Result<Scene> {
        std::mem::take(&mut frame.events).into_iter().for_each(|event| self.handle(event, frame));
        self.run_client(frame);
        self.tell_status();
        if let Some(demo) = &mut self.options.demo {
            demo.set_world(self.playhead.settings.world());
            demo.watch(self.client.status());
        }
        if let (Some(log), Some(session)) = (&mut self.log, self.client.session()) {
            let now = Seconds::from(self.client.now());
            let offset = now - session.truth.server_time(now).unwrap_or_default();
            log.write(&self.client, |id| {
                session
                    .truth
                    .of(id)
                    .map(|red| Stamped { time: red.newest.time + offset, ..red.newest })
            })?;
            log.flush()?;
        }
        if let Some(session) = self.client.session().filter(|_| !self.is_placed) {
            window::place(if session.id.0 % 2 == 1 { Side::Left } else { Side::Right });
            self.is_placed = true;
        }

        self.meters.watch(&self.client);
        self.history.record(&self.client);
        let settings = &self.playhead.settings;
        frame.state.notice = self.sharing.notice(settings.lang);
        frame.state.rejected = self.network.rejected();
        let view = View {
            client: &self.client,
            meters: &self.meters,
            history: &self.history,
            settings,
            scenario: &self.options.scenario,
            medium: Medium::Live,
            window: &frame.state,
            plot_time: self.client.now(),
        };
        Ok(compose(frame.size, &view))
    }

    fn is_busy(&self) -> bool {
        self.sharing.is_rendering()
    }
}

impl ClientWindow {
    fn handle(&mut self, event: Event, frame: &Frame) {
        let run_so_far = || self.recorder.scenario(&self.options.scenario);
        match event.fresh_key() {
            Some(KeyCode::R) => self.actions = vec![Action::Reset],
            Some(KeyCode::X) => self.actions.push(Action::Shove),
            Some(KeyCode::S) => drop(self.sharing.save(&run_so_far())),
            Some(KeyCode::G) => self.sharing.save_and_render(run_so_far()),
            _ => {
                let change = self.shortcuts.change_for(event, frame.size, &self.playhead.settings);
                change.iter().for_each(|change| self.playhead.settings.apply(change));
            }
        }
    }

    fn run_client(&mut self, frame: &mut Frame) {
        let (now, arrivals) = self.network.begin_frame(self.playhead.settings.conditions());
        self.playhead.advance(&self.options.scenario, now);
        let settings = &self.playhead.settings;
        let payload = self.client.frame(now, arrivals, &settings.client(), |tick| {
            let scripted = self.options.scenario.script.input_at(tick);
            let action = scripted
                .action
                .or_else(|| (!self.actions.is_empty()).then(|| self.actions.remove(0)));
            Input { arrows: scripted.arrows.with(frame.arrows.take()), action }
        });
        self.network.end_frame(now, payload, self.client.keep_alive());

        self.recorder.watch(&self.client, settings);
        if self.client.session().is_none() {
            frame.arrows.take();
            self.actions.clear();
        }
    }

    fn tell_status(&mut self) {
        /// An ordinary join is over before this.
        const PATIENCE: Duration = Duration::from_millis(300);
        let server = self.options.server;
        let text = match (self.client.status(), self.client.session()) {
            (_, Some(session)) => format!("joined {server} as {}", session.id),
            (Status::Refused(refusal), _) => format!("refused: {refusal}"),
            (Status::Waiting, _) if self.client.now() > PATIENCE => {
                format!("waiting for the server at {server}")
            }
            _ => return,
        };
        if self.last_told.as_ref() != Some(&text) {
            say(&text);
            self.last_told = Some(text);
        }
    }
}

impl Drop for ClientWindow {
    fn drop(&mut self) {
        self.client.farewell().into_iter().for_each(|farewell| self.network.leave(&farewell));
    }
}
