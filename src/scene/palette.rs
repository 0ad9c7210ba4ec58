//! The colours. The three squares differ in lightness and in form as well as in hue.
//!
//! All drawing code names the dark theme's colours. The canvas passes each through `in_theme`.

use crate::lab::settings::Theme;

/// Red, green and blue. Everything is opaque, which keeps a GIF's palette small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Linear interpolation: this colour at `t` = 0, and `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * t).round() as u8
        }))
    }
}

pub const BACKGROUND: Colour = Colour::hex(0x0e1116);
/// Borders and grid lines.
pub const RULE: Colour = Colour::hex(0x2c323e);
pub const FAINT: Colour = Colour::hex(0x596170);
/// Secondary text.
pub const MUTED: Colour = Colour::hex(0x9aa2b0);
/// Ordinary text.
pub const INK: Colour = Colour::hex(0xeef1f5);
/// Green: the square that obeys the keys at once.
pub const GREEN: Colour = Colour::hex(0x6cf09a);
pub const GREEN_SHADE: Colour = Colour::hex(0x1f5638);
/// Red: the server's true position.
pub const RED: Colour = Colour::hex(0xf0503c);
/// Blue: what the client draws.
pub const BLUE: Colour = Colour::hex(0x3f8cff);
/// The entities that are not being watched.
pub const OTHER: Colour = Colour::hex(0x465064);
/// Amber: hints and warnings.
pub const NOTICE: Colour = Colour::hex(0xffc94d);

/// A button: at rest, under the pointer, and held down.
pub const CONTROL: Colour = Colour::hex(0x1e242f);
pub const HOVERED: Colour = Colour::hex(0x333c4c);
pub const PRESSED: Colour = Colour::hex(0x4a566c);

/// The colours that a clip can have, which leaves out the buttons'. The background comes first.
pub const IN_CLIPS: &[Colour] =
    &[BACKGROUND, RULE, FAINT, MUTED, INK, GREEN, GREEN_SHADE, RED, BLUE, OTHER, NOTICE];

pub fn in_theme(colour: Colour, theme: Theme) -> Colour {
    match theme {
        Theme::Dark => colour,
        Theme::Light => in_light_theme(colour),
    }
}

fn in_light_theme(colour: Colour) -> Colour {
    match colour {
        BACKGROUND => Colour::hex(0xffffff),
        RULE => Colour::hex(0xd8dce3),
        FAINT => Colour::hex(0x9aa2b0),
        MUTED => Colour::hex(0x525b6a),
        INK => Colour::hex(0x12161d),
        GREEN => Colour::hex(0x0b8043),
        GREEN_SHADE => Colour::hex(0xb9ebcb),
        RED => Colour::hex(0xd62c16),
        BLUE => Colour::hex(0x2f7bf0),
        OTHER => Colour::hex(0xb4bbc8),
        NOTICE => Colour::hex(0xa85f00),
        CONTROL => Colour::hex(0xeff1f5),
        HOVERED => Colour::hex(0xdbe0e8),
        PRESSED => Colour::hex(0xbfc7d4),
        _ => colour,
    }
}
