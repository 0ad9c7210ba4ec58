//! The embedded fonts. They are monospaced, so text is measured without opening them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fontdue::{Font, FontSettings};

/// Each is opened only when a letter is in none before it, since the kanji take a while.
static FONTS: [LazyLock<Font>; 3] = [
    LazyLock::new(|| open(include_bytes!("../../../assets/fonts/latin.otf"))),
    LazyLock::new(|| open(include_bytes!("../../../assets/fonts/japanese.otf"))),
    LazyLock::new(|| open(include_bytes!("../../../assets/fonts/symbols.otf"))),
];

/// Every letter from here on is wide, except for `NARROW_SYMBOLS`.
const FIRST_WIDE_LETTER: char = '\u{2000}';
/// The symbols that `assets/fonts/subset.py` puts in the Latin font.
const NARROW_SYMBOLS: &str = "–—‘’“”•…€−≈≠≤≥";

fn open(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes, FontSettings::default()).expect("the embedded fonts are sound")
}

/// The font that has this letter, if any does.
pub fn font_for(letter: char) -> Option<&'static Font> {
    FONTS.iter().map(LazyLock::force).find(|font| font.has_glyph(letter))
}

/// A warning that names the letters of `text` which no font has.
pub fn report_missing(text: &str) -> Option<String> {
    let is_missing = |letter: &char| !letter.is_control() && font_for(*letter).is_none();
    let missing: BTreeSet<char> = text.chars().filter(is_missing).collect();
    if missing.is_empty() {
        return None;
    }
    let describe = |letter: char| format!("{letter} (U+{:04X})", u32::from(letter));
    let names: Vec<String> = missing.into_iter().map(describe).collect();
    Some(format!("the font lacks {}; a question mark is drawn instead", names.join(", ")))
}

/// Latin letters are half an em wide, and Japanese ones a whole em.
pub fn is_wide(letter: char) -> bool {
    letter >= FIRST_WIDE_LETTER && !NARROW_SYMBOLS.contains(letter)
}

pub fn advance_px(letter: char, size_px: u16) -> f32 {
    f32::from(if is_wide(letter) { size_px } else { size_px / 2 })
}

pub fn width_px(text: &str, size_px: u16) -> f32 {
    text.chars().map(|letter| advance_px(letter, size_px)).sum()
}
