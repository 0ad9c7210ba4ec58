//! Text: the fonts, measuring and wrapping, and every word in English and Japanese.

pub mod font;
mod glyph_cache;
mod line;
pub mod words;
mod wrap;

pub use font::{font_for, report_missing};
pub use glyph_cache::{Glyph, GlyphCache};
pub use line::Text;
pub use wrap::wrap;
