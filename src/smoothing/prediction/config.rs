//! The settings of prediction.

use crate::smoothing::Seconds;
use crate::smoothing::builders::builders;
use crate::smoothing::technique::DEFAULT_TICK;

/// How a [`Prediction`](super::Prediction) behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictionConfig {
    /// How long a correction takes to show in full. The default, 0.3 s, is slow enough to read as
    /// movement and over before the player has reacted. At 0 a correction is a jump.
    pub correction_time: Seconds,
    /// The oldest inputs beyond this many are forgotten. The default, 600, is ten seconds at 60
    /// ticks a second, which outlasts most games' time-outs. It must be more than a round trip in
    /// ticks, since a snapshot that needs a forgotten input is ignored.
    pub most_pending: usize,
    /// On by default. Off, each snapshot pulls the character back by a round trip: the fault that
    /// reconciliation cures.
    pub replays: bool,
    /// The server time that one step takes, 1/60 s by default.
    pub tick: Seconds,
}

builders!(PredictionConfig {
    with_correction_time(correction_time: Seconds),
    with_most_pending(most_pending: usize),
    with_replays(replays: bool),
    with_tick(tick: Seconds),
});

impl Default for PredictionConfig {
    fn default() -> Self {
        Self { correction_time: Seconds(0.3), most_pending: 600, replays: true, tick: DEFAULT_TICK }
    }
}
