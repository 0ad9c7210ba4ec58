//! Which shortcut a key is, on any layout.
//!
//! The letter that a key types comes first, so that AZERTY's A and QWERTZ's Z are what their caps
//! say. A layout with other letters falls back on the key's place, or on X11, which does not tell
//! the place, on the tables here.

use macroquad::miniquad::KeyCode;

use crate::scene::key;

/// Each with the keys of a US keyboard that lie in the same places.
const RUSSIAN: [&str; 2] = ["ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮ", "QWERTYUIOPASDFGHJKLZXCVBNM,."];
const AZERTY_DIGITS: [&str; 2] = ["&É\"'(È_ÇÀ", "123457890"];

pub fn typed(letter: char, has_shift: bool) -> Option<char> {
    let letter = letter.to_uppercase().next()?;
    let in_place_of = |[own, us]: [&str; 2]| {
        own.chars().zip(us.chars()).find(|pair| pair.0 == letter).map(|pair| pair.1)
    };
    match letter {
        'A'..='Z' | '0'..='9' | key::SLOWER | key::FASTER | key::FRAME_BACK | key::FRAME_ON => {
            Some(letter)
        }
        // JIS has `^` where US has `=`, and AZERTY `;` beside its comma.
        '+' | '^' => Some(key::FASTER),
        ';' => Some(key::FRAME_ON),
        '?' => Some(key::HELP),
        _ => in_place_of(RUSSIAN).or(in_place_of(AZERTY_DIGITS).filter(|_| !has_shift)),
    }
}

pub fn pressed(code: KeyCode) -> Option<char> {
    Some(match code {
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::PageDown => key::ENTER,
        KeyCode::Backspace | KeyCode::PageUp => key::BACKSPACE,
        KeyCode::Tab => key::TAB,
        KeyCode::Escape => key::ESCAPE,
        KeyCode::F1 | KeyCode::Slash => key::HELP,
        KeyCode::F11 => key::F11,
        KeyCode::KpSubtract => key::SLOWER,
        KeyCode::KpAdd => key::FASTER,
        _ => {
            let keypad = (code as u32)
                .checked_sub(KeyCode::Kp0 as u32)
                .and_then(|digit| char::from_digit(digit, 10));
            return keypad.or(char::from_u32(code as u32).filter(char::is_ascii));
        }
    })
}
