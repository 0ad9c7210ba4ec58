//! What one window tells the others in every frame, and the copy of it that they draw from.

use std::time::Duration;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::client::Client;
use crate::lab::scenario::{OtherPlayer, Scenario, format_pane};
use crate::lab::settings::{Change, Setting, Settings};
use crate::lab::{Player, Recorder, Screen, SharedKeys};
use crate::measure::{Figure, History, WatchedSquares};
use crate::net::protocol::{MAX_SHOWN_ENTITIES, Micros};
use crate::scene::{ShownIn, View, WindowState};
use crate::smoothing::Seconds;
use crate::world::{Body, EntityId, TimedBody};

/// No true figure is larger, and a larger one would not fit its place.
const MAX_FIGURE: f32 = 100_000.0;

#[derive(Serialize, Deserialize)]
pub struct SharedFrame {
    /// The frame's instant on the server's clock, which every window knows.
    pub server_time: Micros,
    /// The same on its own.
    own_time: Micros,
    screen: Screen,
    /// The watched entity in the newest snapshot.
    newest: Body,
    /// In the order of `Figure`.
    figures: Vec<Option<f32>>,
    /// Those that are not at their defaults, as `--player` takes them.
    settings: String,
    keys: SharedKeys,
}

impl SharedFrame {
    /// The player's last frame. `None` until it knows the server's clock.
    pub fn of(player: &Player, recorder: &Recorder) -> Option<Self> {
        let session = player.client.session()?;
        let now = player.client.now();
        let server_time = Seconds::from(now) + session.server_clock_lead()?;

        let mut screen = player.screens.newest()?.clone();
        keep_nearest(&mut screen);
        let window = WindowState::default();
        let view = View::at(player, now.into(), ShownIn::Live, &window);
        let figures = EnumMap::from_fn(|figure: Figure| Some(figure.number(&view)? as f32));
        let mut settings = player.settings().changes_from(&Settings::default());
        settings.retain(|change| change.setting().is_per_player());

        Some(Self {
            server_time: Duration::try_from_secs_f64(server_time.0).ok()?.into(),
            own_time: now.into(),
            screen,
            newest: session.watched_entity().newest.body,
            figures: figures.into_values().collect(),
            settings: format_pane(&settings, Change::to_string),
            keys: recorder.own.share()?,
        })
    }
}

/// A datagram has room for its own square, the watched one, and those nearest to that.
fn keep_nearest(screen: &mut Screen) {
    let Some(centre) = screen.blues.get(&screen.watched).map(|blue| blue.shown.position) else {
        return;
    };
    let mut blues = Vec::from_iter(std::mem::take(&mut screen.blues));
    // The bits of a distance sort as it does.
    blues.sort_by_key(|&(id, blue)| {
        (id != screen.id && id != screen.watched, blue.shown.position.distance(centre).to_bits())
    });
    screen.blues.extend(blues.into_iter().take(MAX_SHOWN_ENTITIES));
}

pub struct OtherWindow {
    /// It never joins. Its screens, its trails and its settings are those that it is told.
    pub player: Player,
    pub figures: EnumMap<Figure, Option<f32>>,
    /// Those of the last frame, as they came and as they were read.
    settings_text: String,
    own_settings: Settings,
}

impl OtherWindow {
    pub fn new() -> Self {
        Self {
            player: Player::new(Scenario::default(), Client::new(0)),
            figures: EnumMap::default(),
            settings_text: String::new(),
            own_settings: Settings::default(),
        }
    }

    /// Its settings are those of this window's picture and world, with its own for the rest.
    pub fn follow_settings(&mut self, here: &Settings) {
        let per_player = Setting::all().filter(|setting| setting.is_per_player());
        let own: Vec<Change> = per_player.map(|setting| self.own_settings.get(setting)).collect();
        self.player.in_force.settings = here.with(&own);
    }

    /// Takes a frame of the player `id`, which was drawn at `time` on this window's clock.
    pub fn receive(
        &mut self,
        id: EntityId,
        frame: SharedFrame,
        time: Seconds,
        recorder: &mut Recorder,
    ) {
        let SharedFrame { screen, settings, .. } = frame;
        let Some(blue) = screen.blues.get(&screen.watched) else { return };
        if screen.id != id || self.player.screens.newest_time() >= Some(time) {
            return;
        }
        for (figure, number) in self.figures.values_mut().zip(frame.figures) {
            *figure = number.filter(|number| number.abs() < MAX_FIGURE);
        }
        if settings != self.settings_text
            && let Ok(player) = OtherPlayer::parse(&settings)
        {
            let changes = player.settings.iter().filter(|change| change.setting().is_per_player());
            self.own_settings = Settings::default().with(changes);
            self.settings_text = settings;
        }
        let own_time = Duration::from(frame.own_time);
        let behind = time - own_time.into();
        recorder.on_shared_frame(id, frame.keys, &self.own_settings, own_time, behind);

        let Player { screens, history, .. } = &mut self.player;
        if screens.newest().is_some_and(|last| last.watched != screen.watched) {
            *history = History::default();
        }
        if history.snapshots.back().is_none_or(|last| last.body != frame.newest) {
            history.record_snapshot(TimedBody { time, body: frame.newest });
        }
        let Screen { green, red, .. } = screen;
        let is_own = screen.watched == id;
        history.record_frame(time, WatchedSquares { is_own, green, red, blue, server_now: None });
        screens.push(time, screen);
    }
}
