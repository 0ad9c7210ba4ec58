//! The colours. The three squares differ in lightness and in form as well as in hue.
//!
//! A frame is composed in the dark theme's, and `in_theme` swaps each for its light partner.

use super::Colour;
use crate::lab::settings::Theme;

macro_rules! colours {
    ($($name:ident: $dark:literal, $light:literal;)*) => {
        $(pub const $name: Colour = Colour::hex($dark);)*
        pub const ALL: &[Colour] = &[$($name),*];
        const LIGHT: &[Colour] = &[$(Colour::hex($light)),*];
    };
}

colours! {
    BACKGROUND: 0x0e1116, 0xffffff;
    RULE: 0x2c323e, 0xd8dce3;
    FAINT: 0x596170, 0x9aa2b0;
    MUTED: 0x9aa2b0, 0x525b6a;
    INK: 0xeef1f5, 0x12161d;
    LOCAL: 0x6cf09a, 0x0b8043;
    LOCAL_SHADE: 0x1f5638, 0xb9ebcb;
    SERVER: 0xf0503c, 0xd62c16;
    CLIENT: 0x3f8cff, 0x2f7bf0;
    OTHER: 0x465064, 0xb4bbc8;
    NOTICE: 0xffc94d, 0xa85f00;
}

pub fn in_theme(colour: Colour, theme: Theme) -> Colour {
    match theme {
        Theme::Dark => colour,
        Theme::Light => ALL.iter().position(|&dark| dark == colour).map_or(colour, |at| LIGHT[at]),
    }
}
