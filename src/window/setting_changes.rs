//! Turns a key or a click into a change of a setting, in every kind of window.

use std::collections::BTreeMap;

use crate::client::{Session, Watch};
use crate::lab::settings::{Change, Setting, Settings, Step};
use crate::scene::Command;

#[derive(Default)]
pub struct SettingChanges {
    /// The user's own lists of lanes or motions, which a button has stepped away from.
    custom_lists: BTreeMap<Setting, Change>,
}

impl SettingChanges {
    /// The changes that a command asks for, in order.
    pub fn changes_for(
        &mut self,
        command: Command,
        settings: &Settings,
        session: Option<&Session>,
    ) -> Vec<Change> {
        match command {
            Command::Set(change) => vec![change],
            Command::ShowSquares(preset) => {
                vec![Change::Preset(preset), Change::SyncHz(settings.sync_hz)]
            }
            Command::Step(Setting::Watch, step) => {
                Vec::from_iter(session.map(|session| Change::Watch(next_watch(session, step))))
            }
            Command::Step(setting, step) => {
                Vec::from_iter(self.step_setting(setting, step, settings))
            }
            _ => Vec::new(),
        }
    }

    /// A list's button cycles through a few named choices. A custom list is not among them and would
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
        let is_custom = !choices.contains(&current.to_string());
        if is_custom {
            self.custom_lists.insert(setting, current);
        }
        setting.stepped(step, settings)
    }
}

/// One's own square, and then each of the others in turn.
fn next_watch(session: &Session, step: Step) -> Watch {
    let mut cycle = vec![Watch::Me];
    cycle.extend(session.entities.others().map(|(id, _)| Watch::Entity(id)));
    if step == Step::Down {
        cycle.reverse();
    }

    let watched_id = session.watched_id();
    let watched = if watched_id == session.id { Watch::Me } else { Watch::Entity(watched_id) };
    let index = cycle.iter().position(|&watch| watch == watched).unwrap_or(0);
    cycle[(index + 1) % cycle.len()]
}
