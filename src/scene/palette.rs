//! The one palette. The three squares differ in lightness and in form as well as in hue.

use super::Colour;

pub const BACKGROUND: Colour = Colour::hex(0x0e1116);
pub const RULE: Colour = Colour::hex(0x2c323e);
pub const FAINT: Colour = Colour::hex(0x596170);
pub const MUTED: Colour = Colour::hex(0x9aa2b0);
pub const INK: Colour = Colour::hex(0xeef1f5);

pub const LOCAL: Colour = Colour::hex(0x6cf09a);
pub const LOCAL_SHADE: Colour = Colour::hex(0x1f5638);
pub const SERVER: Colour = Colour::hex(0xf0503c);
pub const CLIENT: Colour = Colour::hex(0x3f8cff);
/// Other players and bots.
pub const OTHER: Colour = Colour::hex(0x465064);
pub const NOTICE: Colour = Colour::hex(0xffc94d);

pub const ALL: [Colour; 11] =
    [BACKGROUND, RULE, FAINT, MUTED, INK, LOCAL, LOCAL_SHADE, SERVER, CLIENT, OTHER, NOTICE];
