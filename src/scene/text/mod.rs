//! Text: the fonts, measuring and wrapping, and every word in English and Japanese.

pub mod font;
mod line;
mod typeface;
pub mod words;
mod wrap;

pub use font::{font_for, report_missing};
pub use line::Text;
pub use typeface::{Glyph, Typeface};
pub use wrap::wrap;
