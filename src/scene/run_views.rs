//! The views of a world in memory: one for each pane, or for each of two screens.

use std::time::Duration;

use super::key::KeySet;
use super::view::{Pairing, ShownIn, View};
use super::window_state::WindowState;
use crate::lab::settings::Screens;
use crate::lab::{PaneSet, Simulation};
use crate::smoothing::Seconds;
use crate::world::{TICK, TICK_HZ};

impl<'a> View<'a> {
    /// At the moment on show.
    pub fn for_panes(
        pane_set: &'a PaneSet,
        shown_in: ShownIn,
        window: &'a WindowState,
    ) -> Vec<Self> {
        Self::for_panes_at(pane_set, pane_set.time(), shown_in, window)
    }

    pub fn for_panes_at(
        pane_set: &'a PaneSet,
        moment: Duration,
        shown_in: ShownIn,
        window: &'a WindowState,
    ) -> Vec<Self> {
        let scenario = &pane_set.scenario;
        let view_of = |pane: &'a Simulation, index: usize| {
            let mut view = Self::at(&pane.players[index], moment.into(), shown_in, window);
            view.scenario = scenario;
            view.plot_time = moment;
            view.player_number = (pane.players.len() > 1).then_some(index as u16 + 1);
            view
        };
        let first = pane_set.first();
        let settings = first.players[0].settings();
        let has_room = scenario.has_room_for_screens(settings);
        if has_room && first.players.len() > 1 && !matches!(settings.screen, Screens::Player(_)) {
            // A frame that falls between two ticks has only the earlier to show.
            let server_lag = if first.fps == TICK_HZ as u32 { Seconds::ZERO } else { TICK };
            let server_time = Seconds::from(moment) - server_lag;
            let paired = |index: usize, key_set| {
                let mut view = view_of(first, index);
                view.own_settings = scenario.player_settings(index);
                view.pairing =
                    Some(Pairing { key_set, server_squares: &first.server_squares, server_time });
                view
            };
            let second_keys = scenario.shares_keyboard().then_some(KeySet::Wasd);
            return vec![paired(0, Some(KeySet::Arrows)), paired(1, second_keys)];
        }

        let mut views = Vec::new();
        for (pane_index, pane) in pane_set.panes.iter().enumerate() {
            let index = pane.players[0].settings().screen.index().min(pane.players.len() - 1);
            let mut view = view_of(pane, index);
            view.own_settings = match scenario.panes.get(pane_index) {
                Some(of_pane) => of_pane,
                None => scenario.player_settings(index),
            };
            views.push(view);
        }
        views
    }
}
