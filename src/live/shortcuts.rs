//! The keys and clicks that change settings, in a live window and in playback alike.

use glam::Vec2;
use macroquad::input::KeyCode;

use super::window::Event;
use crate::lab::{Knob, Lanes, Lang, Setting, Settings, Switch, Turn};
use crate::scene::control_at;

pub struct Shortcuts {
    /// The lanes that come back when they are switched on.
    last_lanes: Lanes,
}

impl Shortcuts {
    pub fn new() -> Self {
        Self { last_lanes: Lanes::ALL }
    }

    pub fn setting_for(
        &mut self,
        event: Event,
        surface: Vec2,
        settings: &Settings,
    ) -> Option<Setting> {
        let (key, turn) = match event {
            Event::Key { key, shift, .. } => (key, if shift { Turn::Down } else { Turn::Up }),
            Event::Click(pixel) => {
                return control_at(surface, settings, pixel)
                    .map(|(knob, turn)| knob.turned(turn, settings));
            }
            Event::Wheel(pixel, turn) => {
                return control_at(surface, settings, pixel)
                    .map(|(knob, _)| knob.turned(turn, settings));
            }
        };
        let turned = |knob: Knob| knob.turned(turn, settings);
        let toggled = |switch| Setting::Switch(switch, !settings.is_on(switch));
        Some(match key {
            _ if matches!(event, Event::Key { is_repeat: true, .. }) => return None,
            KeyCode::Key1 | KeyCode::Kp1 => Setting::Preset(1),
            KeyCode::Key2 | KeyCode::Kp2 => Setting::Preset(2),
            KeyCode::Key3 | KeyCode::Kp3 => Setting::Preset(3),
            KeyCode::Key4 | KeyCode::Kp4 => Setting::Preset(4),
            KeyCode::Key5 | KeyCode::Kp5 => Setting::Preset(5),
            KeyCode::Key6 | KeyCode::Kp6 => Setting::Preset(6),
            KeyCode::M => turned(Knob::Mode),
            KeyCode::Z => turned(Knob::SyncRate),
            KeyCode::N => turned(Knob::Link),
            KeyCode::A => turned(Knob::Latency),
            KeyCode::I => turned(Knob::Jitter),
            KeyCode::O => turned(Knob::Loss),
            KeyCode::B => turned(Knob::Buffer),
            KeyCode::T => toggled(Switch::Trails),
            KeyCode::K => toggled(Switch::Markers),
            KeyCode::P => toggled(Switch::Plots),
            KeyCode::D => toggled(Switch::Hud),
            KeyCode::C => toggled(Switch::Clean),
            KeyCode::J => {
                Setting::Lang(if settings.lang == Lang::En { Lang::Ja } else { Lang::En })
            }
            KeyCode::L if settings.lanes == Lanes::NONE => Setting::Lanes(self.last_lanes),
            KeyCode::L => {
                self.last_lanes = settings.lanes;
                Setting::Lanes(Lanes::NONE)
            }
            _ => return None,
        })
    }
}
