//! The keys and clicks that change settings, in every kind of window.

use std::collections::BTreeMap;

use crate::client::{Session, Watch};
use crate::lab::settings::{Change, Setting, Settings, Step};
use crate::scene::{Command, key};

#[derive(Default)]
pub struct Shortcuts {
    /// The user's own lists of lanes or motions, which a key has stepped away from.
    custom_lists: BTreeMap<Setting, Change>,
}

impl Shortcuts {
    /// The change that a command asks for, if any.
    pub fn change_for(
        &mut self,
        command: Command,
        settings: &Settings,
        session: Option<&Session>,
    ) -> Option<Change> {
        match command {
            Command::Step(setting, step) => self.step_setting(setting, step, settings),
            Command::Key(key::TAB, step) => {
                Some(Change::Watch(next_watch(settings.watch, session?, step)))
            }
            // On X11 this is what AZERTY's 6 gives. A window that has a speed takes the key first.
            Command::Key(key::SLOWER, _) => Some(Change::Preset(6)),
            Command::Key(digit @ '1'..='6', _) => Some(Change::Preset(digit as u8 - b'0')),
            Command::Key(key, step) => {
                let setting = Setting::all().find(|setting| setting.spec().key == Some(key))?;
                self.step_setting(setting, step, settings)
            }
            Command::Shoot(_) => None,
        }
    }

    /// A list's key cycles through a few named choices. A custom list is not among them and would
    /// be lost, so it is kept here, and comes back in the step after the empty list.
    fn step_setting(
        &mut self,
        setting: Setting,
        step: Step,
        settings: &Settings,
    ) -> Option<Change> {
        let current = settings.get(setting);
        let is_empty = match &current {
            Change::Lanes(modes) => modes.is_empty(),
            Change::Motion(motions) => motions.is_empty(),
            _ => return setting.stepped(step, settings),
        };
        if is_empty && let Some(custom_list) = self.custom_lists.remove(&setting) {
            return Some(custom_list);
        }

        let choices = setting.spec().kind.choices();
        let is_custom = !choices.contains(&current.to_string().as_str());
        if is_custom {
            self.custom_lists.insert(setting, current);
        }
        setting.stepped(step, settings)
    }
}

/// Tab watches each entity in turn, and after the last goes back to `Auto`: whoever moves.
fn next_watch(current: Watch, session: &Session, step: Step) -> Watch {
    let mut cycle = vec![Watch::Me];
    cycle.extend(session.entities.others().map(|(id, _)| Watch::Entity(id)));
    if step == Step::Down {
        cycle.reverse();
    }

    let watched_id = session.watched_id();
    let watched = if watched_id == session.id { Watch::Me } else { Watch::Entity(watched_id) };
    let index = cycle.iter().position(|&watch| watch == watched).unwrap_or(0);

    match cycle.get(index + 1) {
        Some(&next) => next,
        None if current == Watch::Auto => cycle[0],
        None => Watch::Auto,
    }
}
