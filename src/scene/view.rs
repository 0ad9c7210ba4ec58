//! All that a frame is drawn from.

use std::time::Duration;

use glam::Vec2;

use crate::client::{Client, Mode, RenderState};
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Change, Settings};
use crate::lab::{PaneSet, RenderStates};
use crate::measure::{History, Meters};
use crate::world::EntityId;

/// Where the picture is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShownIn {
    Clip {
        speed: f64,
    },
    /// A window on a real server.
    Live,
    /// A window on a world in memory, which follows a script unless it `is_driven` by real keys.
    Lab {
        speed: f64,
        is_paused: bool,
        is_driven: bool,
        lesson: Option<usize>,
    },
}

/// The state of things around the picture.
#[derive(Clone, Debug, Default)]
pub struct WindowState {
    /// `None` until the system has said.
    pub has_keyboard: Option<bool>,
    /// In pixels.
    pub pointer: Option<Vec2>,
    pub shows_help: bool,
    pub notice: Option<String>,
    /// Datagrams that were dropped before they could reach the client.
    pub rejected: u64,
    /// Whether the server runs here, so that its rules can be changed.
    pub owns_world: bool,
    pub may_cover_another: bool,
    /// Its number, and how many there are.
    pub lesson: Option<[usize; 2]>,
}

/// One client, as the whole picture, a pane or a lane shows it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub client: &'a Client,
    pub meters: &'a Meters,
    pub history: &'a History,
    pub settings: &'a Settings,
    pub scenario: &'a Scenario,
    pub shown_in: ShownIn,
    pub window: &'a WindowState,
    /// The time at the plots' right edge.
    pub plot_time: Duration,
    pub lane: Option<Mode>,
    /// What sets a pane apart.
    pub own_settings: &'a [Change],
    /// The frame before, and the share of the way back to it that the picture lies.
    pub earlier: Option<(&'a RenderStates, f32)>,
}

impl<'a> View<'a> {
    /// One for each pane.
    pub fn of(show: &'a PaneSet, shown_in: ShownIn, window: &'a WindowState) -> Vec<Self> {
        let view = |pane: &'a crate::lab::Pane| Self {
            client: &pane.simulation.client,
            meters: &pane.simulation.meters,
            history: &pane.history,
            settings: pane.simulation.settings(),
            scenario: &show.scenario,
            shown_in,
            window,
            plot_time: pane.simulation.now(),
            lane: None,
            own_settings: &pane.own_settings,
            earlier: Some((&pane.earlier, show.share_to_come())),
        };
        show.panes.iter().map(view).collect()
    }

    pub fn mode(&self) -> Mode {
        self.lane.unwrap_or(self.settings.mode)
    }

    pub fn is_in_window(&self) -> bool {
        !matches!(self.shown_in, ShownIn::Clip { .. })
    }

    /// The watched entity, unless it is one's own.
    pub fn watched_other(&self) -> Option<EntityId> {
        self.client
            .session()
            .and_then(|session| Some(session.watched_id()).filter(|&id| id != session.id))
    }

    /// A run that nobody plays is about what it watches, and green would only distract.
    pub fn shows_green(&self) -> bool {
        let is_played = !self.scenario.script.is_empty()
            || matches!(self.shown_in, ShownIn::Live | ShownIn::Lab { is_driven: true, .. });
        is_played || !self.scenario.has_motion()
    }

    pub fn green(&self) -> Option<RenderState> {
        Some(self.between(self.client.session()?.own.green, |earlier| earlier.green))
    }

    pub fn red(&self) -> Option<RenderState> {
        let session = self.client.session()?;
        let earlier =
            |looks: &RenderStates| Some(looks.red.filter(|red| red.0 == session.watched_id())?.1);
        Some(self.between(session.watched_red()?, earlier))
    }

    pub fn blue(&self, id: EntityId) -> Option<RenderState> {
        let now = self.client.session()?.entities.get(id)?.blue.in_lane(self.lane);
        Some(self.between(now, |earlier| Some(earlier.entities.get(&id)?.in_lane(self.lane))))
    }

    fn between(
        &self,
        now: RenderState,
        pick: impl Fn(&RenderStates) -> Option<RenderState>,
    ) -> RenderState {
        let earlier = self.earlier.and_then(|(looks, share)| Some((pick(looks)?, share)));
        earlier.map_or(now, |(earlier, share)| now.lerp_toward_earlier(earlier, share))
    }
}
