//! What can be wrong with a value in a flag, a pane or a scenario file.

use super::Limit;
use crate::client::Mode;
use crate::logs::{FileError, quoted};
use crate::world::MAX_MOTIONS;
use strum::VariantNames;

#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("{} is not {limit}", quoted(text))]
    OutOfRange { text: String, limit: Limit },
    #[error("{} is not one of {}", quoted(text), choices.join(", "))]
    NotAChoice { text: String, choices: &'static [&'static str] },
    #[error("{} is not a mode; choose from {}", quoted(.0), Mode::VARIANTS.join(", "))]
    NotAMode(String),
    #[error("{} is not auto, me or a name such as bot1", quoted(.0))]
    NotWatchable(String),
    #[error("{} is not a setting", quoted(.0))]
    NotASetting(String),
    #[error("there can be at most {MAX_MOTIONS} motions")]
    TooManyMotions,
    #[error(transparent)]
    File(#[from] FileError),
}
