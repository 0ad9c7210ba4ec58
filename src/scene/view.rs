//! `View`: all that a frame is drawn from.

use std::time::Duration;

use enum_map::Enum;

use super::key::KeySet;
use super::window_state::WindowState;
use crate::client::{Client, Mode, RenderState};
use crate::lab::scenario::{Lesson, Scenario};
use crate::lab::settings::{Change, Settings};
use crate::lab::{PaneSet, Player, RenderStates};
use crate::measure::{History, Meters};
use crate::smoothing::Seconds;
use crate::world::{EntityId, EntityKind};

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

/// Whose screen a view is, in a picture that has two with the server between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen<'a> {
    /// Counted from 1.
    pub player: usize,
    pub key_set: KeySet,
    /// Every square, where the server has it.
    pub server_squares: &'a [(EntityId, RenderState)],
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
    /// The time at the charts' right edge.
    pub plot_time: Duration,
    /// `None` unless it is drawn as one of two screens.
    pub screen: Option<Screen<'a>>,
    /// In a lane, the mode that it shows.
    pub lane: Option<Mode>,
    /// In a pane, the settings that set it apart from the others.
    pub own_settings: &'a [Change],
    /// The frame before the client's last.
    pub earlier: &'a RenderStates,
    /// The moment of the picture: 0 at the client's last frame, and 1 at the `earlier`.
    pub fraction_toward_earlier: f32,
}

impl<'a> View<'a> {
    /// The player's last frame, just as it was.
    pub fn of(player: &'a Player, shown_in: ShownIn, window: &'a WindowState) -> Self {
        Self {
            client: &player.client,
            meters: &player.meters,
            history: &player.history,
            settings: player.settings(),
            scenario: &player.scenario,
            shown_in,
            window,
            plot_time: player.client.now(),
            screen: None,
            lane: None,
            own_settings: &[],
            earlier: &player.earlier,
            fraction_toward_earlier: 0.0,
        }
    }

    /// One view for each player in each pane, at the moment on show.
    pub fn for_panes(
        pane_set: &'a PaneSet,
        shown_in: ShownIn,
        window: &'a WindowState,
    ) -> Vec<Self> {
        let mut views = Vec::new();
        for (pane_index, pane) in pane_set.panes.iter().enumerate() {
            for (index, player) in pane.players.iter().enumerate() {
                let screen = Screen {
                    player: index + 1,
                    key_set: KeySet::from_usize(index),
                    server_squares: &pane_set.server_squares,
                };
                // Lanes take the place of the screens.
                let has_screens = pane.players.len() > 1 && player.settings().lanes.is_empty();
                views.push(Self {
                    screen: has_screens.then_some(screen),
                    scenario: &pane_set.scenario,
                    plot_time: pane_set.time(),
                    own_settings: pane_set.scenario.pane_settings(pane_index),
                    fraction_toward_earlier: pane_set.fraction_toward_earlier(),
                    ..Self::of(player, shown_in, window)
                });
            }
        }
        views
    }

    pub fn shares_keyboard(&self) -> bool {
        self.shown_in == ShownIn::TwoPlayers
    }

    /// Whether it is a lane or a pane.
    pub fn is_compared(&self) -> bool {
        self.lane.is_some() || !self.scenario.panes.is_empty()
    }

    /// The time of the client's last frame.
    pub fn now(&self) -> Seconds {
        self.client.now().into()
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

    /// Whether it is the tour's ending, which has a table in place of the field.
    pub fn is_ending(&self) -> bool {
        !self.lesson().recommendations.is_empty()
    }

    /// A lesson's panes end with the one that it is about.
    pub fn is_last_pane(&self) -> bool {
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
        self.client.session().is_some_and(|session| session.entities.others().next().is_some())
    }

    /// The watched entity, unless it is one's own.
    pub fn watched_other(&self) -> Option<EntityId> {
        let session = self.client.session()?;
        let watched = session.watched_id();
        if watched == session.id { None } else { Some(watched) }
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
        !self.scenario.script.is_empty() || self.is_played() || !self.scenario.has_motion()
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

    /// Whether blue is on show and is a prediction. Only one's own square is ever predicted.
    pub fn shows_prediction(&self) -> bool {
        self.shows_blue() && self.watches_self() && self.mode() == Mode::Predict
    }

    /// The watched entity in this view's mode, as of the client's last frame.
    pub fn watched_state(&self) -> Option<RenderState> {
        let entity = self.client.session()?.watched_entity();
        Some(entity.blue.by_mode[self.mode()])
    }

    /// Where to draw green.
    pub fn green(&self) -> Option<RenderState> {
        let latest = self.client.session()?.own.green;
        Some(self.between_frames(latest, |earlier| earlier.green))
    }

    /// Where to draw the watched entity's red.
    pub fn red(&self) -> Option<RenderState> {
        let session = self.client.session()?;
        let latest = session.watched_red()?;
        Some(self.between_frames(latest, |earlier| match earlier.red {
            Some((id, red)) if id == session.watched_id() => Some(red),
            _ => None,
        }))
    }

    /// Where to draw the watched entity's blue.
    pub fn watched_blue(&self) -> Option<RenderState> {
        self.blue(self.client.session()?.watched_id())
    }

    /// Where to draw an entity's blue.
    pub fn blue(&self, id: EntityId) -> Option<RenderState> {
        let entity = self.client.session()?.entities.get(id)?;
        let latest = entity.blue.in_lane(self.lane);
        Some(self.between_frames(latest, |earlier| {
            let blue = earlier.entities.get(&id)?;
            Some(blue.in_lane(self.lane))
        }))
    }

    /// Moves a square back to the moment of the picture. `find` finds it in the earlier frame.
    fn between_frames(
        &self,
        latest: RenderState,
        find: impl Fn(&RenderStates) -> Option<RenderState>,
    ) -> RenderState {
        match find(self.earlier) {
            Some(earlier) => latest.lerp_toward_earlier(earlier, self.fraction_toward_earlier),
            None => latest,
        }
    }
}
