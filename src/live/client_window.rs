//! The window of a live client. Start at `frame`, which joins the keys, the network, the `Client`
//! and the picture.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::demo::Demo;
use super::network_thread::NetworkThread;
use super::placement::{Placement, move_to_slot};
use super::run_saver::RunSaver;
use super::secret_seed;
use super::status_printer::StatusPrinter;
use crate::client::Client;
use crate::export::{FrameColumns, FrameLog};
use crate::lab::scenario::{Scenario, SettingsInForce};
use crate::lab::{Recorder, RenderStates};
use crate::measure::{History, Meters};
use crate::scene::{Command, Scene, ShownIn, View, WindowState, compose, words};
use crate::smoothing::Seconds;
use crate::window::{
    ActionQueue, App, ArrowKeys, ClipRecorder, FrameInput, Guide, SaveRequest, SettingChanges,
    Tour, action_for,
};
use crate::world::{Input, TimedBody};

/// How often the server is told this client's ping and loss.
const REPORT_INTERVAL: Duration = Duration::from_millis(500);

pub struct ClientWindow {
    client: Client,
    network: NetworkThread,
    scenario: Scenario,
    in_force: SettingsInForce,
    actions: ActionQueue,
    setting_changes: SettingChanges,
    guide: Guide,

    meters: Meters,
    history: History,
    recorder: Recorder,
    /// `None` while not recording.
    clip_recorder: Option<ClipRecorder>,
    run_saver: RunSaver,
    frame_log: Option<FrameLog>,
    status_printer: StatusPrinter,
    next_report: Duration,

    /// While the tour has the picture and the keys, the client stays joined behind it.
    tour: Option<Tour>,
    /// Whether the window has its final position on the screen.
    is_placed: bool,
    /// `None` for `--role client`, which never runs a server.
    demo: Option<Demo>,
}

impl App for ClientWindow {
    /// One pass of the client loop. The `loop` itself is in `frame_loop.rs`.
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        // 1. Act on shortcuts and clicks. While the tour is open, the client gets no keys.
        self.handle_commands(input)?;
        let arrows =
            if self.tour.is_some() { &mut ArrowKeys::default() } else { &mut input.arrows };

        // 2. Take the time, and the datagrams that have arrived since the last frame.
        let link_conditions = self.in_force.settings.conditions();
        let (now, datagrams) = self.network.begin_frame(link_conditions);
        self.in_force.advance(&self.scenario, now);

        // 3. Run the client. It asks for the keys once for each tick that has begun. The script
        //    holds those of `--keys`, and is empty in ordinary play.
        let earlier = self.squares_for_recording();
        let config = self.in_force.settings.client();
        let outgoing = self.client.frame(now, datagrams, &config, |tick| {
            let scripted = self.scenario.script.input_at(tick);
            add_real_keys(scripted, arrows, &mut self.actions)
        });

        // 4. Send its inputs to the server.
        self.network.end_frame(now, outgoing, self.client.keep_alive());

        // 5. Keep up with the connection, and measure what the client did.
        self.follow_connection(arrows);
        self.measure_frame()?;

        // 6. Draw, for a recording and for the window.
        self.record_clip(&earlier, &input.state);
        input.state.notice = self.run_saver.notice(self.in_force.settings.lang);
        match &mut self.tour {
            Some(tour) => tour.frame(input),
            None => Ok(self.draw(input)),
        }
    }

    fn go_back(&mut self) -> bool {
        let was_in_tour = self.tour.is_some();
        self.tour = None;
        was_in_tour
    }

    fn prepare_to_close(&mut self) -> bool {
        self.stop_recording();
        !self.run_saver.is_rendering()
    }
}

/// The input for one tick. It has room for one action, so a scripted action goes first.
fn add_real_keys(scripted: Input, arrow_keys: &mut ArrowKeys, actions: &mut ActionQueue) -> Input {
    let arrows = scripted.arrows.with(arrow_keys.take());
    if scripted.action.is_some() {
        Input { arrows, ..scripted }
    } else {
        actions.next_input(arrows)
    }
}

impl ClientWindow {
    fn handle_commands(&mut self, input: &mut FrameInput) -> anyhow::Result<()> {
        if self.tour.is_some() {
            return Ok(());
        }
        for command in std::mem::take(&mut input.commands) {
            match command {
                Command::ToggleRecording if self.clip_recorder.is_some() => self.stop_recording(),
                Command::ToggleRecording => {
                    if self.run_saver.prepare_to_record() {
                        self.clip_recorder = Some(ClipRecorder::start(self.client.now()));
                    }
                }
                Command::SaveRun => self.save(None),
                Command::NextLesson => {
                    self.stop_recording();
                    input.state.more = None;
                    self.tour = Some(Tour::built_in(0, &self.in_force.settings)?);
                }
                Command::Shoot if self.is_alone() => {
                    self.run_saver.show_notice(words::hints::NO_TARGET);
                }
                _ => self.handle_action_or_change(command),
            }
        }
        Ok(())
    }

    fn handle_action_or_change(&mut self, command: Command) {
        let session = self.client.session();
        let settings = &mut self.in_force.settings;
        if let Some(action) = action_for(&command, session) {
            self.actions.push(action);
        } else if let Some(change) = self.setting_changes.change_for(command, settings, session) {
            settings.apply(&change);
        }
    }

    /// Where the squares are drawn now. Only a recording needs that, so otherwise it is empty.
    fn squares_for_recording(&self) -> RenderStates {
        match self.client.session() {
            Some(session) if self.clip_recorder.is_some() => RenderStates::of(session),
            _ => RenderStates::default(),
        }
    }

    fn record_clip(&mut self, earlier: &RenderStates, window: &WindowState) {
        let Some(mut clip_recorder) = self.clip_recorder.take() else { return };
        clip_recorder.on_frame(&[View { earlier: Some((earlier, 0.0)), ..self.view(window) }]);
        if clip_recorder.is_full() {
            self.save(clip_recorder.finish());
        } else {
            self.clip_recorder = Some(clip_recorder);
        }
    }

    fn stop_recording(&mut self) {
        if let Some(clip_recorder) = self.clip_recorder.take() {
            self.save(clip_recorder.finish());
        }
    }

    fn save(&mut self, clip: Option<Vec<Scene>>) {
        let scenario = self.recorder.scenario(&self.scenario);
        self.run_saver.save(SaveRequest { scenario, clip, left_out: self.recorder.left_out });
    }

    fn is_hosting(&self) -> bool {
        self.demo.as_ref().is_some_and(Demo::is_hosting)
    }

    /// Whether the client has joined a world with nobody else in it.
    fn is_alone(&self) -> bool {
        self.client.session().is_some_and(|session| session.entities.others().next().is_none())
    }

    fn follow_connection(&mut self, arrows: &mut ArrowKeys) {
        match self.client.session() {
            // A guest's settings show the server's rules. The host's settings decide them.
            Some(session) if !self.is_hosting() => self.in_force.settings.set_rules(session.rules),
            Some(_) => {}
            // Keys that are pressed before joining must not act after it.
            None => {
                arrows.forget_taps();
                self.actions.clear();
            }
        }

        if let Some(demo) = &mut self.demo {
            demo.set_world(self.in_force.settings.world());
            demo.host_if_server_is_gone(self.client.status());
        }
        self.status_printer.update(&self.client, &self.network);
    }

    /// Tells the server the ping and the loss, for its window to show.
    fn report_link(&mut self) {
        let now = self.client.now();
        if now >= self.next_report
            && let Some(report) = self.meters.link.report(now.into())
            && let Some(message) = self.client.report_message(report)
        {
            self.network.report(message);
            self.next_report = now + REPORT_INTERVAL;
        }
    }

    fn measure_frame(&mut self) -> anyhow::Result<()> {
        self.meters.on_frame(&self.client);
        self.report_link();
        self.history.note_setup(self.client.now().into(), self.in_force.settings.setup());
        self.history.record(&self.client, &self.in_force.settings.visible_modes());
        if self.is_hosting() {
            self.recorder.on_frame(&self.client, &self.in_force.settings);
        } else {
            self.recorder.on_guest_frame(
                &self.client,
                &self.in_force.settings,
                self.scenario.phase,
            );
        }
        self.write_frame_log()
    }

    fn write_frame_log(&mut self) -> anyhow::Result<()> {
        let Some(frame_log) = &mut self.frame_log else { return Ok(()) };
        let Some(session) = self.client.session() else { return Ok(()) };

        // Red's states carry the server's time, and the log is on the client's clock.
        let now = Seconds::from(self.client.now());
        let clock_offset = now - session.red.server_time(now).unwrap_or_default();
        let server_state = |id| {
            let newest = session.red.of(id)?.newest;
            Some(TimedBody { time: newest.time + clock_offset, ..newest })
        };
        frame_log.write(&self.client, server_state)?;
        frame_log.flush()
    }

    fn draw(&mut self, input: &mut FrameInput) -> Scene {
        input.state.recording = self.clip_recorder.as_ref().map(ClipRecorder::elapsed);
        input.state.rejected_datagrams = self.network.rejected();
        input.state.owns_world = self.is_hosting();
        input.state.leave_tour();
        self.move_clear_of_other_windows(&mut input.state);

        self.guide = self.guide.updated(&self.view(&input.state));
        input.state.tip = self.guide.tip();
        compose(input.size, &[self.view(&input.state)], None)
    }

    fn view<'a>(&'a self, window: &'a WindowState) -> View<'a> {
        View {
            client: &self.client,
            meters: &self.meters,
            history: &self.history,
            settings: &self.in_force.settings,
            scenario: &self.scenario,
            shown_in: ShownIn::Live,
            window,
            plot_time: self.client.now(),
            lane: None,
            own_settings: &[],
            earlier: None,
        }
    }

    /// The first snapshot tells how many players came earlier, and so which slot is free.
    fn move_clear_of_other_windows(&mut self, state: &mut WindowState) {
        let Some(session) = self.client.session() else { return };
        let has_snapshot = self.meters.link.received > 0;
        if self.is_placed || !has_snapshot {
            return;
        }

        let other_players = session.entities.others().filter(|(id, _)| id.is_player()).count();
        let placement = move_to_slot(other_players);
        state.may_cover_another = placement == Placement::MayOverlap && other_players > 0;
        self.is_placed = true;
    }
}

impl Drop for ClientWindow {
    fn drop(&mut self) {
        if let Some(leave_message) = self.client.leave_message() {
            self.network.leave(&leave_message);
        }
    }
}

pub struct ClientWindowOptions {
    pub scenario: Scenario,
    pub server: SocketAddr,
    pub demo: Option<Demo>,
    /// Where to write the frame log.
    pub frames: Option<PathBuf>,
}

impl ClientWindow {
    /// Runs only once there is a window, so that a missing display cannot cost the user an old log.
    pub fn new(options: ClientWindowOptions, is_placed: bool) -> anyhow::Result<Self> {
        let frame_log = match &options.frames {
            Some(path) => Some(FrameLog::create(path, FrameColumns::Detailed)?),
            None => None,
        };
        Ok(Self {
            client: Client::new(secret_seed()),
            network: NetworkThread::start(options.server, options.scenario.link())?,
            in_force: SettingsInForce::new(&options.scenario),
            scenario: options.scenario,
            actions: ActionQueue::default(),
            setting_changes: SettingChanges::default(),
            guide: Guide::default(),
            meters: Meters::default(),
            history: History::default(),
            recorder: Recorder::default(),
            clip_recorder: None,
            run_saver: RunSaver::default(),
            frame_log,
            status_printer: StatusPrinter::new(options.server),
            next_report: Duration::ZERO,
            tour: None,
            is_placed,
            demo: options.demo,
        })
    }
}
