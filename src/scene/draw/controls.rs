//! What the mouse does to each part of the picture.

use std::ops::Range;
use std::time::Duration;

use glam::Vec2;

use crate::lab::settings::{Change, Setting, ValueKind};
use crate::scene::command::Command;
use crate::scene::geometry::{Area, Projection};
use crate::scene::key::KeySet;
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
    Arrow(KeySet, Arrows),
    /// A click shoots there.
    Field {
        projection: Projection,
        pixels_per_point: f32,
    },
}

/// A slider's values, from left to right.
#[derive(Clone)]
pub enum SliderRange {
    /// Whole numbers from 0 to `max`.
    Numbers { change: fn(f64) -> Change, max: f64 },
    /// These alone, evenly spaced.
    Choices(Vec<Change>),
    /// The moments of a run.
    Time(Range<Duration>),
}

impl SliderRange {
    /// `fraction` is 0 at the left end, and 1 at the right.
    fn command(&self, fraction: f64) -> Command {
        match self {
            Self::Numbers { change, max } => Command::Set(change((fraction * max).round())),
            Self::Choices(choices) => {
                let index = (fraction * (choices.len() - 1) as f64).round() as usize;
                Command::Set(choices[index].clone())
            }
            Self::Time(range) => {
                Command::Seek(range.start + (range.end - range.start).mul_f64(fraction))
            }
        }
    }
}

impl Control {
    /// What it asks for when the pointer is on this pixel.
    pub fn command(&self, pixel: Vec2) -> Option<Command> {
        match self {
            Self::Button(command) => Some(command.clone()),
            Self::Slider { range, track_px } => {
                let fraction = ((pixel.x - track_px.min.x) / track_px.width()).clamp(0.0, 1.0);
                Some(range.command(fraction.into()))
            }
            Self::Arrow(..) => None,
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
            Self::Slider { range: SliderRange::Numbers { change, .. }, .. } => {
                Some(change(0.0).setting())
            }
            _ => None,
        }
    }
}
