//! `Player`: one client, with its keys, its link and its settings, and all that measures it.
//!
//! A live window has one, and a run in virtual time has a list of them. Whoever drives it calls
//! `begin_frame`, then runs the client's frame, and then calls `measure_frame`.

use std::time::Duration;

use super::render_states::RenderStates;
use super::scenario::{Scenario, SettingsInForce};
use super::settings::{Change, Settings};
use crate::client::Client;
use crate::measure::{History, Meters};

pub struct Player {
    /// The settings at the start, and the changes that follow.
    pub scenario: Scenario,
    /// Those settings, with the changes so far.
    pub in_force: SettingsInForce,
    pub client: Client,
    pub meters: Meters,
    /// `history` and `earlier` take time, so they are kept only for a player who is drawn.
    pub is_drawn: bool,
    pub history: History,
    /// The frame before the client's last. A clip or slow motion shows the moments between the two.
    pub earlier: RenderStates,
}

impl Player {
    pub fn new(scenario: Scenario, client: Client) -> Self {
        Self {
            in_force: SettingsInForce::new(&scenario),
            scenario,
            client,
            meters: Meters::default(),
            is_drawn: true,
            history: History::default(),
            earlier: RenderStates::default(),
        }
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.in_force.settings
    }

    /// Changes a setting from now on.
    pub fn override_setting(&mut self, change: &Change) {
        self.in_force.settings.apply(change);
        self.scenario.override_setting(change.clone());
    }

    /// Applies the scenario's changes that are due. Returns true if there was any.
    pub fn begin_frame(&mut self, now: Duration) -> bool {
        if self.is_drawn {
            self.earlier = self.client.session().map(RenderStates::of).unwrap_or_default();
        }
        self.in_force.advance(&self.scenario, now)
    }

    pub fn measure_frame(&mut self) {
        self.meters.on_frame(&self.client);
        if self.is_drawn {
            let settings = &self.in_force.settings;
            self.history.note_setup(self.client.now().into(), settings.setup());
            self.history.record(&self.client, &settings.visible_modes());
        }
    }
}
