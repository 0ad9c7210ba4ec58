//! `Page`: the tour or free play, whichever the address asks for, and the way between them.

use super::address::{Address, Pair, free_play_changes};
use crate::lab::settings::{Setting, Settings};
use crate::scene::{Command, Scene, Transcript, WindowState};
use crate::window::{App, FrameInput, LabContent, LabWindow, Tour, TwoPlayerWindow};
use crate::world::TICK_HZ;

pub struct Page {
    screen: Screen,
    /// What free play was opened with, besides its settings.
    run_pairs: Vec<Pair>,
    /// The index of the lesson that the Tour button goes to: the one that was left.
    lesson_index: usize,
}

enum Screen {
    Tour(Box<Tour>),
    TwoPlayers(Box<TwoPlayerWindow>),
    /// Free play with panes or a script, which are for one player.
    Lab(Box<LabWindow>),
}

/// What is on show, for the page's script to put in the address bar and in the text.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Report {
    pub address: Vec<Pair>,
    pub lang: String,
    pub theme: String,
    pub transcript: Transcript,
}

impl App for Page {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        input.state.is_page = true;
        input.state.leave_tour();
        let is_in_tour = matches!(self.screen, Screen::Tour(_));
        if !is_in_tour && input.commands.contains(&Command::NextLesson) {
            input.commands.clear();
            input.state.more = None;
            self.screen =
                Screen::Tour(Box::new(Tour::built_in(self.lesson_index, self.settings())?));
        }

        match &mut self.screen {
            Screen::Tour(tour) => tour.frame(input),
            Screen::TwoPlayers(window) => window.frame(input),
            Screen::Lab(window) => {
                // A page has nowhere to save a recording.
                input.commands.retain(|command| *command != Command::ToggleRecording);
                window.update(input);
                Ok(window.draw(input))
            }
        }
    }

    /// From the tour to free play. A page never closes.
    fn go_back(&mut self) -> bool {
        if let Screen::Tour(tour) = &self.screen {
            let lesson_index = tour.lesson_number().number - 1;
            let changes = Setting::PREFERENCES.map(|setting| self.settings().get(setting)).to_vec();
            if let Ok(page) = Self::open(Address { changes, ..Address::default() }) {
                *self = Self { lesson_index, ..page };
            }
        }
        true
    }
}

impl Page {
    pub fn open(address: Address) -> anyhow::Result<Self> {
        let mut screen = match address.lesson {
            Some(number) => open_lesson(number, &address)?,
            None => open_free_play(&address)?,
        };
        if let Some(time) = address.at {
            match &mut screen {
                Screen::Tour(tour) => tour.window.pause_at(time),
                Screen::Lab(window) if !window.is_driven() => window.pause_at(time),
                _ => anyhow::bail!("at needs a lesson, or keys to play"),
            }
        }
        Ok(Self { screen, run_pairs: address.run_pairs, lesson_index: 0 })
    }

    pub fn report(&self, window: &WindowState) -> Report {
        let views = match &self.screen {
            Screen::Tour(tour) => tour.window.views(window),
            Screen::TwoPlayers(two_players) => two_players.views(window).to_vec(),
            Screen::Lab(lab) => lab.views(window),
        };
        Report {
            address: self.address().pairs(),
            lang: self.settings().lang.to_string(),
            theme: self.settings().theme.to_string(),
            transcript: Transcript::of(&views),
        }
    }

    /// The address that opens what is on show.
    fn address(&self) -> Address {
        let free_play = |settings, at| Address {
            lesson: None,
            at,
            changes: free_play_changes(settings),
            run_pairs: self.run_pairs.clone(),
        };
        match &self.screen {
            Screen::Tour(tour) => Address {
                lesson: Some(tour.lesson_number().number),
                at: tour.window.paused_at(),
                changes: tour.changes(),
                run_pairs: Vec::new(),
            },
            Screen::TwoPlayers(window) => free_play(&window.game.scenario.settings, None),
            Screen::Lab(window) => free_play(&window.scenario().settings, window.paused_at()),
        }
    }

    fn settings(&self) -> &Settings {
        match &self.screen {
            Screen::Tour(tour) => tour.window.settings(),
            Screen::TwoPlayers(window) => &window.game.scenario.settings,
            Screen::Lab(window) => window.settings(),
        }
    }
}

fn open_lesson(number: usize, address: &Address) -> anyhow::Result<Screen> {
    let mut tour = Tour::built_in(number - 1, &Settings::default())?;
    for change in &address.changes {
        tour.window.change_setting(change.clone());
    }
    Ok(Screen::Tour(Box::new(tour)))
}

fn open_free_play(address: &Address) -> anyhow::Result<Screen> {
    let scenario = address.scenario()?;
    Ok(if scenario.panes.is_empty() && scenario.script.is_empty() {
        Screen::TwoPlayers(Box::new(TwoPlayerWindow::new(scenario)))
    } else {
        Screen::Lab(Box::new(LabWindow::new(LabContent::Panes(scenario), TICK_HZ as u32)))
    })
}
