//! Input lag: from the start of the tick that reads a key to blue's first movement.

use super::series::Series;
use crate::client::{Event, Look};
use crate::smoothing::Seconds;

/// Less than this is rounding, not movement.
const STIR: f32 = 0.01;

#[derive(Clone, Copy)]
struct Press {
    time: Seconds,
    number: u64,
    blue: Look,
    /// The time of the first snapshot that includes it.
    included: Option<Seconds>,
}

#[derive(Default)]
pub struct LagMeter {
    pub ms: Series,
    blue: Option<Look>,
    unanswered: Option<Press>,
}

impl LagMeter {
    pub fn note(&mut self, event: &Event) {
        match (*event, &mut self.unanswered) {
            (Event::Joined { .. }, _) => (self.blue, self.unanswered) = (None, None),
            (Event::Played { tick, number, before, after, .. }, None)
                if before.is_at_rest() && !after.is_at_rest() =>
            {
                // Only once blue has reached the place where earlier keys left the square.
                let blue =
                    self.blue.filter(|blue| blue.position.distance(before.position.units()) < STIR);
                self.unanswered = blue.map(|blue| Press {
                    time: tick.time().into(),
                    number,
                    blue,
                    included: None,
                });
            }
            (Event::Snapshot(receipt), Some(press)) if receipt.inputs_applied > press.number => {
                press.included.get_or_insert(receipt.server_time);
            }
            _ => {}
        }
    }

    pub fn watch(&mut self, now: Seconds, blue: Look) {
        self.blue = Some(blue);
        let Some(press) =
            self.unanswered.take().filter(|press| press.blue.teleports == blue.teleports)
        else {
            return;
        };
        if blue.position.distance(press.blue.position) >= STIR {
            self.ms.push(now, (now - press.time).ms());
        } else if press.included.is_none_or(|included| blue.time < included) {
            // Past that time it will never show, as when it was undone between two snapshots.
            self.unanswered = Some(press);
        }
    }
}
