//! The keys and clicks that change settings, in a live window and in a replay alike.

use glam::Vec2;

use super::Event;
use crate::scenario::{Change, Kind, SETTINGS, Settings, Turn};
use crate::scene::control_at;

#[derive(Default)]
pub struct Shortcuts {
    /// The list, such as of lanes, that its key last switched off, and will bring back.
    last_list: Option<Change>,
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
        match setting.offer.kind {
            Kind::List([_, off]) if setting.in_force(settings) != off => {
                self.last_list = Some(setting.as_in(settings))
            }
            Kind::List(_) if self.last_list.is_some() => return self.last_list.take(),
            _ => {}
        }
        setting.turned(turn, settings)
    }
}
