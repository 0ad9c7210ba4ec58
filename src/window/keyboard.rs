//! Which shortcut a key is, on any keyboard layout.
//!
//! The letter that a key types comes first, so that AZERTY's A and QWERTZ's Z are what their caps
//! say. The digit row and a layout with other letters go by the key's code, which gives its
//! position. X11 does not report the position, so there a table stands in for Russian.

use macroquad::miniquad::KeyCode;

use crate::scene::key::{self, KeySet};
use crate::world::Arrows;

/// The Russian letters, and the keys of a US keyboard that lie in the same positions.
const RUSSIAN_LETTERS: &str = "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮ";
const US_KEYS: &str = "QWERTYUIOPASDFGHJKLZXCVBNM,.";

/// The shortcut of a key that has this code, and whose letter gives `by_letter`.
pub fn choose_shortcut(by_code: Option<char>, by_letter: Option<char>) -> Option<char> {
    // AZERTY's 6 types `-`, and is still the 6.
    let is_digit_key = by_code.is_some_and(|key| key.is_ascii_digit());
    if is_digit_key { by_code } else { by_letter.or(by_code) }
}

pub fn shortcut_for_letter(letter: char) -> Option<char> {
    let letter = letter.to_uppercase().next()?;
    match letter {
        'A'..='Z' | '0'..='9' => Some(letter),
        key::SLOWER | key::FASTER | key::FRAME_BACK | key::FRAME_FORWARD => Some(letter),
        // JIS has `^` where US has `=`.
        '+' | '^' => Some(key::FASTER),
        // AZERTY has `;` beside its comma.
        ';' => Some(key::FRAME_FORWARD),
        '?' => Some(key::HELP),
        _ => US_KEYS.chars().nth(RUSSIAN_LETTERS.chars().position(|listed| listed == letter)?),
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
