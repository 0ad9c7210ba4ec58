//! The keyboard and the mouse, read as events.
//!
//! Polling would miss a tap shorter than a frame and, on X11, the first press after the focus
//! returns.

use std::collections::HashSet;
use std::time::Duration;

use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::keyboard;
use crate::lab::settings::Step;
use crate::scene::{Command, Scene, WindowState, key};
use crate::world::Arrows;

/// What each system reports for one notch of a wheel. A trackpad reports many small parts of it.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    20.0
} else {
    1.0
};
/// A click this soon after the focus came was only to get the focus.
const FOCUS_CLICK: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
enum Event {
    /// It has no shortcut until its place or its letter gives one.
    Key {
        key: Option<char>,
        shift: bool,
        is_repeat: bool,
    },
    Click(Vec2),
    Wheel(Vec2, Step),
}

#[derive(Default)]
pub struct ArrowKeys {
    held: Arrows,
    /// Pressed since the last tick, even if already released.
    tapped: Arrows,
}

impl ArrowKeys {
    pub fn peek(&self) -> Arrows {
        self.held.with(self.tapped)
    }

    /// The arrows for one tick.
    pub fn take(&mut self) -> Arrows {
        self.held.with(std::mem::take(&mut self.tapped))
    }
}

/// What an app is given in each frame.
#[derive(Default)]
pub struct FrameInput {
    /// In pixels.
    pub size: Vec2,
    pub elapsed: Duration,
    pub commands: Vec<Command>,
    pub arrows: ArrowKeys,
    pub state: WindowState,
    events: Vec<Event>,
    down: HashSet<KeyCode>,
    /// X11 gives a key's letter just before the key, and the other systems just after.
    letter_to_come: Option<char>,
    notches: f32,
    ignores_shots_for: Duration,
}

fn arrow_of(key: &KeyCode) -> Arrows {
    match key {
        KeyCode::Up => Arrows::UP,
        KeyCode::Down => Arrows::DOWN,
        KeyCode::Left => Arrows::LEFT,
        KeyCode::Right => Arrows::RIGHT,
        _ => Arrows::NONE,
    }
}

impl FrameInput {
    /// Turns this frame's events into commands. `shown` is the picture that was clicked on.
    pub(super) fn read_commands(&mut self, shown: &Scene) {
        self.ignores_shots_for = self.ignores_shots_for.saturating_sub(self.elapsed);
        let command = |event| match event {
            Event::Key { key, shift, is_repeat } => {
                let key =
                    key.filter(|key| !is_repeat || [key::FRAME_BACK, key::FRAME_ON].contains(key))?;
                Some(Command::Key(key, if shift { Step::Down } else { Step::Up }))
            }
            Event::Click(pixel) => shown.command_at(pixel).filter(|command| {
                self.ignores_shots_for.is_zero() || !matches!(command, Command::Shoot(_))
            }),
            Event::Wheel(pixel, turn) => match shown.command_at(pixel)? {
                Command::Step(setting, _) => Some(Command::Step(setting, turn)),
                _ => None,
            },
        };
        self.commands = self.events.drain(..).filter_map(command).collect();
    }

    fn update_held(&mut self) {
        self.arrows.held = self.down.iter().map(arrow_of).fold(Arrows::NONE, Arrows::with);
    }
}

impl EventHandler for FrameInput {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        self.state.has_keyboard = Some(true);
        let (is_repeat, letter) = (!self.down.insert(key), self.letter_to_come.take());
        if !is_repeat {
            self.arrows.tapped = self.arrows.tapped.with(arrow_of(&key));
        }
        self.update_held();
        // Those chords belong to the system.
        if !(modifiers.ctrl || modifiers.alt || modifiers.logo) {
            self.events.push(Event::Key {
                key: letter.or(keyboard::pressed(key)),
                shift: modifiers.shift,
                is_repeat,
            });
        }
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _: bool) {
        let typed = keyboard::typed(letter, modifiers.shift);
        if cfg!(target_os = "linux") {
            self.letter_to_come = typed;
        } else if let Some(Event::Key { key, .. }) = self.events.last_mut() {
            *key = typed.or(*key);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.down.remove(&key);
        self.update_held();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.state.pointer = Some(Vec2::new(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.events.push(Event::Click(Vec2::new(x, y)));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.notches += y / WHEEL_NOTCH;
        if let Some(pointer) = self.state.pointer.filter(|_| self.notches.abs() >= 1.0) {
            self.events.push(Event::Wheel(
                pointer,
                if self.notches > 0.0 { Step::Up } else { Step::Down },
            ));
        }
        self.notches %= 1.0;
    }

    /// miniquad's name for losing the focus. No release will come for the keys that are down.
    fn window_minimized_event(&mut self) {
        // macOS says the same of a window that is dragged, and never takes it back.
        self.state.has_keyboard = (!cfg!(target_os = "macos")).then_some(false);
        self.down.clear();
        self.update_held();
    }

    fn window_restored_event(&mut self) {
        self.ignores_shots_for = FOCUS_CLICK;
        self.state.has_keyboard = Some(true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_tapped_within_one_frame_counts_for_one_tick() {
        let mut frame = FrameInput::default();
        frame.key_down_event(KeyCode::Left, KeyMods::default(), false);
        frame.key_up_event(KeyCode::Left, KeyMods::default());
        assert_eq!([frame.arrows.take(), frame.arrows.take()], [Arrows::LEFT, Arrows::NONE]);
    }

    #[test]
    fn losing_the_focus_releases_a_held_arrow_and_the_next_press_is_fresh() {
        let mut frame = FrameInput::default();
        frame.key_down_event(KeyCode::Up, KeyMods::default(), false);
        assert_eq!([frame.arrows.take(), frame.arrows.take()], [Arrows::UP; 2]);
        frame.window_minimized_event();
        assert_eq!(frame.arrows.take(), Arrows::NONE);
        frame.key_down_event(KeyCode::Up, KeyMods::default(), true);
        assert!(matches!(frame.events[1], Event::Key { is_repeat: false, .. }));
    }

    #[test]
    fn a_shortcut_is_the_letter_on_the_key_or_else_the_one_in_its_place() {
        // AZERTY's A and 2, QWERTZ's Z, Russian S on X11, Greek S by its place, and JIS's =.
        let cases = [
            (KeyCode::Q, 'a', 'A'),
            (KeyCode::Unknown, 'é', '2'),
            (KeyCode::Y, 'z', 'Z'),
            (KeyCode::Unknown, 'ы', 'S'),
            (KeyCode::S, 'σ', 'S'),
            (KeyCode::Minus, '=', '='),
        ];
        for (code, letter, expected) in cases {
            let mut frame = FrameInput::default();
            for is_letter in [cfg!(target_os = "linux"), !cfg!(target_os = "linux")] {
                if is_letter {
                    frame.char_event(letter, KeyMods::default(), false)
                } else {
                    frame.key_down_event(code, KeyMods::default(), false)
                }
            }
            assert!(
                matches!(frame.events[..], [Event::Key { key, .. }] if key == Some(expected)),
                "{letter}"
            );
        }
    }

    #[test]
    fn a_swipe_steps_by_its_distance_and_not_by_its_events() {
        let mut frame = FrameInput::default();
        frame.mouse_motion_event(1.0, 1.0);
        (0..40).for_each(|_| frame.mouse_wheel_event(0.0, WHEEL_NOTCH / 16.0));
        assert_eq!(frame.events.len(), 2);
    }
}
