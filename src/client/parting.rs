//! Why green has left the server's square for good.
//!
//! Green follows the keys alone. Whatever else the server does to the square, green never hears of.

use crate::net::protocol::MAX_CAUGHT_UP_INPUTS;
use crate::smoothing::Prediction;
use crate::world::{Action, MovementRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Parting {
    Shove,
    Collision,
    /// More keys piled up in an outage than the server would catch up on.
    DroppedInputs,
}

impl Parting {
    /// What is to blame, if the squares part in the snapshot that includes the first
    /// `inputs_applied` inputs. Call it before that snapshot is reconciled.
    pub fn likely_cause(prediction: &Prediction<MovementRule>, inputs_applied: u64) -> Self {
        let count = inputs_applied.saturating_sub(prediction.first_pending());
        let mut newly_applied = prediction.pending().take(count as usize);
        if newly_applied.any(|input| input.action == Some(Action::Shove)) {
            Self::Shove
        } else if prediction.rule.rules.collide && prediction.pending().len() < MAX_CAUGHT_UP_INPUTS
        {
            Self::Collision
        } else {
            Self::DroppedInputs
        }
    }
}
