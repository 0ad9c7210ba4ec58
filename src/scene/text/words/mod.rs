//! Every word in the picture, in English and Japanese.

pub mod figures;
mod general;
pub mod keys;
mod phrase;
mod settings;

pub use general::*;
pub use phrase::Phrase;
pub use settings::{of_mode, of_setting};
