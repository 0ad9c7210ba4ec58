//! The shortcut keys. Everything that they do can be clicked too.
//!
//! A key is the character on it, in upper case. Control characters stand for keys that have none.

use super::command::Command;
use crate::lab::settings::{Change, Setting, Step};

pub const MODE: char = 'M';
pub const RESET: char = 'R';
pub const SHOVE: char = 'X';
pub const SHOOT: char = 'F';
pub const RECORD: char = 'G';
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
pub const CTRL_S: char = '\x13';

/// The two sets of keys that move. They do the same, unless two players share the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum KeySet {
    Arrows,
    Wasd,
}

/// What a key asks for. The step is `Down` while Shift is held.
pub fn command(key: char, step: Step) -> Option<Command> {
    Some(match key {
        '1'..='6' => Command::Set(Change::Preset(key as u8 - b'0')),
        MODE => Command::Step(Setting::Mode, step),
        TAB => Command::Step(Setting::Watch, step),
        RESET => Command::Reset,
        SHOVE => Command::Shove,
        SHOOT => Command::Shoot,
        RECORD => Command::ToggleRecording,
        CTRL_S => Command::SaveRun,
        ENTER => Command::NextLesson,
        BACKSPACE => Command::PreviousLesson,
        PAUSE => Command::TogglePause,
        FRAME_BACK => Command::FrameBack,
        FRAME_FORWARD => Command::FrameForward,
        SLOWER => Command::Slower,
        FASTER => Command::Faster,
        HELP => Command::ToggleKeyList,
        F11 => Command::ToggleFullscreen,
        ESCAPE => Command::Back,
        _ => return None,
    })
}

/// What is written on a key in the picture.
pub fn name(key: char) -> String {
    let name = match key {
        PAUSE => "Space",
        TAB => "Tab",
        ENTER => "Enter",
        BACKSPACE => "Backspace",
        ESCAPE => "Esc",
        F11 => "F11",
        CTRL_S => "Ctrl-S",
        _ => return key.to_string(),
    };
    name.to_owned()
}
