//! The keyboard and the mouse, read as events and turned into commands.
//!
//! Polling would miss a tap shorter than a frame and, on X11, the first press after the focus
//! returns.

use std::collections::HashSet;
use std::time::Duration;

use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::arrow_keys::ArrowKeys;
use super::keyboard::{arrow_for_code, shortcut_for_code, shortcut_for_letter};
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
/// A click this soon after the window gained the focus was only to give it the focus.
const FOCUS_CLICK_TIME: Duration = Duration::from_millis(150);
/// A key press comes as two events. X11 sends the letter just before the key code, and the other
/// systems just after.
const LETTER_COMES_FIRST: bool = cfg!(target_os = "linux");
/// The only shortcuts that repeat while they are held.
const REPEATING_KEYS: [char; 2] = [key::FRAME_BACK, key::FRAME_FORWARD];

#[derive(Clone, Copy)]
enum InputEvent {
    Key {
        /// `None` until the key's code or its letter has given one.
        shortcut: Option<char>,
        has_shift: bool,
        is_repeat: bool,
    },
    Click {
        pixel: Vec2,
    },
    Wheel {
        pixel: Vec2,
        step: Step,
    },
}

/// What an app is given in each frame.
#[derive(Default)]
pub struct FrameInput {
    /// The window's size in pixels.
    pub size: Vec2,
    /// The time since the last frame.
    pub delta_time: Duration,
    pub commands: Vec<Command>,
    pub arrows: ArrowKeys,
    pub state: WindowState,
    events: Vec<InputEvent>,
    keys_down: HashSet<KeyCode>,
    /// From a letter whose key code is still to come.
    pending_shortcut: Option<char>,
    /// The part of a notch that the wheel has turned since its last step.
    wheel_notches: f32,
    /// While this lasts, a click on the field does not shoot.
    focus_click_time_left: Duration,
}

impl FrameInput {
    /// Turns this frame's events into commands. `shown` is the picture that was clicked on.
    pub(super) fn read_commands(&mut self, shown: &Scene) {
        self.focus_click_time_left = self.focus_click_time_left.saturating_sub(self.delta_time);

        self.commands.clear();
        for &event in &self.events {
            if let Some(command) = self.command_for(event, shown) {
                self.commands.push(command);
            }
        }
        self.events.clear();
    }

    fn command_for(&self, event: InputEvent, shown: &Scene) -> Option<Command> {
        match event {
            InputEvent::Key { shortcut, has_shift, is_repeat } => {
                let shortcut = shortcut?;
                if is_repeat && !REPEATING_KEYS.contains(&shortcut) {
                    return None;
                }
                let step = if has_shift { Step::Down } else { Step::Up };
                Some(Command::Key(shortcut, step))
            }
            InputEvent::Click { pixel } => {
                let is_focus_click = !self.focus_click_time_left.is_zero();
                match shown.command_at(pixel)? {
                    Command::Shoot(_) if is_focus_click => None,
                    command => Some(command),
                }
            }
            InputEvent::Wheel { pixel, step } => match shown.command_at(pixel)? {
                Command::Step(setting, _) => Some(Command::Step(setting, step)),
                _ => None,
            },
        }
    }

    fn update_held_arrows(&mut self) {
        let arrows = self.keys_down.iter().map(|&code| arrow_for_code(code));
        self.arrows.held = arrows.fold(Arrows::NONE, Arrows::with);
    }
}

impl EventHandler for FrameInput {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _repeat: bool) {
        self.state.has_keyboard = Some(true);

        // miniquad's own flag is not used: it can call the first press after a change of focus a
        // repeat.
        let is_repeat = self.keys_down.contains(&code);
        self.keys_down.insert(code);
        self.update_held_arrows();
        if !is_repeat {
            self.arrows.tapped = self.arrows.tapped.with(arrow_for_code(code));
        }

        let shortcut = self.pending_shortcut.take().or(shortcut_for_code(code));
        let belongs_to_system = modifiers.ctrl || modifiers.alt || modifiers.logo;
        if !belongs_to_system {
            self.events.push(InputEvent::Key { shortcut, has_shift: modifiers.shift, is_repeat });
        }
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _repeat: bool) {
        let typed = shortcut_for_letter(letter, modifiers);
        if LETTER_COMES_FIRST {
            self.pending_shortcut = typed;
        } else if let Some(InputEvent::Key { shortcut, .. }) = self.events.last_mut() {
            *shortcut = typed.or(*shortcut);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _modifiers: KeyMods) {
        self.keys_down.remove(&code);
        self.update_held_arrows();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.state.pointer_px = Some(Vec2::new(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.events.push(InputEvent::Click { pixel: Vec2::new(x, y) });
        }
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        self.wheel_notches += y / WHEEL_NOTCH;
        let has_turned_a_notch = self.wheel_notches.abs() >= 1.0;
        if has_turned_a_notch && let Some(pixel) = self.state.pointer_px {
            let step = if self.wheel_notches > 0.0 { Step::Up } else { Step::Down };
            self.events.push(InputEvent::Wheel { pixel, step });
        }
        self.wheel_notches %= 1.0;
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        // macOS sends this for a dragged window too, and no restored event after it.
        self.state.has_keyboard = if cfg!(target_os = "macos") { None } else { Some(false) };

        // No release will come for the keys that are down.
        self.keys_down.clear();
        self.update_held_arrows();
    }

    /// miniquad's name for gaining the focus.
    fn window_restored_event(&mut self) {
        self.focus_click_time_left = FOCUS_CLICK_TIME;
        self.state.has_keyboard = Some(true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(input: &mut FrameInput, code: KeyCode) {
        let is_repeat = false;
        input.key_down_event(code, KeyMods::default(), is_repeat);
    }

    /// Sends the letter and the key code in this system's order.
    fn type_letter(input: &mut FrameInput, code: KeyCode, letter: char) {
        let is_repeat = false;
        if LETTER_COMES_FIRST {
            input.char_event(letter, KeyMods::default(), is_repeat);
            press(input, code);
        } else {
            press(input, code);
            input.char_event(letter, KeyMods::default(), is_repeat);
        }
    }

    #[test]
    fn an_arrow_tapped_within_one_frame_counts_for_one_tick() {
        let mut input = FrameInput::default();
        press(&mut input, KeyCode::Left);
        input.key_up_event(KeyCode::Left, KeyMods::default());
        assert_eq!(input.arrows.take(), Arrows::LEFT);
        assert_eq!(input.arrows.take(), Arrows::NONE);
    }

    #[test]
    fn losing_the_focus_releases_a_held_arrow_and_the_next_press_is_fresh() {
        let mut input = FrameInput::default();
        press(&mut input, KeyCode::Up);
        assert_eq!(input.arrows.take(), Arrows::UP);
        assert_eq!(input.arrows.take(), Arrows::UP);

        input.window_minimized_event();
        assert_eq!(input.arrows.take(), Arrows::NONE);

        let is_reported_as_repeat = true;
        input.key_down_event(KeyCode::Up, KeyMods::default(), is_reported_as_repeat);
        assert!(matches!(input.events[1], InputEvent::Key { is_repeat: false, .. }));
    }

    #[test]
    fn a_shortcut_is_the_letter_on_the_key_or_else_the_one_in_its_position() {
        let cases = [
            (KeyCode::Q, 'a', 'A'),       // AZERTY
            (KeyCode::Unknown, 'é', '2'), // AZERTY
            (KeyCode::Y, 'z', 'Z'),       // QWERTZ
            (KeyCode::Unknown, 'ы', 'S'), // Russian, on X11
            (KeyCode::S, 'σ', 'S'),       // Greek, by the key's position
            (KeyCode::Minus, '=', '='),   // JIS
        ];
        for (code, letter, expected) in cases {
            let mut input = FrameInput::default();
            type_letter(&mut input, code, letter);
            let [InputEvent::Key { shortcut, .. }] = input.events[..] else {
                panic!("{letter} did not give one key event");
            };
            assert_eq!(shortcut, Some(expected), "{letter}");
        }
    }

    #[test]
    fn a_swipe_steps_by_its_distance_and_not_by_its_events() {
        let mut input = FrameInput::default();
        input.mouse_motion_event(1.0, 1.0);
        for _ in 0..40 {
            input.mouse_wheel_event(0.0, WHEEL_NOTCH / 16.0);
        }
        assert_eq!(input.events.len(), 2);
    }
}
