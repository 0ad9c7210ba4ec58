//! Live windows on one server, in virtual time. Each has a clock of its own, and its own frames.

use std::path::Path;

use glam::Vec2;
use proptest::prelude::*;

use super::*;
use crate::client::Client;
use crate::lab::scenario::Scenario;
use crate::lab::{Network, PaneSet};
use crate::logs::NO_FILES;
use crate::measure::Figure;
use crate::net::MemoryQueues;
use crate::scene::{Command, compose};
use crate::seeded;
use crate::server::ServerConfig;
use crate::window::{FrameInput, SaveRequest};
use crate::world::{Tick, nth_instant};

/// The server has run for this long when the first window opens.
const SERVER_AGE: Tick = Tick(6000);

struct Window {
    player: Player,
    screens: SharedScreens,
    recording: Recording,
    /// On the network's clock.
    opened: Duration,
    fps: u64,
    frames_run: u64,
}

impl Window {
    fn next_frame(&self) -> Duration {
        self.opened + nth_instant(self.frames_run, self.fps)
    }

    fn shown_time(&self) -> Duration {
        self.player.client.now().saturating_sub(self.screens.delay(&self.player))
    }

    fn views<'a>(&'a self, state: &'a WindowState) -> Vec<View<'a>> {
        self.screens.views_at(&self.player, self.shown_time(), state)
    }

    fn press_record(&mut self) -> Option<SaveRequest> {
        let mut input = FrameInput::default();
        input.commands = vec![Command::ToggleRecording];
        let can_save = true;
        self.recording.update(&mut input, &self.player.scenario, self.shown_time(), can_save);
        input.save_requests.pop()
    }
}

struct Desktop {
    network: Network<MemoryQueues>,
    windows: Vec<Window>,
    shares_screens: bool,
}

impl Desktop {
    /// Each window opens a little after the last, with its frame rate and its scenario.
    fn new(windows: &[(u64, &str)]) -> Self {
        let parse = |toml| Scenario::from_toml(&format!("version = 1\n{toml}"), &NO_FILES).unwrap();
        let config: ServerConfig = parse(windows[0].1).server_config();
        let network = Network::new(config, Duration::ZERO, SERVER_AGE);
        let mut desktop = Self { network, windows: Vec::new(), shares_screens: true };
        for (&(fps, toml), index) in windows.iter().zip(0..) {
            let scenario = Scenario { seed: Some(index.into()), ..parse(toml) };
            desktop.network.add_client(scenario.link());
            desktop.windows.push(Window {
                player: Player::new(scenario, Client::new(index.into())),
                screens: SharedScreens::new(),
                recording: Recording::default(),
                opened: Duration::from_millis(407) * index,
                fps,
                frames_run: 0,
            });
        }
        desktop
    }

    /// Runs frames as `ClientWindow::frame` does, and calls `after_frame` with each one's window.
    fn run_until(&mut self, seconds: f64, mut after_frame: impl FnMut(usize, &Window)) {
        loop {
            let windows = self.windows.iter_mut().enumerate();
            let (index, window) = windows.min_by_key(|(_, window)| window.next_frame()).unwrap();
            let time = window.next_frame();
            if time.as_secs_f64() > seconds {
                return;
            }
            window.frames_run += 1;
            self.network.advance(time, |_, _| {});
            for datagram in &mut self.network.clients[index].arrivals {
                datagram.arrival -= window.opened;
            }

            let (player, now) = (&mut window.player, time - window.opened);
            player.begin_frame(now);
            let config = player.settings().client();
            let keys = |tick| player.scenario.script.input_at(tick);
            self.network.run_client_frame(index, &mut player.client, now, &config, keys);
            if let Some(session) = player.client.session() {
                player.in_force.settings.set_rules(session.rules);
            }
            player.measure_frame();

            window.recording.keys.on_live_frame(&player.client, player.settings(), None);
            if let Some(message) = window.screens.on_frame(player, &mut window.recording)
                && self.shares_screens
            {
                self.network.clients[index].send_at_once(time, message);
            }
            let (shown_time, state) = (window.shown_time(), WindowState::default());
            if let Some(clip) = &mut window.recording.clip {
                clip.on_frame(shown_time, |at| window.screens.views_at(&window.player, at, &state));
            }
            after_frame(index, window);
        }
    }
}

const MOVER: &str = "link = 'article'\nkeys = 'none:2,right:1.5,none:3,left:1'";
const WATCHER: &str = "link = '4g'\nmode = 'adaptive'\nsync_hz = 10\nscreen = 'all'";

#[test]
fn the_other_screen_is_what_that_window_drew_at_the_same_instant() {
    let mut desktop = Desktop::new(&[(60, MOVER), (75, WATCHER)]);
    desktop.run_until(2.6, |_, _| {});
    let state = WindowState::default();
    let mut drawn: Vec<(f32, Vec2)> = Vec::new();
    let mut shown: Vec<(f32, Vec2)> = Vec::new();
    desktop.run_until(3.4, |index, window| {
        let views = window.views(&state);
        let time = (window.opened + window.shown_time()).as_secs_f32();
        let list = if index == 0 { &mut drawn } else { &mut shown };
        list.push((time, views[0].watched_blue().unwrap().position));
        if let [first, second] = &views[..] {
            let server = second.pairing.unwrap().server_squares.at(window.shown_time().into());
            let reds = [first.red().unwrap(), server[0].1, second.red().unwrap()];
            assert!(
                reds.iter().all(|red| red.position.distance(reds[1].position) < 6.0),
                "{reds:?}"
            );
        }
    });

    for &(time, position) in shown.iter().filter(|(time, _)| *time > drawn[0].0) {
        let [(t1, p1), (t2, p2)] = *drawn.array_windows().find(|[_, next]| next.0 >= time).unwrap();
        let expected = p1.lerp(p2, (time - t1) / (t2 - t1));
        assert!(position.distance(expected) < 0.1, "{position} is not {expected} at {time}");
    }
    let [first, second] = &desktop.windows[..] else { panic!() };
    let (own, copy) = (first.views(&state)[0], second.views(&state)[0]);
    assert_eq!((copy.mode(), copy.settings.sync_hz), (own.mode(), 20));
    assert_eq!(Figure::InputLag.value(&copy), Figure::InputLag.value(&own));
}

#[test]
fn sharing_screens_changes_nothing_that_is_drawn_or_measured() {
    let run = |shares_screens| {
        let mut desktop = Desktop { shares_screens, ..Desktop::new(&[(60, MOVER), (60, WATCHER)]) };
        let mut seen = Vec::new();
        desktop.run_until(5.0, |_, window| {
            let state = WindowState::default();
            let now = window.player.client.now().into();
            let view = View::at(&window.player, now, ShownIn::Live, &state);
            let figures = [Figure::Traffic, Figure::SyncSpread, Figure::Wobble, Figure::RoundTrip];
            seen.push((view.watched_blue(), figures.map(|figure| figure.value(&view))));
        });
        seen
    };
    assert!(run(true) == run(false));
}

#[test]
fn the_scenario_beside_a_clip_has_its_span_and_every_player_s_keys_and_settings() {
    let first = "movement = 'car'\nlink = 'article'\n\
        keys = 'none:1,up+right:1,none:6,up:0.6,none:5,shoot@player2,none:0.2,reset,up:0.3'\n\
        [[change]]\nat = 9\nsync_hz = 5";
    let second = format!("{WATCHER}\nkeys = 'none:5,up+left:1.2'");
    let mut desktop = Desktop::new(&[(60, first), (75, &second)]);
    // The second is under way when it starts, and the first has moved before.
    desktop.run_until(6.0, |_, _| {});
    desktop.windows[1].press_record();
    desktop.run_until(18.0, |_, _| {});
    let request = desktop.windows[1].press_record().unwrap();

    let saved = request.scenario.to_toml(Path::new(""));
    let scenario = Scenario::from_toml(&saved, &NO_FILES).unwrap();
    let length = scenario.length() - scenario.from.unwrap();
    assert_eq!(length.as_millis() / 20, request.clip.unwrap().scenes.len() as u128);
    assert!(length < Duration::from_secs(9), "the pauses are cut: {saved}");
    assert!(saved.contains("shoot@player2") && saved.contains("screen = \"all\""), "{saved}");

    let mut replay = PaneSet::new(scenario.clone(), 60);
    replay.go_to(scenario.length(), |panes| panes.step(&[]));
    for (replayed, live) in replay.first().players.iter().zip(&desktop.windows) {
        let id = live.player.client.session().unwrap().id;
        let pose = desktop.network.server().body_of(id).unwrap().pose();
        assert_eq!(replay.first().truth(id).unwrap().body.pose(), pose, "{saved}");
        assert!(replayed.settings().setup() == live.player.settings().setup(), "{saved}");
        assert_eq!(replayed.settings().mode, live.player.settings().mode);
    }
}

#[test]
fn a_clip_keeps_both_screens_and_both_players_when_the_other_window_closes() {
    let mut desktop = Desktop::new(&[(60, WATCHER), (60, MOVER)]);
    desktop.run_until(2.0, |_, _| {});
    desktop.windows[0].press_record();
    desktop.run_until(4.0, |_, _| {});
    let leave = desktop
        .windows
        .remove(1)
        .player
        .client
        .message(|token| ClientMessage::Leave { token })
        .unwrap();
    desktop.network.clients[1].send_at_once(desktop.network.now, leave);
    desktop.run_until(5.0, |_, _| {});

    let SaveRequest { scenario, clip, .. } = desktop.windows[0].press_record().unwrap();
    assert!(
        clip.unwrap().scenes.iter().all(|it| it.texts.iter().any(|text| text.text == "Player 2"))
    );
    assert!(scenario.others[0].script.as_ref().unwrap().to_string().ends_with("right:1.5"));
    desktop.run_until(5.1, |_, _| {});
    assert!(!desktop.windows[0].screens.has_partner());
}

#[test]
fn in_a_crowd_only_the_two_on_show_share_their_screens_however_many_bots_there_are() {
    let idle = [(60, "bots = 200"), (60, ""), (60, ""), (60, ""), (60, "screen = 'all'")];
    let mut desktop = Desktop::new(&idle);
    desktop.run_until(4.0, |_, _| {});
    let mut hears = [false; 5];
    desktop.run_until(4.2, |index, window| {
        hears[index] |= !window.player.client.for_window.is_empty()
    });
    assert_eq!(hears, [true, false, false, false, true]);

    let state = WindowState::default();
    let views = desktop.windows[4].views(&state);
    assert_eq!(views[0].screen.unwrap().blues.len(), crate::net::protocol::MAX_SHOWN_ENTITIES);
    assert!(desktop.windows[4].recording.keys.left_out().other_players);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_damaged_screen_is_drawn_and_saved_or_ignored(
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6),
    ) {
        let mut desktop = Desktop::new(&[(60, "keys = 'none:0.5,right:1'"), (60, "screen = 'all'\ntrails = true")]);
        desktop.run_until(0.7, |_, _| {});
        desktop.windows[1].press_record();
        desktop.shares_screens = false;
        desktop.run_until(0.75, |_, _| {});

        let first = &desktop.windows[0];
        let frame = SharedFrame::of(&first.player, &first.recording.keys).unwrap();
        let mut bytes = encode_screen(&frame).unwrap();
        for (index, byte) in damage {
            *index.get_mut(&mut bytes) = byte;
        }
        let with_token = |token| ClientMessage::Screen { token, wanted: Vec::new(), screen: bytes };
        let message = first.player.client.message(with_token).unwrap();
        desktop.network.clients[0].send_at_once(desktop.network.now, message);
        desktop.run_until(0.85, |_, _| {});

        let state = WindowState::default();
        let scene = compose(Vec2::new(940.0, 630.0), &desktop.windows[1].views(&state), None);
        prop_assert!(scene.texts.iter().all(|text| text.origin.is_finite()));
        let saved = desktop.windows[1].press_record().unwrap().scenario.to_toml(Path::new(""));
        prop_assert!(Scenario::from_toml(&saved, &NO_FILES).is_ok(), "{}", saved);
    }
}
