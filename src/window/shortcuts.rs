//! The keys and clicks that change settings, in every kind of window.

use crate::client::{Session, Watch};
use crate::lab::settings::{Change, Setting, Settings, Step, ValueKind};
use crate::scene::{Command, key};

#[derive(Default)]
pub struct Shortcuts {
    /// Lists of lanes or files that a key has left, and will come back to.
    left: Vec<Change>,
}

impl Shortcuts {
    pub fn change_for(
        &mut self,
        command: Command,
        settings: &Settings,
        session: Option<&Session>,
    ) -> Option<Change> {
        let (setting, turn) = match command {
            Command::Step(setting, turn) => (setting, turn),
            Command::Key(key::TAB, turn) => {
                let watch = next_watch(settings.watch, session?, turn);
                return Some(Change::Watch(watch));
            }
            // On X11 this is what AZERTY's 6 gives. A window with a speed takes the key for that.
            Command::Key(key::SLOWER, _) => return Some(Change::Preset(6)),
            Command::Key(key @ '1'..='6', _) => {
                return Some(Change::Preset(key as u8 - b'0'));
            }
            Command::Key(key, turn) => {
                (Setting::all().find(|setting| setting.spec().key == Some(key))?, turn)
            }
            Command::Shoot(_) => return None,
        };
        let names = setting.spec().kind.choices();
        let off = match setting.spec().kind {
            ValueKind::Modes | ValueKind::Motions => "none",
            _ => return setting.stepped(turn, settings),
        };
        let value = settings.text_in_force(setting);
        let left =
            self.left.extract_if(.., |left| value == off && left.setting() == setting).last();
        if !names.contains(&&*value) {
            self.left.push(settings.get(setting));
        }
        left.or_else(|| setting.stepped(turn, settings))
    }
}

/// Each entity in turn, and then back to whoever moves.
fn next_watch(watch: Watch, session: &Session, turn: Step) -> Watch {
    let others = session.entities.others().map(|(id, _)| Watch::Entity(id));
    let mut all = Vec::from_iter([Watch::Me].into_iter().chain(others));
    if turn == Step::Down {
        all.reverse();
    }
    let subject = Some(session.watched_id()).filter(|&id| id != session.id);
    let at = all
        .iter()
        .position(|&watch| watch == subject.map_or(Watch::Me, Watch::Entity))
        .unwrap_or(0);
    match watch {
        Watch::Auto => all[(at + 1) % all.len()],
        _ => all.get(at + 1).copied().unwrap_or(Watch::Auto),
    }
}
