//! The window of a live client.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use macroquad::input::KeyCode;

use super::network_thread::NetworkThread;
use super::sharing::Sharing;
use super::shortcuts::Shortcuts;
use super::window::{self, App, Event, Frame, Side, WindowOptions};
use super::{Demo, say, secret_seed};
use crate::client::{Client, Status};
use crate::lab::{FrameLog, Playhead, Recorder, Scenario};
use crate::scene::{History, Medium, Scene, View, compose};
use crate::world::{Action, Input};

pub struct PlayerOptions {
    pub scenario: Scenario,
    pub server: SocketAddr,
    pub demo: Option<Demo>,
    pub frames: Option<PathBuf>,
    pub duration: Option<Duration>,
    pub fps: Option<u16>,
}

pub fn play_live(options: PlayerOptions) -> anyhow::Result<()> {
    let (role, side) = match &options.demo {
        Some(demo) => ("demo", Some(if demo.is_hosting() { Side::Left } else { Side::Right })),
        None => ("client", None),
    };
    let title = format!("lerplab {role} {}", options.server);
    let window = WindowOptions { title, side, fps: options.fps, duration: options.duration };
    // Only once there is a window, so that a missing display cannot cost an old log.
    window::run(window, move || {
        Ok(Player {
            log: options.frames.as_deref().map(FrameLog::create).transpose()?,
            network: NetworkThread::start(options.server, options.scenario.link())?,
            client: Client::new(secret_seed()),
            playhead: Playhead::new(&options.scenario),
            recorder: Recorder::new(options.scenario.settings),
            history: History::default(),
            shortcuts: Shortcuts::new(),
            sharing: Sharing::default(),
            actions: Vec::new(),
            last_told: None,
            is_placed: side.is_some(),
            options,
        })
    })
}

struct Player {
    client: Client,
    network: NetworkThread,
    playhead: Playhead,
    recorder: Recorder,
    history: History,
    shortcuts: Shortcuts,
    sharing: Sharing,
    log: Option<FrameLog>,
    /// Pressed, and waiting for a tick.
    actions: Vec<Action>,
    last_told: Option<String>,
    is_placed: bool,
    options: PlayerOptions,
}

impl App for Player {
    fn frame(&mut self, frame: &mut Frame) -> anyhow::Result<Scene> {
        std::mem::take(&mut frame.events).into_iter().for_each(|event| self.handle(event, frame));
        self.run_client(frame);
        self.tell_status();
        if let Some(demo) = &mut self.options.demo {
            demo.watch(self.client.status());
        }
        if let (Some(log), Some(session)) = (&mut self.log, self.client.session()) {
            log.write(&self.client, |id| (id == session.id).then(|| session.truth.newest()))?;
            log.flush()?;
        }
        if let Some(session) = self.client.session().filter(|_| !self.is_placed) {
            window::place(if session.id.0 % 2 == 1 { Side::Left } else { Side::Right });
            self.is_placed = true;
        }

        self.history.record(&self.client);
        let settings = &self.playhead.settings;
        frame.state.notice = self.sharing.notice(settings.lang);
        frame.state.rejected = self.network.rejected();
        let view = View {
            client: &self.client,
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

impl Player {
    fn handle(&mut self, event: Event, frame: &Frame) {
        let run_so_far = || {
            let home = self
                .client
                .session()
                .map_or(self.options.scenario.start, |session| session.local.home);
            self.recorder.scenario(&self.options.scenario, home)
        };
        match event.fresh_key() {
            Some(KeyCode::R) => self.actions = vec![Action::Reset],
            Some(KeyCode::X) => self.actions.push(Action::Shove),
            Some(KeyCode::S) => drop(self.sharing.save(&run_so_far())),
            Some(KeyCode::G) => self.sharing.save_and_render(run_so_far()),
            _ => {
                let setting =
                    self.shortcuts.setting_for(event, frame.size, &self.playhead.settings);
                setting.into_iter().for_each(|setting| self.playhead.settings.apply(setting));
            }
        }
    }

    fn run_client(&mut self, frame: &mut Frame) {
        let (now, arrivals) = self.network.begin_frame(self.playhead.settings.link);
        self.playhead.advance(&self.options.scenario, now);
        let settings = self.playhead.settings;
        let payload = self.client.frame(now, arrivals, settings.tuning(), |tick| {
            let scripted = self.options.scenario.script.input_at(tick);
            let action = scripted
                .action
                .or_else(|| (!self.actions.is_empty()).then(|| self.actions.remove(0)));
            let input = Input { arrows: scripted.arrows.with(frame.arrows.take()), action };
            self.recorder.record(tick, input, settings);
            input
        });
        self.network.end_frame(now, payload, self.client.keep_alive());

        match self.client.session() {
            // A join puts the square at its start, as a reset does.
            Some(session) if !session.has_played() => self.recorder = Recorder::new(settings),
            Some(_) => {}
            None => {
                frame.arrows.take();
                self.actions.clear();
            }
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

impl Drop for Player {
    fn drop(&mut self) {
        self.client.farewell().into_iter().for_each(|farewell| self.network.leave(&farewell));
    }
}
