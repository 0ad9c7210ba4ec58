//! Why a log has no score.

use crate::measure::rounding::format_significant;
use crate::measure::score::WARM_UP;

/// Each text follows the entity's name.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ScoreError {
    #[error(
        "has too few frames; a score needs at least {} s of true and drawn positions, at least one a second. If its times are not \
         in seconds, check --time-unit",
        WARM_UP.0 + 2.0
    )]
    TooShort,
    #[error(
        "has no true positions for most of the time in which it is drawn. Check that both have one \
         unit of time"
    )]
    NoOverlap,
    #[error("never moves after the first {} s, so there is nothing to score", WARM_UP.0)]
    NeverMoves,
    #[error("is drawn moving, but its true position never changes. Check the server's logger")]
    TruthNeverMoves,
    #[error("is frozen: the true position moves and the drawn one does not, so it has no delay")]
    Frozen,
    #[error("teleports several times a second, which leaves too little movement to score")]
    TeleportsTooOften,
    #[error(
        "does not follow the true path: at the delay that fits best it is {} away, where that path's \
         own spread is {}. Check that both are of one entity and one run, with the same axes and unit",
        format_significant(*.distance),
        format_significant(*.spread)
    )]
    PoorFit { distance: f64, spread: f64 },
}
