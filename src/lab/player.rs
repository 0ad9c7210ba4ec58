//! `Player`: one client, with its keys, its link and its settings, and all that measures it.
//!
//! A live window has one, and a run in virtual time has a list of them. Whoever drives it calls
//! `begin_frame`, then runs the client's frame, and then calls `measure_frame`.

use std::collections::BTreeSet;
use std::time::Duration;

use super::reel::Reel;
use super::scenario::{Scenario, SettingsInForce};
use super::screen::Screen;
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
    /// `history` and `screens` take time, so they are kept only for a player who is drawn.
    pub is_drawn: bool,
    /// The live scores take the most, so a run that is played again leaves them out until then.
    pub scored_from: Duration,
    pub history: History,
    /// Empty while not joined. A clip or slow motion shows the moments between its frames.
    pub screens: Reel<Screen>,
    last_preset: Option<u8>,
}

impl Player {
    pub fn new(scenario: Scenario, client: Client) -> Self {
        Self {
            in_force: SettingsInForce::new(&scenario),
            scenario,
            client,
            meters: Meters::default(),
            is_drawn: true,
            scored_from: Duration::ZERO,
            history: History::default(),
            screens: Reel::default(),
            last_preset: None,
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

    /// Goes on with the settings that another scenario has at this moment.
    pub fn set_scenario(&mut self, scenario: Scenario) {
        self.in_force = SettingsInForce::new(&scenario);
        self.in_force.advance(&scenario, self.client.now());
        self.scenario = scenario;
    }

    /// Applies the scenario's changes that are due. Returns true if there was any.
    pub fn begin_frame(&mut self, now: Duration) -> bool {
        self.in_force.advance(&self.scenario, now)
    }

    pub fn measure_frame(&mut self) {
        // Each view is a new comparison.
        let preset = Some(self.settings().preset);
        if preset != self.last_preset {
            self.last_preset = preset;
            self.meters.clear_recent_shots();
        }
        self.meters.on_frame(&self.client);
        if self.is_drawn {
            let settings = &self.in_force.settings;
            let now = self.client.now().into();
            self.history.note_setup(now, settings.setup());
            let is_scored = self.client.now() >= self.scored_from;
            let modes = if is_scored { settings.visible_modes() } else { BTreeSet::new() };
            self.history.record(&self.client, &modes);
            match self.client.session() {
                Some(session) => self.screens.push(now, Screen::of(now, session, &self.meters)),
                None => self.screens = Reel::default(),
            }
        }
    }
}
