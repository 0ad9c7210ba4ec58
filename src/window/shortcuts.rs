//! The keys and clicks that change settings, in a live window and in a replay alike.

use glam::Vec2;

use super::Event;
use crate::scenario::{Change, Kind, SETTINGS, Settings, Turn};
use crate::scene::control_at;

#[derive(Default)]
pub struct Shortcuts {
    /// Lists of lanes or files that a key has left, and will come back to.
    left: Vec<Change>,
}

impl Shortcuts {
    pub fn change_for(
        &mut self,
        event: Event,
        surface: Vec2,
        settings: &Settings,
    ) -> Option<Change> {
        let (setting, turn) = match event {
            Event::Click(pixel) => control_at(surface, settings, pixel)?,
            Event::Wheel(pixel, turn) => (control_at(surface, settings, pixel)?.0, turn),
            Event::Key { shift, .. } => {
                let symbol = event.fresh_symbol()?;
                let Some(setting) =
                    SETTINGS.iter().find(|setting| setting.offer.key == Some(symbol))
                else {
                    return Change::parse("preset", &symbol.to_string()).ok();
                };
                (setting, if shift { Turn::Down } else { Turn::Up })
            }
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
