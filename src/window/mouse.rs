//! The mouse: what a press, a drag and the wheel do to the controls under them.

use std::time::Duration;

use glam::Vec2;

use crate::lab::settings::Step;
use crate::scene::key::KeySet;
use crate::scene::{Command, Control, Scene, SliderRange};
use crate::world::Arrows;

/// What each system reports for one notch of a wheel. A trackpad reports many small parts of it.
pub const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    20.0
} else {
    1.0
};
/// After a pause this long, any turn is a step. A Mac reports a slow notch as a twentieth of one.
const WHEEL_PAUSE: Duration = Duration::from_millis(150);

/// Each is at the pointer's pixel.
#[derive(Clone, Copy)]
pub enum MouseEvent {
    Press(Vec2),
    /// A finger takes hold of an arrow or a slider. It presses nothing, since it may yet scroll.
    Grab(Vec2),
    Move(Vec2),
    Release,
    Wheel(Vec2, Step),
}

#[derive(Default)]
pub struct Mouse {
    /// The control that the button went down on, for as long as it is held.
    held: Option<Control>,
    /// The part of a notch that the wheel has turned since its last step.
    wheel_notches: f32,
    /// While this lasts, the wheel counts as still turning.
    wheel_time_left: Duration,
}

impl Mouse {
    /// `shown` is the picture that the user was looking at.
    pub fn command_for(&mut self, event: MouseEvent, shown: &Scene) -> Option<Command> {
        match event {
            MouseEvent::Press(pixel) => {
                self.held = shown.control_at(pixel).cloned();
                self.held.as_ref()?.command(pixel)
            }
            MouseEvent::Grab(pixel) => {
                self.held = shown.control_at(pixel).cloned();
                None
            }
            MouseEvent::Move(pixel) => match self.held.as_ref()? {
                slider @ Control::Slider { .. } => slider.command(pixel),
                _ => None,
            },
            MouseEvent::Release => {
                self.held = None;
                None
            }
            MouseEvent::Wheel(pixel, step) => {
                Some(Command::Step(shown.control_at(pixel)?.setting()?, step))
            }
        }
    }

    /// The arrow on the screen that is held down, if any.
    pub fn held_arrow(&self) -> Option<(KeySet, Arrows)> {
        match self.held {
            Some(Control::Arrow(key_set, arrow)) => Some((key_set, arrow)),
            _ => None,
        }
    }

    pub fn holds_time_bar(&self) -> bool {
        matches!(self.held, Some(Control::Slider { range: SliderRange::Time(_), .. }))
    }

    pub fn pass_time(&mut self, delta_time: Duration) {
        self.wheel_time_left = self.wheel_time_left.saturating_sub(delta_time);
    }

    /// Returns a step when the wheel starts to turn, and for each whole notch after that.
    pub fn turn_wheel(&mut self, amount: f32) -> Option<Step> {
        if amount == 0.0 {
            return None;
        }
        let is_starting = self.wheel_time_left.is_zero();
        self.wheel_time_left = WHEEL_PAUSE;

        let notches =
            if is_starting { amount.signum() } else { self.wheel_notches + amount / WHEEL_NOTCH };
        self.wheel_notches = notches % 1.0;
        if notches.abs() < 1.0 {
            return None;
        }
        Some(if notches > 0.0 { Step::Up } else { Step::Down })
    }
}
