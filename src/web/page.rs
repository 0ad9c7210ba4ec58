//! `Page`: the tour or free play, whichever the address asks for, and the way between them.

use std::collections::VecDeque;

use super::address::{AT, Address, LESSON, Pair, free_play_changes};
use super::refusal::Refusal;
use crate::scene::{Command, Scene, Transcript, WindowState, is_upright};
use crate::window::{App, FrameInput, LabKind, LabWindow, Tour};

pub struct Page {
    screen: Screen,
    opened: Address,
    /// Free play as it was left, while the tour is on show, and the other way round.
    left: Option<Address>,
    /// A frame takes one, so that every lesson on the way is reported, for the browser's history.
    pub commands: VecDeque<Command>,
    min_height_px: f32,
}

enum Screen {
    Tour(Box<Tour>),
    FreePlay(Box<LabWindow>),
}

/// What is on show, for the page's script to put in the address bar and in the text.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Report {
    pub address: Vec<Pair>,
    /// What the address had that means nothing here, until the reader goes elsewhere.
    pub ignored: Vec<String>,
    pub transcript: Transcript,
    /// Whether the reader's keys move the square, and not a script.
    pub is_played: bool,
    /// How high the picture must be to hold all that is on show.
    pub min_height_px: f32,
}

impl App for Page {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        input.state.is_page = true;
        input.state.is_upright = is_upright(input.size / input.state.display_scale.unwrap_or(1.0));
        input.state.leave_tour();

        self.commands.extend(input.commands.drain(..));
        match (self.commands.pop_front(), &self.screen) {
            (Some(Command::NextLesson), Screen::FreePlay(_)) => {
                input.state.more = None;
                self.cross_over(Address { lesson: Some(1), ..Address::default() });
            }
            (command, _) => input.commands.extend(command),
        }

        let scene = match &mut self.screen {
            Screen::Tour(tour) => tour.frame(input)?,
            Screen::FreePlay(window) => window.frame(input)?,
        };
        self.min_height_px = scene.min_height_px;
        Ok(scene)
    }

    /// From the tour to free play. A page never closes.
    fn go_back(&mut self) -> bool {
        if let Screen::Tour(_) = self.screen {
            self.cross_over(Address::default());
        }
        true
    }
}

impl Page {
    pub fn open(address: Address) -> Result<Self, Refusal> {
        let mut screen = match address.lesson {
            Some(number) => {
                let tour = Tour::built_in(number - 1, &address.changes)
                    .map_err(|cause| Refusal::new(LESSON, cause))?;
                Screen::Tour(Box::new(tour))
            }
            None => {
                Screen::FreePlay(Box::new(LabWindow::new(LabKind::FreePlay, address.scenario()?)))
            }
        };
        let window = match &mut screen {
            Screen::Tour(tour) => &mut tour.window,
            Screen::FreePlay(window) => window,
        };
        window.scenario().check_screens().map_err(|cause| Refusal::new("screen", cause))?;
        if let Some(time) = address.at {
            if window.is_driven() {
                return Err(Refusal::new(AT, "it needs a lesson, or keys to play"));
            }
            window.pause_at(time);
        }
        Ok(Self {
            screen,
            opened: address,
            left: None,
            commands: VecDeque::new(),
            min_height_px: 0.0,
        })
    }

    /// Shows another address, in the language and the theme that the reader has now.
    pub fn go_to(&mut self, mut address: Address) -> Result<(), Refusal> {
        address.changes.extend(self.window().settings().preferences());
        let page = Self::open(address)?;

        let on_show = self.address();
        if on_show.lesson.is_some() != page.opened.lesson.is_some() {
            self.left = Some(on_show);
        }
        self.screen = page.screen;
        self.opened = page.opened;
        Ok(())
    }

    /// From the tour to free play or back, as it was left, or else at its `beginning`.
    fn cross_over(&mut self, beginning: Address) {
        let address = self.left.take().unwrap_or(beginning);
        // The page can open any address that it wrote.
        let _ = self.go_to(address);
    }

    pub fn report(&self, state: &WindowState) -> Report {
        let address = self.address();
        let is_as_opened = address.lesson == self.opened.lesson;
        Report {
            address: address.pairs(),
            ignored: if is_as_opened { self.opened.ignored.clone() } else { Vec::new() },
            transcript: Transcript::of(&self.window().views(state)),
            is_played: self.window().is_driven(),
            min_height_px: self.min_height_px,
        }
    }

    /// The address that opens what is on show.
    fn address(&self) -> Address {
        let (lesson, changes) = match &self.screen {
            Screen::Tour(tour) => (Some(tour.lesson_number().number), tour.changes()),
            Screen::FreePlay(window) => (None, free_play_changes(&window.scenario().settings)),
        };
        let at = self.window().paused_at();
        Address {
            lesson,
            at,
            changes,
            run_pairs: self.opened.run_pairs.clone(),
            ignored: Vec::new(),
        }
    }

    fn window(&self) -> &LabWindow {
        match &self.screen {
            Screen::Tour(tour) => &tour.window,
            Screen::FreePlay(window) => window,
        }
    }
}
