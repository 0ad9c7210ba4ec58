//! A world in memory that has a live window's picture and keys, while its client stays joined.

use crate::lab::Player;
use crate::lab::scenario::{OtherPlayer, Scenario, Script};
use crate::lab::settings::Screens;
use crate::scene::{Command, Scene};
use crate::window::{App, FrameInput, LabKind, LabWindow, Tour};

pub enum InFront {
    Nothing,
    Tour(Box<Tour>),
    /// Two screens, while no other window is there to be the second player.
    BothPlayers(Box<LabWindow>),
}

impl InFront {
    /// Opens or closes what the keys and the settings call for. `is_alone` is whether `player`
    /// is known to be the only one on its server.
    pub fn update(
        &mut self,
        input: &mut FrameInput,
        player: &mut Player,
        is_alone: bool,
    ) -> anyhow::Result<()> {
        if let Self::BothPlayers(window) = self {
            for change in window.settings().changes_from(player.settings()) {
                player.override_setting(&change);
            }
        }
        let wants_two = player.settings().screen == Screens::All;
        let is_recording = input.state.recording.is_some();

        let next = match self {
            Self::Tour(_) => return Ok(()),
            _ if input.commands.contains(&Command::NextLesson) => {
                input.commands.clear();
                input.state.more = None;
                Self::Tour(Box::new(Tour::built_in(0, &player.settings().preferences())?))
            }
            Self::Nothing if wants_two && is_alone => Self::both_players(player),
            Self::BothPlayers(_) if !wants_two || (!is_alone && !is_recording) => Self::Nothing,
            _ => return Ok(()),
        };
        if let Self::BothPlayers(mut window) = std::mem::replace(self, next) {
            window.end_recording(input);
        }
        Ok(())
    }

    fn both_players(player: &Player) -> Self {
        let scenario = Scenario {
            others: vec![OtherPlayer::default()],
            script: Script::default(),
            settings: player.settings().clone(),
            changes: Vec::new(),
            ..player.scenario.clone()
        };
        Self::BothPlayers(Box::new(LabWindow::new(LabKind::FreePlay, scenario)))
    }

    pub fn is_open(&self) -> bool {
        !matches!(self, Self::Nothing)
    }

    /// Returns whether it was open.
    pub fn close_tour(&mut self) -> bool {
        let is_tour = matches!(self, Self::Tour(_));
        if is_tour {
            *self = Self::Nothing;
        }
        is_tour
    }

    /// `None` if nothing is open.
    pub fn frame(&mut self, input: &mut FrameInput) -> Option<anyhow::Result<Scene>> {
        match self {
            Self::Nothing => None,
            Self::Tour(tour) => Some(tour.frame(input)),
            Self::BothPlayers(window) => Some(window.frame(input)),
        }
    }
}
