//! The keys and clicks that change settings, in every kind of window.

use crate::client::{Session, Watch};
use crate::scenario::{Change, Kind, SETTINGS, Setting, Settings, Turn};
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
            Command::Turn(setting, turn) => (setting, turn),
            Command::Key(key::TAB, turn) => {
                let watch = next_watch(settings.watch, session?, turn);
                return Some(
                    Setting::named("watch").ok()?.as_in(&Settings { watch, ..settings.clone() }),
                );
            }
            // On X11 this is what AZERTY's 6 gives. A window with a speed takes the key for that.
            Command::Key(key::SLOWER, _) => return Change::parse("preset", "6").ok(),
            Command::Key(key @ '1'..='6', _) => {
                return Change::parse("preset", &key.to_string()).ok();
            }
            Command::Key(key, turn) => {
                (SETTINGS.iter().find(|setting| setting.offer.key == Some(key))?, turn)
            }
            Command::Shoot(_) => return None,
        };
        let (names, off) = match &setting.offer.kind {
            Kind::List(names) => (&names[..], names[1]),
            Kind::Files(names) => (*names, names[0]),
            _ => return setting.turned(turn, settings),
        };
        let value = setting.in_force(settings);
        let left = self
            .left
            .extract_if(.., |left| value == off && left.setting.name == setting.name)
            .last();
        if !names.contains(&&*value) {
            self.left.push(setting.as_in(settings));
        }
        left.or_else(|| setting.turned(turn, settings))
    }
}

/// Each entity in turn, and then back to whoever moves.
fn next_watch(watch: Watch, session: &Session, turn: Turn) -> Watch {
    let others = session.entities.others().map(|(id, _)| Watch::Entity(id));
    let mut all = Vec::from_iter([Watch::Me].into_iter().chain(others));
    if turn == Turn::Down {
        all.reverse();
    }
    let subject = Some(session.attention.subject).filter(|&id| id != session.id);
    let at = all
        .iter()
        .position(|&watch| watch == subject.map_or(Watch::Me, Watch::Entity))
        .unwrap_or(0);
    match watch {
        Watch::Auto => all[(at + 1) % all.len()],
        _ => all.get(at + 1).copied().unwrap_or(Watch::Auto),
    }
}
