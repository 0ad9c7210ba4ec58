//! The window of a live client.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::action_queue::ActionQueue;
use super::lab_window::{LabContent, LabWindow};
use super::network_thread::NetworkThread;
use super::run_saver::RunSaver;
use super::{Demo, say, secret_seed};
use crate::client::{Client, ConnectionStatus};
use crate::export::FrameLog;
use crate::lab::Recorder;
use crate::lab::scenario::{Playhead, Scenario, built_in_lessons};
use crate::lab::settings::{Group, Setting};
use crate::measure::{History, Meters};
use crate::scene::{Command, Scene, ShownIn, View, compose, key, words};
use crate::smoothing::Seconds;
use crate::window::{self, App, ArrowKeys, FrameInput, Shortcuts, WindowOptions};
use crate::world::{Input, TICK_HZ, TimedBody};

pub struct LiveOptions {
    pub scenario: Scenario,
    pub server: SocketAddr,
    pub demo: Option<Demo>,
    pub frames: Option<PathBuf>,
}

/// It gives the window its title and its place.
pub fn play_live(options: LiveOptions, window: WindowOptions) -> anyhow::Result<()> {
    let (role, part, slot) = match options.demo.as_ref().map(Demo::is_hosting) {
        Some(true) => ("demo", " (first window, runs the server)", Some(0)),
        Some(false) => ("demo", " (guest)", Some(1)),
        None => ("client", "", None),
    };
    let window =
        WindowOptions { title: format!("lerplab {role} {}{part}", options.server), slot, ..window };
    let is_placed = slot == Some(0) || window.is_fullscreen;
    // Only once there is a window, so that a missing display cannot cost an old log.
    window::run(window, move || {
        Ok(ClientWindow {
            log: options.frames.as_deref().map(|path| FrameLog::create(path, true)).transpose()?,
            network: NetworkThread::start(options.server, options.scenario.link())?,
            client: Client::new(secret_seed()),
            playhead: Playhead::new(&options.scenario),
            meters: Meters::default(),
            history: History::default(),
            recorder: Recorder::default(),
            actions: ActionQueue::default(),
            shortcuts: Shortcuts::default(),
            run_saver: RunSaver::default(),
            tour: None,
            last_told: None,
            is_placed,
            options,
        })
    })
}

struct ClientWindow {
    client: Client,
    network: NetworkThread,
    playhead: Playhead,
    meters: Meters,
    history: History,
    recorder: Recorder,
    actions: ActionQueue,
    shortcuts: Shortcuts,
    run_saver: RunSaver,
    log: Option<FrameLog>,
    /// While it has the picture and the keys, the client stays joined behind it.
    tour: Option<LabWindow>,
    last_told: Option<String>,
    is_placed: bool,
    options: LiveOptions,
}

impl App for ClientWindow {
    fn frame(&mut self, frame: &mut FrameInput) -> anyhow::Result<Scene> {
        if self.tour.is_none() {
            std::mem::take(&mut frame.commands)
                .into_iter()
                .try_for_each(|command| self.handle(command))?;
        }
        let mut idle = ArrowKeys::default();
        self.run_client(if self.tour.is_some() { &mut idle } else { &mut frame.arrows });
        self.mind_the_server();
        self.write_log()?;
        if let Some(tour) = &mut self.tour {
            return tour.frame(frame);
        }

        let (settings, state) = (&self.playhead.settings, &mut frame.state);
        (state.notice, state.rejected) =
            (self.run_saver.notice(settings.lang), self.network.rejected());
        (state.owns_world, state.lesson) = (self.is_hosting(), None);
        if let Some(session) =
            self.client.session().filter(|_| !self.is_placed && self.meters.link.received > 0)
        {
            let others = session.entities.others().filter(|(id, _)| id.is_player()).count();
            state.may_cover_another = !window::place(others) && others > 0;
            self.is_placed = true;
        }
        let view = View {
            client: &self.client,
            meters: &self.meters,
            history: &self.history,
            settings,
            scenario: &self.options.scenario,
            shown_in: ShownIn::Live,
            window: &frame.state,
            plot_time: self.client.now(),
            lane: None,
            own_settings: &[],
            earlier: None,
        };
        Ok(compose(frame.size, &[view], None))
    }

    fn go_back(&mut self) -> bool {
        self.tour.take().is_some()
    }

    fn is_busy(&self) -> bool {
        self.run_saver.is_rendering()
    }
}

impl ClientWindow {
    fn is_hosting(&self) -> bool {
        self.options.demo.as_ref().is_some_and(Demo::is_hosting)
    }

    fn handle(&mut self, command: Command) -> anyhow::Result<()> {
        let session = self.client.session();
        match command {
            Command::Key(key @ (key::SAVE | key::GIF), _) => {
                self.run_saver
                    .share(self.recorder.scenario(&self.options.scenario), key == key::GIF);
            }
            Command::Key(key::ENTER, _) => {
                let mut lessons =
                    Vec::from_iter(built_in_lessons()?.into_iter().map(|(_, lesson)| lesson));
                for setting in [Setting::Lang, Setting::Theme] {
                    lessons.iter_mut().for_each(|lesson| {
                        lesson.override_setting(self.playhead.settings.get(setting))
                    });
                }
                self.tour = Some(LabWindow::new(LabContent::Tour(lessons, 0), TICK_HZ as u32));
            }
            Command::Key(key::FIRE, _)
                if session.is_some_and(|session| session.entities.others().next().is_none()) =>
            {
                self.run_saver.tell(words::NO_TARGET, String::new());
            }
            _ => self.actions.handle(command),
        }
        match self.shortcuts.change_for(command, &self.playhead.settings, session) {
            Some(change) if change.setting().spec().group == Group::World && !self.is_hosting() => {
                self.run_saver.tell(words::NOT_THE_HOST, String::new());
            }
            Some(change) => self.playhead.settings.apply(&change),
            None => {}
        }
        Ok(())
    }

    fn run_client(&mut self, arrows: &mut ArrowKeys) {
        let (now, arrivals) = self.network.begin_frame(self.playhead.settings.conditions());
        self.playhead.advance(&self.options.scenario, now);
        let payload = self.client.frame(now, arrivals, &self.playhead.settings.client(), |tick| {
            let scripted = self.options.scenario.script.input_at(tick);
            let arrows = scripted.arrows.with(arrows.take());
            if scripted.action.is_some() {
                Input { arrows, ..scripted }
            } else {
                self.actions.input(arrows)
            }
        });
        self.network.end_frame(now, payload, self.client.keep_alive());

        match self.client.session() {
            Some(session) if !self.is_hosting() => self.playhead.settings.set_rules(session.rules),
            Some(_) => {}
            None => {
                arrows.take();
                self.actions = ActionQueue::default();
            }
        }
        self.meters.watch(&self.client);
        self.history.record(&self.client, &self.playhead.settings.visible_modes());
        self.recorder.watch(&self.client, &self.playhead.settings);
    }

    fn mind_the_server(&mut self) {
        /// An ordinary join is over before this.
        const PATIENCE: Duration = Duration::from_millis(300);
        if let Some(demo) = &mut self.options.demo {
            demo.set_world(self.playhead.settings.world());
            demo.watch(self.client.status());
        }
        let server = self.options.server;
        let text = match (self.client.status(), self.client.session()) {
            (_, Some(session)) => format!("joined {server} as {}", session.id),
            (ConnectionStatus::Refused(refusal), _) => format!("refused: {refusal}"),
            (ConnectionStatus::Waiting, _) if self.client.now() > PATIENCE => {
                let cause = self
                    .network
                    .send_error()
                    .map(|error| format!("; nothing can be sent there: {error}"));
                format!("waiting for the server at {server}{}", cause.unwrap_or_default())
            }
            _ => return,
        };
        if self.last_told.as_ref() != Some(&text) {
            say(&text);
            self.last_told = Some(text);
        }
    }

    fn write_log(&mut self) -> anyhow::Result<()> {
        let (Some(log), Some(session)) = (&mut self.log, self.client.session()) else {
            return Ok(());
        };
        let now = Seconds::from(self.client.now());
        let offset = now - session.red.server_time(now).unwrap_or_default();
        log.write(&self.client, |id| {
            session.red.of(id).map(|red| TimedBody { time: red.newest.time + offset, ..red.newest })
        })?;
        log.flush()
    }
}

impl Drop for ClientWindow {
    fn drop(&mut self) {
        self.client
            .leave_message()
            .into_iter()
            .for_each(|leave_message| self.network.leave(&leave_message));
    }
}
