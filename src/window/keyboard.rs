//! Which shortcut a key is, on any keyboard layout.
//!
//! The letter that a key types comes first, so that AZERTY's A and QWERTZ's Z are what their caps
//! say. A layout with other letters falls back on the key's code, which gives its position. X11
//! does not report the position, so there the tables here stand in for it.

use macroquad::miniquad::{KeyCode, KeyMods};

use crate::scene::key::{self, KeySet};
use crate::world::Arrows;

/// A layout's letters, and the keys of a US keyboard that lie in the same positions.
struct LayoutTable {
    letters: &'static str,
    us_keys: &'static str,
}

const RUSSIAN: LayoutTable = LayoutTable {
    letters: "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮ",
    us_keys: "QWERTYUIOPASDFGHJKLZXCVBNM,.",
};
/// What AZERTY's digit keys type without Shift. Its 6 types `-`, which is a shortcut already.
const AZERTY_DIGITS: LayoutTable = LayoutTable { letters: "&É\"'(È_ÇÀ", us_keys: "123457890" };

impl LayoutTable {
    fn us_key_for(&self, letter: char) -> Option<char> {
        let index = self.letters.chars().position(|listed| listed == letter)?;
        self.us_keys.chars().nth(index)
    }
}

pub fn shortcut_for_letter(letter: char, modifiers: KeyMods) -> Option<char> {
    let letter = letter.to_uppercase().next()?;
    match letter {
        'A'..='Z' | '0'..='9' => Some(letter),
        key::SLOWER | key::FASTER | key::FRAME_BACK | key::FRAME_FORWARD => Some(letter),
        // JIS has `^` where US has `=`.
        '+' | '^' => Some(key::FASTER),
        // AZERTY has `;` beside its comma.
        ';' => Some(key::FRAME_FORWARD),
        '?' => Some(key::HELP),
        _ if modifiers.shift => RUSSIAN.us_key_for(letter),
        _ => RUSSIAN.us_key_for(letter).or(AZERTY_DIGITS.us_key_for(letter)),
    }
}

pub fn shortcut_for_code(code: KeyCode) -> Option<char> {
    match code {
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::PageDown => Some(key::ENTER),
        KeyCode::Backspace | KeyCode::PageUp => Some(key::BACKSPACE),
        KeyCode::Tab => Some(key::TAB),
        KeyCode::Escape => Some(key::ESCAPE),
        KeyCode::F1 | KeyCode::Slash => Some(key::HELP),
        KeyCode::F11 => Some(key::F11),
        KeyCode::KpSubtract => Some(key::SLOWER),
        KeyCode::KpAdd => Some(key::FASTER),
        _ => keypad_digit(code).or(ascii_character(code)),
    }
}

/// The codes of the keypad's digits are consecutive.
fn keypad_digit(code: KeyCode) -> Option<char> {
    let digit = (code as u32).checked_sub(KeyCode::Kp0 as u32)?;
    char::from_digit(digit, 10)
}

/// The code of a printable key is its character on a US keyboard, in upper case.
fn ascii_character(code: KeyCode) -> Option<char> {
    char::from_u32(code as u32).filter(char::is_ascii)
}

/// W, A, S and D move as the arrows do.
pub fn arrow_for(code: KeyCode, shortcut: Option<char>) -> Option<(KeySet, Arrows)> {
    Some(match (code, shortcut) {
        (KeyCode::Up, _) => (KeySet::Arrows, Arrows::UP),
        (KeyCode::Down, _) => (KeySet::Arrows, Arrows::DOWN),
        (KeyCode::Left, _) => (KeySet::Arrows, Arrows::LEFT),
        (KeyCode::Right, _) => (KeySet::Arrows, Arrows::RIGHT),
        (_, Some('W')) => (KeySet::Wasd, Arrows::UP),
        (_, Some('S')) => (KeySet::Wasd, Arrows::DOWN),
        (_, Some('A')) => (KeySet::Wasd, Arrows::LEFT),
        (_, Some('D')) => (KeySet::Wasd, Arrows::RIGHT),
        _ => return None,
    })
}
