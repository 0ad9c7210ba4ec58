//! The keyboard and the mouse, read as events.
//!
//! Polling would miss a tap shorter than a frame and, on X11, the first press after the focus
//! returns.

use std::collections::HashSet;
use std::time::Duration;

use glam::Vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::scenario::Turn;
use crate::scene::WindowState;
use crate::world::Arrows;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Key { key: KeyCode, shift: bool, is_repeat: bool },
    Click(Vec2),
    Wheel(Vec2, Turn),
}

impl Event {
    /// The letter, in upper case, or the digit of a key that was just pressed.
    pub fn fresh_symbol(self) -> Option<char> {
        let code = self.fresh_key()? as u32;
        let keypad =
            code.checked_sub(KeyCode::Kp0 as u32).and_then(|digit| char::from_digit(digit, 10));
        keypad.or(char::from_u32(code).filter(char::is_ascii_alphanumeric))
    }

    pub fn fresh_key(self) -> Option<KeyCode> {
        match self {
            Self::Key { key, is_repeat: false, .. } => Some(key),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct ArrowKeys {
    held: Arrows,
    /// Pressed since the last tick, even if already released.
    tapped: Arrows,
}

impl ArrowKeys {
    /// The arrows for one tick.
    pub fn take(&mut self) -> Arrows {
        self.held.with(std::mem::take(&mut self.tapped))
    }
}

/// What an app is given in each frame.
#[derive(Default)]
pub struct Frame {
    /// In pixels.
    pub size: Vec2,
    pub elapsed: Duration,
    pub events: Vec<Event>,
    pub arrows: ArrowKeys,
    pub state: WindowState,
    down: HashSet<KeyCode>,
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

impl Frame {
    fn update_held(&mut self) {
        self.arrows.held = self.down.iter().map(arrow_of).fold(Arrows::NONE, Arrows::with);
    }
}

impl EventHandler for Frame {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        self.state.has_keyboard = Some(true);
        let is_repeat = !self.down.insert(key);
        if !is_repeat {
            self.arrows.tapped = self.arrows.tapped.with(arrow_of(&key));
        }
        self.update_held();
        // Those chords belong to the system.
        if !(modifiers.ctrl || modifiers.alt || modifiers.logo) {
            self.events.push(Event::Key { key, shift: modifiers.shift, is_repeat });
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
        if let Some(pointer) = self.state.pointer.filter(|_| y != 0.0) {
            self.events.push(Event::Wheel(pointer, if y > 0.0 { Turn::Up } else { Turn::Down }));
        }
    }

    /// miniquad's name for losing the focus. No release will come for the keys that are down.
    fn window_minimized_event(&mut self) {
        self.state.has_keyboard = Some(false);
        self.down.clear();
        self.update_held();
    }

    fn window_restored_event(&mut self) {
        self.state.has_keyboard = Some(true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_tapped_within_one_frame_counts_for_one_tick() {
        let mut frame = Frame::default();
        frame.key_down_event(KeyCode::Left, KeyMods::default(), false);
        frame.key_up_event(KeyCode::Left, KeyMods::default());
        assert_eq!([frame.arrows.take(), frame.arrows.take()], [Arrows::LEFT, Arrows::NONE]);
    }

    #[test]
    fn losing_the_focus_releases_a_held_arrow_and_the_next_press_is_fresh() {
        let mut frame = Frame::default();
        frame.key_down_event(KeyCode::Up, KeyMods::default(), false);
        assert_eq!([frame.arrows.take(), frame.arrows.take()], [Arrows::UP; 2]);
        frame.window_minimized_event();
        assert_eq!(frame.arrows.take(), Arrows::NONE);
        frame.key_down_event(KeyCode::Up, KeyMods::default(), true);
        assert_eq!(frame.events[1].fresh_key(), Some(KeyCode::Up));
    }
}
