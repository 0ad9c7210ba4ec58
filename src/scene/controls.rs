//! The keys that are not settings, and what a click on the picture does.

use glam::Vec2;

use super::canvas::{Align, Canvas, SMALL, Style};
use super::projection::Projection;
use super::{Area, Scene, palette};
use crate::lab::settings::{Setting, Step};

/// A key is the letter on it, in upper case. The rest stand for keys that have none.
pub mod key {
    pub const RESET: char = 'R';
    pub const SHOVE: char = 'X';
    pub const FIRE: char = 'F';
    pub const SAVE: char = 'S';
    pub const GIF: char = 'G';
    pub const HELP: char = 'H';
    pub const PAUSE: char = ' ';
    pub const FRAME_BACK: char = ',';
    pub const FRAME_ON: char = '.';
    pub const SLOWER: char = '-';
    pub const FASTER: char = '=';
    pub const TAB: char = '\t';
    pub const ENTER: char = '\n';
    pub const BACKSPACE: char = '\x08';
    pub const ESCAPE: char = '\x1b';
    pub const F11: char = '\x0c';

    pub fn name(key: char) -> String {
        let names = [
            (PAUSE, "Space"),
            (TAB, "Tab"),
            (ENTER, "Enter"),
            (BACKSPACE, "Bksp"),
            (ESCAPE, "Esc"),
            (F11, "F11"),
        ];
        names
            .into_iter()
            .find(|named| named.0 == key)
            .map_or(key.to_string(), |named| named.1.to_owned())
    }
}

#[derive(Clone, Copy)]
pub enum Control {
    Key(char),
    Step(Setting, Step),
    /// With the pixels in a point.
    Field(Projection, f32),
}

/// What the user asks for, by whichever key or click.
#[derive(Clone, Copy)]
pub enum Command {
    /// `Down` with Shift.
    Key(char, Step),
    Step(Setting, Step),
    Shoot(Vec2),
}

impl Scene {
    pub fn command_at(&self, pixel: Vec2) -> Option<Command> {
        Some(match self.controls.iter().rev().find(|(area, _)| area.contains(pixel))?.1 {
            Control::Key(key) => Command::Key(key, Step::Up),
            Control::Step(setting, turn) => Command::Step(setting, turn),
            Control::Field(onto, scale) => Command::Shoot(onto.place(pixel / scale)),
        })
    }
}

impl Canvas {
    /// A block that lights up under the pointer.
    pub fn button(&mut self, area: Area, control: Control) {
        self.block(area, if self.is_hovered(area) { palette::FAINT } else { palette::RULE });
        self.control(area, control);
    }

    /// Takes its room from the right of `row`.
    pub fn key_button(&mut self, row: &mut Area, key: char, meaning: &str) {
        let text = format!("{} {meaning}", key::name(key));
        let area = row.cut_right(self.text_width(SMALL, &text) + 14.0);
        self.button(Area::around(area.centre(), area.size().with_y(20.0)), Control::Key(key));
        self.text(area.centre(), Align::Centre, Style(SMALL, palette::INK), &text);
        row.cut_right(6.0);
    }
}
