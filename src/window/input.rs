//! The keyboard and the mouse, read as events and turned into commands.
//!
//! Polling would miss a tap shorter than a frame and, on X11, the first press after the focus
//! returns.

use std::collections::HashMap;
use std::time::Duration;

use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use super::arrow_keys::ArrowKeys;
use super::keyboard::{arrow_for, choose_shortcut, shortcut_for_code, shortcut_for_letter};
use super::mouse::{Mouse, MouseEvent};
use super::recording::SaveRequest;
use crate::lab::settings::Step;
use crate::scene::key::{self, KeySet};
use crate::scene::words::Phrase;
use crate::scene::{Command, Scene, WindowState};
use crate::world::Arrows;

/// A click this soon after the window gained the focus was only to give it the focus.
const FOCUS_CLICK_TIME: Duration = Duration::from_millis(150);
/// After the window was blocked or hidden, a world in memory resumes instead of leaping ahead.
const MAX_PLAYBACK_STEP: Duration = Duration::from_millis(250);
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
    /// A key that moves the square is no shortcut, whatever letter it types.
    MovementKey,
    Mouse(MouseEvent),
}

/// What an app is given in each frame.
#[derive(Default)]
pub struct FrameInput {
    /// The window's size in pixels.
    pub size: Vec2,
    /// The time since the last frame.
    pub(super) delta_time: Duration,
    pub commands: Vec<Command>,
    pub arrows: ArrowKeys,
    pub state: WindowState,
    /// Whether the window closes as soon as nothing is left to save.
    pub is_closing: bool,
    /// Left here by the app, for whoever has a disk.
    pub save_requests: Vec<SaveRequest>,
    /// Left here by the app, to be shown for a while.
    pub notice: Option<Phrase>,
    events: Vec<InputEvent>,
    /// Each with the arrow that it stands for, if any.
    keys_down: HashMap<KeyCode, Option<(KeySet, Arrows)>>,
    /// From a letter whose key code is still to come.
    pending_shortcut: Option<char>,
    mouse: Mouse,
    /// While this lasts, a click on the field does not shoot.
    focus_click_time_left: Duration,
}

impl FrameInput {
    /// How far a world in memory plays on in this frame. It waits while its time bar is held.
    pub(super) fn playback_step(&self) -> Duration {
        if self.mouse.holds_time_bar() {
            Duration::ZERO
        } else {
            self.delta_time.min(MAX_PLAYBACK_STEP)
        }
    }

    /// Turns this frame's events into commands. `shown` is the picture that was clicked on.
    pub(super) fn read_commands(&mut self, shown: &Scene) {
        self.focus_click_time_left = self.focus_click_time_left.saturating_sub(self.delta_time);
        self.mouse.pass_time(self.delta_time);

        self.commands.clear();
        for event in std::mem::take(&mut self.events) {
            let command = match event {
                InputEvent::Key { shortcut, has_shift, is_repeat } => {
                    shortcut.and_then(|key| command_for_key(key, has_shift, is_repeat))
                }
                InputEvent::MovementKey => None,
                InputEvent::Mouse(event) => self.command_for_mouse(event, shown),
            };
            // A drag makes many moves in a frame, and only the last matters.
            if command.is_some() && matches!(event, InputEvent::Mouse(MouseEvent::Move(_))) {
                self.commands.pop_if(|last| matches!(last, Command::Set(_) | Command::Seek(_)));
            }
            self.commands.extend(command);
        }
    }

    fn command_for_mouse(&mut self, event: MouseEvent, shown: &Scene) -> Option<Command> {
        let command = self.mouse.command_for(event, shown);
        self.update_held_arrows();

        let is_focus_click =
            self.state.has_keyboard == Some(false) || !self.focus_click_time_left.is_zero();
        match command {
            Some(Command::ShootAt(_)) if is_focus_click => None,
            _ => command,
        }
    }

    fn update_held_arrows(&mut self) {
        let keys = self.keys_down.values().copied().flatten();
        self.arrows.set_held(keys.chain(self.mouse.held_arrow()));
    }

    fn release_mouse(&mut self) {
        self.state.pointer.pressed_at_px = None;
        self.events.push(InputEvent::Mouse(MouseEvent::Release));
    }
}

fn command_for_key(key: char, has_shift: bool, is_repeat: bool) -> Option<Command> {
    if is_repeat && !REPEATING_KEYS.contains(&key) {
        return None;
    }
    key::command(key, if has_shift { Step::Down } else { Step::Up })
}

impl EventHandler for FrameInput {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _repeat: bool) {
        self.state.has_keyboard = Some(true);

        let shortcut = choose_shortcut(shortcut_for_code(code), self.pending_shortcut.take());
        let belongs_to_system = modifiers.ctrl || modifiers.alt || modifiers.logo;

        // miniquad's own flag is not used: it can call the first press after a change of focus a
        // repeat.
        let is_repeat = self.keys_down.contains_key(&code);
        if !is_repeat {
            let arrow = arrow_for(code, if belongs_to_system { None } else { shortcut });
            self.keys_down.insert(code, arrow);
            self.update_held_arrows();
        }

        let is_save = shortcut == Some('S') && (modifiers.ctrl || modifiers.logo) && !modifiers.alt;
        if self.keys_down[&code].is_some() {
            self.events.push(InputEvent::MovementKey);
        } else if is_save || !belongs_to_system {
            let shortcut = if is_save { Some(key::CTRL_S) } else { shortcut };
            self.events.push(InputEvent::Key { shortcut, has_shift: modifiers.shift, is_repeat });
        }
    }

    fn char_event(&mut self, letter: char, _modifiers: KeyMods, _repeat: bool) {
        let typed = shortcut_for_letter(letter);
        if LETTER_COMES_FIRST {
            self.pending_shortcut = typed;
        } else if let Some(InputEvent::Key { shortcut, .. }) = self.events.last_mut()
            && *shortcut != Some(key::CTRL_S)
        {
            *shortcut = choose_shortcut(*shortcut, typed);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _modifiers: KeyMods) {
        self.keys_down.remove(&code);
        self.update_held_arrows();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.state.pointer.position_px = Some(Vec2::new(x, y));
        self.events.push(InputEvent::Mouse(MouseEvent::Move(Vec2::new(x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.state.pointer.pressed_at_px = Some(Vec2::new(x, y));
            self.events.push(InputEvent::Mouse(MouseEvent::Press(Vec2::new(x, y))));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _x: f32, _y: f32) {
        if button == MouseButton::Left {
            self.release_mouse();
        }
    }

    /// The rest of a touch comes as the mouse's events.
    fn touch_event(&mut self, phase: TouchPhase, _id: u64, x: f32, y: f32) {
        if phase == TouchPhase::Started {
            self.state.pointer.pressed_at_px = Some(Vec2::new(x, y));
            self.events.push(InputEvent::Mouse(MouseEvent::Grab(Vec2::new(x, y))));
        }
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        if let Some(step) = self.mouse.turn_wheel(y)
            && let Some(pixel) = self.state.pointer.position_px
        {
            self.events.push(InputEvent::Mouse(MouseEvent::Wheel(pixel, step)));
        }
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        // macOS sends this for a dragged window too, and no restored event after it.
        self.state.has_keyboard = if cfg!(target_os = "macos") { None } else { Some(false) };

        // No release will come for the keys that are down.
        self.keys_down.clear();
        self.release_mouse();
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
    use crate::window::mouse::WHEEL_NOTCH;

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
        input.key_up_event(KeyCode::Up, KeyMods::default());
        assert_eq!(input.arrows.take(), Arrows::UP, "it counts as a tap");
    }

    #[test]
    fn a_shortcut_is_the_letter_on_the_key_or_else_the_one_in_its_position() {
        let cases = [
            (KeyCode::Semicolon, 'm', 'M'),    // AZERTY
            (KeyCode::Key2, 'é', '2'),         // AZERTY
            (KeyCode::Key6, '-', '6'),         // AZERTY
            (KeyCode::Apostrophe, '\'', '\''), // US
            (KeyCode::Minus, '-', '-'),        // US
            (KeyCode::Y, 'z', 'Z'),            // QWERTZ
            (KeyCode::Unknown, 'к', 'R'),      // Russian, on X11
            (KeyCode::R, 'ρ', 'R'),            // Greek, by the key's position
            (KeyCode::Minus, '=', '='),        // JIS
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
    fn wasd_only_moves_and_ctrl_s_only_saves() {
        let mut input = FrameInput::default();
        for (code, letter, arrow) in [
            (KeyCode::W, 'w', Arrows::UP),
            (KeyCode::A, 'a', Arrows::LEFT),
            (KeyCode::S, 's', Arrows::DOWN),
            (KeyCode::D, 'd', Arrows::RIGHT),
        ] {
            type_letter(&mut input, code, letter);
            input.read_commands(&Scene::default());
            assert_eq!((input.arrows.take(), &input.commands), (arrow, &vec![]));
            input.key_up_event(code, KeyMods::default());
        }

        let is_repeat = false;
        input.key_down_event(KeyCode::S, KeyMods { ctrl: true, ..KeyMods::default() }, is_repeat);
        input.read_commands(&Scene::default());
        assert_eq!((input.arrows.take(), input.commands), (Arrows::NONE, vec![Command::SaveRun]));
    }

    #[test]
    fn a_swipe_steps_by_its_distance_and_not_by_its_events() {
        let mut input = FrameInput::default();
        input.state.pointer.position_px = Some(Vec2::ONE);
        for _ in 0..40 {
            input.mouse_wheel_event(0.0, WHEEL_NOTCH / 16.0);
        }
        assert_eq!(input.events.len(), 3);
    }

    #[test]
    fn each_slow_notch_of_a_wheel_is_one_step_however_small_the_system_reports_it() {
        let mut input = FrameInput::default();
        input.state.pointer.position_px = Some(Vec2::ONE);
        input.delta_time = Duration::from_millis(400);
        for _ in 0..3 {
            input.mouse_wheel_event(0.0, WHEEL_NOTCH / 20.0);
            assert_eq!(input.events.len(), 1);
            input.read_commands(&Scene::default());
        }
    }
}
