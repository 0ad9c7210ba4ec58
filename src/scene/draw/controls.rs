//! What the mouse does to each part of the picture.

use glam::Vec2;

use crate::lab::settings::{Change, Setting, ValueKind};
use crate::scene::command::Command;
use crate::scene::geometry::{Area, Projection};
use crate::world::Arrows;

/// A part of the picture that can be pressed.
#[derive(Clone)]
pub enum Control {
    Button(Command),
    /// It follows the pointer for as long as it is held.
    Slider {
        range: SliderRange,
        track_px: Area,
    },
    /// It counts as that key for as long as it is held.
    Arrow(Arrows),
    /// A click shoots there.
    Field {
        projection: Projection,
        pixels_per_point: f32,
    },
}

/// A slider's values: whole numbers from 0 to `max`.
#[derive(Clone, Copy)]
pub struct SliderRange {
    pub change: fn(f64) -> Change,
    pub max: f64,
}

impl SliderRange {
    pub fn setting(self) -> Setting {
        (self.change)(0.0).setting()
    }
}

impl Control {
    /// What it asks for when the pointer is on this pixel.
    pub fn command(&self, pixel: Vec2) -> Option<Command> {
        match self {
            Self::Button(command) => Some(command.clone()),
            Self::Slider { range, track_px } => {
                let fraction = ((pixel.x - track_px.min.x) / track_px.width()).clamp(0.0, 1.0);
                let value = (f64::from(fraction) * range.max).round();
                Some(Command::Set((range.change)(value)))
            }
            Self::Arrow(_) => None,
            Self::Field { projection, pixels_per_point } => {
                Some(Command::ShootAt(projection.to_world(pixel / *pixels_per_point)))
            }
        }
    }

    /// The setting that the wheel steps while the pointer is here.
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Button(Command::Step(setting, _)) => match setting.spec().kind {
                // Scrolling past a switch must not flip it.
                ValueKind::Switch | ValueKind::Modes => None,
                _ => Some(*setting),
            },
            Self::Slider { range, .. } => Some(range.setting()),
            _ => None,
        }
    }
}
