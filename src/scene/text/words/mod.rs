//! Every word in the picture, in English and Japanese.

pub mod controls;
pub mod figures;
mod general;
pub mod hints;
pub mod keys;
mod phrase;
pub mod server;
mod settings;

pub use general::*;
pub use phrase::Phrase;
pub use settings::{label_of, of_entity, of_mode, of_setting, of_value};
