//! `Page`: the tour or free play, whichever the address asks for, and the way between them.

use anyhow::ensure;

use super::address::{Address, Pair, free_play_changes};
use crate::lab::settings::{Setting, Settings};
use crate::scene::{Command, Scene, Transcript, WindowState};
use crate::window::{App, FrameInput, LabKind, LabWindow, Tour};

pub struct Page {
    screen: Screen,
    /// What free play was opened with, besides its settings.
    run_pairs: Vec<Pair>,
    /// The index of the lesson that the Tour button goes to: the one that was left.
    lesson_index: usize,
}

enum Screen {
    Tour(Box<Tour>),
    FreePlay(Box<LabWindow>),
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
            self.screen = Screen::Tour(Box::new(Tour::built_in(
                self.lesson_index,
                self.window().settings(),
            )?));
        }

        match &mut self.screen {
            Screen::Tour(tour) => tour.frame(input),
            Screen::FreePlay(window) => window.frame(input),
        }
    }

    /// From the tour to free play. A page never closes.
    fn go_back(&mut self) -> bool {
        if let Screen::Tour(tour) = &self.screen {
            let lesson_index = tour.lesson_number().number - 1;
            let changes =
                Setting::PREFERENCES.map(|setting| self.window().settings().get(setting)).to_vec();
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
            Some(number) => {
                Screen::Tour(Box::new(Tour::built_in(number - 1, &Settings::default())?))
            }
            None => {
                Screen::FreePlay(Box::new(LabWindow::new(LabKind::FreePlay, address.scenario()?)))
            }
        };
        let window = match &mut screen {
            Screen::Tour(tour) => {
                for change in address.changes {
                    tour.window.change_setting(change);
                }
                tour.window.scenario().check_screens()?;
                &mut tour.window
            }
            Screen::FreePlay(window) => window,
        };
        if let Some(time) = address.at {
            ensure!(!window.is_driven(), "at needs a lesson, or keys to play");
            window.pause_at(time);
        }
        Ok(Self { screen, run_pairs: address.run_pairs, lesson_index: 0 })
    }

    pub fn report(&self, state: &WindowState) -> Report {
        let settings = self.window().settings();
        Report {
            address: self.address().pairs(),
            lang: settings.lang.to_string(),
            theme: settings.theme.to_string(),
            transcript: Transcript::of(&self.window().views(state)),
        }
    }

    /// The address that opens what is on show.
    fn address(&self) -> Address {
        let at = self.window().paused_at();
        match &self.screen {
            Screen::Tour(tour) => Address {
                lesson: Some(tour.lesson_number().number),
                at,
                changes: tour.changes(),
                run_pairs: Vec::new(),
            },
            Screen::FreePlay(window) => Address {
                lesson: None,
                at,
                changes: free_play_changes(&window.scenario().settings),
                run_pairs: self.run_pairs.clone(),
            },
        }
    }

    fn window(&self) -> &LabWindow {
        match &self.screen {
            Screen::Tour(tour) => &tour.window,
            Screen::FreePlay(window) => window,
        }
    }
}
