//! `View`: all that a frame is drawn from.

use std::time::Duration;

use enum_map::EnumMap;

use super::key::KeySet;
use super::window_state::WindowState;
use crate::client::{Client, Mode, RenderState};
use crate::lab::scenario::{Lesson, Scenario};
use crate::lab::settings::{Change, Group, Setting, Settings};
use crate::lab::{Player, Screen, ServerSquares};
use crate::measure::{Figure, History, Meters};
use crate::smoothing::Seconds;
use crate::world::{Body, EntityId, EntityKind};

/// Where the picture is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShownIn {
    /// A GIF, a video or a still. It is of a script, unless it is a recording of what `is_played`.
    Clip { speed: f64, is_played: bool },
    /// A window on a real server.
    Live,
    /// Two players on one keyboard, with their server in memory.
    TwoPlayers,
    /// A window on a world in memory, which follows a script unless it `is_driven` by real keys.
    Lab { speed: f64, is_paused: bool, is_driven: bool, is_tour: bool },
}

/// What a view has besides, as one of two screens with the server between them.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    /// `None` if no keys of this window move its player.
    pub key_set: Option<KeySet>,
    pub server_squares: &'a ServerSquares,
    /// The moment at which to draw those.
    pub server_time: Seconds,
}

/// One client, as the whole picture or one of its cells shows it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub client: &'a Client,
    pub meters: &'a Meters,
    pub history: &'a History,
    pub settings: &'a Settings,
    pub scenario: &'a Scenario,
    pub shown_in: ShownIn,
    pub window: &'a WindowState,
    /// Where its square stands until it has joined.
    pub start: Body,
    /// The time at the charts' right edge.
    pub plot_time: Duration,
    /// The number of its player, if there are others to tell it from.
    pub player_number: Option<u16>,
    pub pairing: Option<Pairing<'a>>,
    /// Of another window's screen: the figures that it measured. Its client here is a blank.
    pub shared_figures: Option<&'a EnumMap<Figure, Option<f32>>>,
    /// In a lane, the mode that it shows.
    pub lane: Option<Mode>,
    /// The settings that set its pane, or its player, apart from the others.
    pub own_settings: &'a [Change],
    /// The frame that ends the moment on show. `None` while not joined.
    pub screen: Option<&'a Screen>,
    /// The time of that frame.
    pub now: Seconds,
    pub earlier: Option<&'a Screen>,
    /// The moment on show: 0 at that frame, and 1 at the `earlier`.
    pub fraction_toward_earlier: f32,
}

impl<'a> View<'a> {
    /// The player's screen at a moment, which may lie between two of its last frames.
    pub fn at(
        player: &'a Player,
        moment: Seconds,
        shown_in: ShownIn,
        window: &'a WindowState,
    ) -> Self {
        let frames = player.screens.at(moment);
        let screen = frames.as_ref().map(|frames| frames.later);
        let among_others = screen.filter(|screen| screen.others().any(EntityId::is_player));
        Self {
            client: &player.client,
            meters: &player.meters,
            history: &player.history,
            settings: player.settings(),
            scenario: &player.scenario,
            shown_in,
            window,
            start: player.scenario.start,
            plot_time: player.client.now(),
            player_number: among_others.map(|screen| screen.id.number()),
            pairing: None,
            shared_figures: None,
            lane: None,
            own_settings: &[],
            screen,
            now: frames.as_ref().map_or(player.client.now().into(), |frames| frames.time),
            earlier: frames.as_ref().map(|frames| frames.earlier),
            fraction_toward_earlier: frames.map_or(0.0, |frames| frames.fraction_toward_earlier),
        }
    }

    /// Whether anything moved between the two frames around the moment on show.
    pub fn has_movement(&self) -> bool {
        self.screen.zip(self.earlier).is_some_and(|(screen, earlier)| screen.differs_from(earlier))
    }

    pub fn shares_keyboard(&self) -> bool {
        self.shown_in == ShownIn::TwoPlayers
    }

    /// Whether it is a lane or a pane.
    pub fn is_compared(&self) -> bool {
        self.lane.is_some() || !self.scenario.panes.is_empty()
    }

    pub fn mode(&self) -> Mode {
        self.lane.unwrap_or(self.settings.mode)
    }

    pub fn is_in_window(&self) -> bool {
        !matches!(self.shown_in, ShownIn::Clip { .. })
    }

    pub fn is_tour(&self) -> bool {
        matches!(self.shown_in, ShownIn::Lab { is_tour: true, .. })
    }

    pub fn lesson(&self) -> &'a Lesson {
        &self.scenario.lesson
    }

    /// Whether the picture is a lesson's, which is about one figure.
    pub fn is_lesson(&self) -> bool {
        self.lesson().figure.is_some()
    }

    /// On a phone, the picture grows to hold whatever the reader asks for, and the page scrolls.
    /// Only a lesson's own picture must fit the screen.
    pub fn grows(&self) -> bool {
        let mut asked_for = self.scenario.overrides.iter().map(Change::setting);
        let is_in_picture = |setting: Setting| {
            setting.group() == Group::Picture && !Setting::PREFERENCES.contains(&setting)
        };
        self.window.is_upright && (!self.is_tour() || asked_for.any(is_in_picture))
    }

    /// Two screens are small, as is any field on a phone. Each then follows the squares, and has
    /// its own arrow keys. On a phone, a lesson is framed and laid out for its script instead.
    pub fn is_small_screen(&self) -> bool {
        if self.window.is_upright { !self.is_lesson() } else { self.pairing.is_some() }
    }

    /// Whether it is the tour's ending, which has a table in place of the field.
    pub fn is_ending(&self) -> bool {
        !self.lesson().recommendations.is_empty()
    }

    /// A lesson is about its last pane, or about its first player.
    pub fn is_subject(&self) -> bool {
        if self.pairing.is_some() {
            return self.player_number == Some(1);
        }
        self.scenario.panes.last().is_none_or(|last| last == self.own_settings)
    }

    /// Whether somebody's keys move the square, and not a script.
    pub fn is_played(&self) -> bool {
        match self.shown_in {
            ShownIn::Clip { is_played, .. } => is_played,
            ShownIn::Live | ShownIn::TwoPlayers => true,
            ShownIn::Lab { is_driven, .. } => is_driven,
        }
    }

    /// Whether it is a window that somebody plays in, outside the tour. It has hints.
    pub fn is_free_play(&self) -> bool {
        self.is_in_window() && self.is_played() && !self.is_tour()
    }

    /// Whether the views, the modes and the sliders stand around the field.
    pub fn has_controls(&self) -> bool {
        self.is_in_window() && !self.is_tour() && self.settings.shows(self.settings.hud)
    }

    /// Whether there is anything on the field but one's own square.
    pub fn has_company(&self) -> bool {
        self.screen.is_some_and(|screen| screen.others().next().is_some())
    }

    /// The watched entity, unless it is one's own.
    pub fn watched_other(&self) -> Option<EntityId> {
        self.screen.filter(|screen| screen.watched != screen.id).map(|screen| screen.watched)
    }

    pub fn watches_self(&self) -> bool {
        self.watched_other().is_none()
    }

    pub fn watches_motion(&self) -> bool {
        self.watched_other().is_some_and(|id| id.kind() == EntityKind::Motion)
    }

    /// A run that nobody plays is about the motion that it watches, and one's own square would only
    /// distract.
    pub fn shows_own_square(&self) -> bool {
        self.scenario.has_keys() || self.is_played() || !self.scenario.has_motion()
    }

    /// Green is only there to be compared with one's own red and blue.
    pub fn shows_green(&self) -> bool {
        self.watches_self() && self.shows_own_square()
    }

    pub fn shows_red(&self) -> bool {
        self.settings.preset().shows_server
    }

    pub fn shows_blue(&self) -> bool {
        self.settings.preset().shows_client
    }

    /// Whether the watched entity's blue is on show and is a prediction.
    pub fn shows_prediction(&self) -> bool {
        let is_predicted = match self.mode() {
            Mode::Predict => self.watches_self(),
            Mode::Rollback => self.screen.is_none_or(|screen| screen.is_watched_rolled_back),
            _ => false,
        };
        self.shows_blue() && is_predicted
    }

    /// The same, of one's own square, whose pending inputs can then be shown.
    pub fn shows_own_prediction(&self) -> bool {
        self.shows_prediction() && self.watches_self()
    }

    /// The watched entity in this view's mode, as of the client's last frame.
    pub fn watched_state(&self) -> Option<RenderState> {
        let entity = self.client.session()?.watched_entity();
        Some(entity.blue.by_mode[self.mode()])
    }

    /// Where to draw green.
    pub fn green(&self) -> Option<RenderState> {
        self.between_frames(|screen| Some(screen.green))
    }

    /// Where to draw the watched entity's red.
    pub fn red(&self) -> Option<RenderState> {
        let watched = self.screen?.watched;
        self.between_frames(|screen| if screen.watched == watched { screen.red } else { None })
    }

    /// Where to draw the watched entity's blue.
    pub fn watched_blue(&self) -> Option<RenderState> {
        self.blue(self.screen?.watched)
    }

    /// Where to draw an entity's blue.
    pub fn blue(&self, id: EntityId) -> Option<RenderState> {
        self.between_frames(|screen| Some(screen.blues.get(&id)?.in_lane(self.lane)))
    }

    /// A square at the moment on show. `find` finds it in a frame.
    fn between_frames(&self, find: impl Fn(&Screen) -> Option<RenderState>) -> Option<RenderState> {
        let later = find(self.screen?)?;
        let earlier = self.earlier.and_then(find).unwrap_or(later);
        Some(later.lerp_toward_earlier(earlier, self.fraction_toward_earlier))
    }
}
