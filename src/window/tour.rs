//! The tour: its lessons one after another, each in a `LabWindow`.

use std::time::Duration;

use super::app::App;
use super::input::FrameInput;
use super::lab_window::{LabKind, LabWindow};
use crate::lab::scenario::{Scenario, built_in_lessons};
use crate::lab::settings::Change;
use crate::logs::FileError;
use crate::scene::{Command, LessonNumber, Scene};

/// A lesson with no control goes on to the next by itself, once it has repeated for this long.
const WATCHING_TIME: Duration = Duration::from_secs(16);

pub struct Tour {
    /// As they were written. There is at least one.
    lessons: Vec<Scenario>,
    /// Of the lesson on show.
    index: usize,
    pub window: LabWindow,
}

impl App for Tour {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        // A slow frame has several keys, and each is for the lesson that was open when it came.
        for command in std::mem::take(&mut input.commands) {
            let index = match command {
                Command::NextLesson if self.is_at_last_lesson() => continue,
                Command::NextLesson => self.index + 1,
                Command::PreviousLesson => self.index.saturating_sub(1),
                Command::ShowLesson(number) => number.clamp(1, self.lessons.len()) - 1,
                Command::Reset => self.index,
                _ => {
                    self.window.handle_command(command, &mut input.arrows);
                    continue;
                }
            };
            self.open(index);
            input.arrows.forget_taps();
        }
        self.window.update(input);
        if self.has_been_watched() && !self.is_at_last_lesson() {
            self.open(self.index + 1);
        }

        input.state.lesson = Some(self.lesson_number());
        input.state.is_lesson_altered = self.is_altered();
        Ok(self.window.draw(input))
    }
}

impl Tour {
    pub fn new(lessons: Vec<Scenario>, index: usize) -> Self {
        let window = LabWindow::new(LabKind::Lesson, lessons[index].clone());
        Self { lessons, index, window }
    }

    /// The program's own lessons, at `index`, which starts with these changes.
    pub fn built_in(index: usize, changes: &[Change]) -> Result<Self, FileError> {
        let lessons = built_in_lessons()?.into_iter().map(|(_name, lesson)| lesson);
        let mut tour = Self::new(lessons.collect(), index);
        tour.window.hold_settings(changes);
        Ok(tour)
    }

    pub fn lesson_number(&self) -> LessonNumber {
        LessonNumber { number: self.index + 1, count: self.lessons.len() }
    }

    /// What the user has changed in the lesson on show, in the order in which it applies.
    pub fn changes(&self) -> Vec<Change> {
        let written = &self.lessons[self.index];
        let current = self.window.scenario();
        let mut changes = current.settings.changes_from(&written.settings);

        // To hold a setting that the lesson would change is a change too.
        for held in current.overrides.iter().filter(|held| !written.overrides.contains(held)) {
            if written.changes.iter().any(|(_, change)| held.sets(change.setting())) {
                changes.push(held.clone());
            }
        }
        for (own, as_written) in current.panes.iter().flatten().zip(written.panes.iter().flatten())
        {
            if own != as_written {
                changes.push(own.clone());
            }
        }
        changes.sort_by_key(Change::setting);
        changes.dedup_by_key(|change| change.setting());
        changes
    }

    /// Whether the run is no longer the one that the captions tell of.
    fn is_altered(&self) -> bool {
        let alters_run = |change: &Change| change.setting().affects_run();
        self.window.is_driven() || self.changes().iter().any(alters_run)
    }

    fn is_at_last_lesson(&self) -> bool {
        self.index + 1 == self.lessons.len()
    }

    fn has_been_watched(&self) -> bool {
        let scenario = self.window.scenario();
        let time_on_show = scenario.length() * self.window.times_played;
        scenario.lesson.control.is_none() && time_on_show >= WATCHING_TIME
    }

    /// Only the language, the theme and the speed carry over.
    fn open(&mut self, index: usize) {
        let preferences = self.window.settings().preferences();
        self.index = index;
        self.window.open_lesson(self.lessons[index].clone());
        self.window.hold_settings(&preferences);
    }
}
