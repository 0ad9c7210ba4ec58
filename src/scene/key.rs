//! The shortcut keys that do not change a setting. A setting's key is in its `Spec`.
//!
//! A key is the character on it, in upper case. Control characters stand for keys that have none.

pub const RESET: char = 'R';
pub const SHOVE: char = 'X';
pub const FIRE: char = 'F';
pub const SAVE: char = 'S';
pub const GIF: char = 'G';
pub const HELP: char = 'H';
pub const PAUSE: char = ' ';
pub const FRAME_BACK: char = ',';
pub const FRAME_FORWARD: char = '.';
pub const SLOWER: char = '-';
pub const FASTER: char = '=';
pub const TAB: char = '\t';
pub const ENTER: char = '\n';
pub const BACKSPACE: char = '\x08';
pub const ESCAPE: char = '\x1b';
pub const F11: char = '\x0c';

/// What the picture calls a key.
pub fn name(key: char) -> String {
    let name = match key {
        PAUSE => "Space",
        TAB => "Tab",
        ENTER => "Enter",
        BACKSPACE => "Bksp",
        ESCAPE => "Esc",
        F11 => "F11",
        _ => return key.to_string(),
    };
    name.to_owned()
}
