//! The window of a live client. Start at `frame`, which joins the keys, the network, the `Client`
//! and the picture.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::demo::Demo;
use super::in_front::InFront;
use super::network_thread::NetworkThread;
use super::placement::{may_overlap, move_to_slot};
use super::secret_seed;
use super::status_printer::StatusPrinter;
use crate::client::Client;
use crate::export::FrameLog;
use crate::lab::Player;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Lang;
use crate::net::protocol::ClientMessage;
use crate::scene::{Command, Scene, WindowState, compose, words};
use crate::smoothing::Seconds;
use crate::window::{
    ActionQueue, App, ArrowKeys, FrameInput, Guide, Recording, SettingChanges, SharedScreens,
    action_for, follow_players,
};
use crate::world::{Area, Input, TimedBody};

/// How often the server is told this client's ping and loss.
const REPORT_INTERVAL: Duration = Duration::from_millis(500);

pub struct ClientWindow {
    player: Player,
    network: NetworkThread,
    actions: ActionQueue,
    setting_changes: SettingChanges,
    guide: Guide,

    recording: Recording,
    frame_log: Option<FrameLog>,
    status_printer: StatusPrinter,
    next_report: Duration,

    shared_screens: SharedScreens,
    /// The part of the field that two screens show.
    bounds: Option<Area>,

    /// While this has the picture and the keys, the client stays joined behind it.
    in_front: InFront,
    /// Whether the window has its final position on the screen.
    is_placed: bool,
    /// `None` for `--role client`, which never runs a server.
    demo: Option<Demo>,
}

impl App for ClientWindow {
    /// One pass of the client loop. The `loop` itself is in `frame_loop.rs`.
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        // 1. Act on shortcuts and clicks. Behind a world in memory, the client gets no keys.
        self.handle_commands(input)?;
        let arrows =
            if self.in_front.is_open() { &mut ArrowKeys::default() } else { &mut input.arrows };

        // 2. Take the time, and the datagrams that have arrived since the last frame.
        let player = &mut self.player;
        let (now, datagrams) = self.network.begin_frame(player.settings().conditions());
        player.begin_frame(now);

        // 3. Run the client. It asks for the keys once for each tick that has begun. The script
        //    holds those of `--keys`, and is empty in ordinary play.
        let config = player.settings().client();
        let outgoing = player.client.frame(now, datagrams, &config, |tick| {
            let scripted = player.scenario.script.input_at(tick);
            add_real_keys(scripted, arrows, &mut self.actions)
        });

        // 4. Send its inputs to the server.
        self.network.end_frame(now, outgoing, player.client.keep_alive());

        // 5. Keep up with the connection, and measure and record what the client did.
        self.follow_connection(arrows);
        self.player.measure_frame();
        self.report_link();
        self.record_frame(&input.state);
        self.write_frame_log()?;

        // 6. Draw.
        input.state.leave_tour();
        self.in_front.frame(input).unwrap_or_else(|| Ok(self.draw(input)))
    }

    fn go_back(&mut self) -> bool {
        self.in_front.close_tour()
    }

    fn lang(&self) -> Lang {
        self.player.settings().lang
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
        let is_alone = self.player.meters.link.received > 0
            && self.player.client.session().is_some()
            && !self.shared_screens.has_partner();
        self.in_front.update(input, &mut self.player, is_alone)?;
        if self.in_front.is_open() {
            self.recording.end_clip(input, &self.player.scenario);
            return Ok(());
        }

        let shown_time = self.shown_time();
        let player = &mut self.player;
        let can_save = true;
        self.recording.update(input, &player.scenario, shown_time, can_save);
        for command in std::mem::take(&mut input.commands) {
            let session = player.client.session();
            let has_no_target =
                session.is_some_and(|session| session.entities.others().next().is_none());
            if command == Command::Shoot && has_no_target {
                input.notice = Some(words::hints::NO_TARGET);
            } else if let Some(action) = action_for(&command, session) {
                self.actions.push(action);
            } else {
                for change in self.setting_changes.changes_for(command, player.settings(), session)
                {
                    player.override_setting(&change);
                }
            }
        }
        Ok(())
    }

    /// The moment on show, on the client's clock.
    fn shown_time(&self) -> Duration {
        self.player.client.now().saturating_sub(self.shared_screens.delay(&self.player))
    }

    fn is_hosting(&self) -> bool {
        self.demo.as_ref().is_some_and(Demo::is_hosting)
    }

    fn follow_connection(&mut self, arrows: &mut ArrowKeys) {
        match self.player.client.session() {
            // A guest's settings show the server's rules. The host's settings decide them.
            Some(session) if !self.is_hosting() => {
                self.player.in_force.settings.set_rules(session.rules)
            }
            Some(_) => {}
            // Keys that are pressed before joining must not act after it.
            None => {
                arrows.forget_taps();
                self.actions.clear();
            }
        }

        if let Some(demo) = &mut self.demo {
            demo.set_world(self.player.settings().world());
            demo.host_if_server_is_gone(self.player.client.status());
        }
        self.status_printer.update(&self.player.client, &self.network);
    }

    /// Tells the server the ping and the loss, for its window to show.
    fn report_link(&mut self) {
        let now = self.player.client.now();
        if now >= self.next_report
            && let Some(report) = self.player.meters.link.report(now.into())
            && let Some(message) =
                self.player.client.message(|token| ClientMessage::Report { token, report })
        {
            self.network.report(message);
            self.next_report = now + REPORT_INTERVAL;
        }
    }

    fn record_frame(&mut self, window: &WindowState) {
        let player = &self.player;
        let guest_phase = if self.is_hosting() { None } else { Some(player.scenario.phase) };
        self.recording.keys.on_live_frame(&player.client, player.settings(), guest_phase);
        if let Some(message) = self.shared_screens.on_frame(player, &mut self.recording) {
            self.network.report(message);
        }
        let shown_time = self.shown_time();
        if let Some(clip) = &mut self.recording.clip {
            clip.on_frame(shown_time, |at| self.shared_screens.views_at(player, at, window));
        }
    }

    fn write_frame_log(&mut self) -> anyhow::Result<()> {
        let Some(frame_log) = &mut self.frame_log else { return Ok(()) };
        let Some(session) = self.player.client.session() else { return Ok(()) };

        // Red's states carry the server's time, and the log is on the client's clock.
        let now = Seconds::from(self.player.client.now());
        let clock_offset = now - session.red.server_time(now).unwrap_or_default();
        let server_state = |id| {
            let newest = session.red.of(id)?.newest;
            Some(TimedBody { time: newest.time + clock_offset, ..newest })
        };
        frame_log.write(&self.player.client, server_state)?;
        frame_log.flush()
    }

    fn draw(&mut self, input: &mut FrameInput) -> Scene {
        input.state.rejected_datagrams = self.network.rejected();
        input.state.owns_world = self.is_hosting();
        self.move_clear_of_other_windows(&mut input.state);

        input.state.tip = self.guide.tip();
        let views = self.shared_screens.views_at(&self.player, self.shown_time(), &input.state);
        for view in views.iter().filter(|view| view.shared_figures.is_none()) {
            self.guide = self.guide.updated(view);
        }
        self.bounds = follow_players(self.bounds, &views);
        compose(input.size, &views, self.bounds)
    }

    /// The first snapshot tells how many players came earlier, and so which slot is free.
    fn move_clear_of_other_windows(&mut self, state: &mut WindowState) {
        let Some(session) = self.player.client.session() else { return };
        let has_snapshot = self.player.meters.link.received > 0;
        if self.is_placed || !has_snapshot {
            return;
        }

        let other_players = session.other_players().count();
        move_to_slot(other_players);
        state.may_cover_another = may_overlap() && other_players > 0;
        self.is_placed = true;
    }
}

impl Drop for ClientWindow {
    fn drop(&mut self) {
        if let Some(leave_message) =
            self.player.client.message(|token| ClientMessage::Leave { token })
        {
            self.network.leave(&leave_message);
        }
    }
}

impl ClientWindow {
    /// Runs only once there is a window, so that a missing display cannot cost the user an old log.
    pub fn new(
        scenario: Scenario,
        server: SocketAddr,
        demo: Option<Demo>,
        frames: Option<PathBuf>,
        is_placed: bool,
    ) -> anyhow::Result<Self> {
        let frame_log = frames.as_deref().map(FrameLog::create).transpose()?;
        Ok(Self {
            network: NetworkThread::start(server, scenario.link())?,
            player: Player::new(scenario, Client::new(secret_seed())),
            actions: ActionQueue::default(),
            setting_changes: SettingChanges::default(),
            guide: Guide::default(),
            recording: Recording::default(),
            frame_log,
            status_printer: StatusPrinter::new(server),
            next_report: Duration::ZERO,
            shared_screens: SharedScreens::new(),
            bounds: None,
            in_front: InFront::Nothing,
            is_placed,
            demo,
        })
    }
}
