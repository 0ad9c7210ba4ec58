//! Correction: how far snapshots have moved a predicted square.
//!
//! **Idea.** One wrong prediction is undone by several snapshots, since each covers only a few more
//! inputs. The eye sees one pull. So the corrections that an input has had while it was pending are
//! added, which gives how far its first prediction was from the server's answer.
//!
//! **Formula.** correction = |Σ (corrected − predicted)|, since the last snapshot's first pending input

use std::collections::BTreeMap;

use glam::Vec2;

use super::series::RunningStats;
use crate::client::{Event, Mode};
use crate::smoothing::{Correction, Seconds};
use crate::world::{EntityId, Pose};

/// The corrections of one mode.
#[derive(Default)]
pub struct CorrectionMeter {
    /// Each entity's last run. A reset or a rejoin clears them.
    pub last_runs: BTreeMap<EntityId, CorrectionRun>,
    /// How far each snapshot has moved each square that it corrected, in units.
    pub distances: RunningStats,
    /// The corrections whose inputs may still be pending, each with the number of the input after those.
    of_pending: Vec<(EntityId, u64, Vec2)>,
}

/// Positions are in units.
#[derive(Clone, Copy, Debug)]
pub struct CorrectionRun {
    /// Where the square would have been without the run.
    pub from: Vec2,
    /// Where the run's last correction put it.
    pub to: Vec2,
    /// The frame that learnt of that one.
    pub time: Seconds,
}

impl CorrectionRun {
    pub fn distance(self) -> f32 {
        self.from.distance(self.to)
    }
}

impl CorrectionMeter {
    pub fn on_event(&mut self, now: Seconds, own_mode: Mode, event: &Event) {
        match *event {
            Event::Corrected { mode, id, correction, inputs } if mode == own_mode => {
                self.add(now, id, correction, inputs);
            }
            Event::InputRead { before, after, .. } if before.teleports != after.teleports => {
                self.start_again();
            }
            Event::Joined { .. } => self.start_again(),
            _ => {}
        }
    }

    fn start_again(&mut self) {
        *self = Self { distances: self.distances, ..Self::default() };
    }

    fn add(&mut self, now: Seconds, id: EntityId, correction: Correction<Pose>, inputs: [u64; 2]) {
        let [first_input, end_of_inputs] = inputs;
        let (predicted, _heading) = correction.predicted;
        let (corrected, _heading) = correction.corrected;
        let step = corrected - predicted;
        self.distances.add(step.length().into());

        self.of_pending.retain(|&(_, end, _)| end > first_input);
        // A pull the other way is a new one.
        self.of_pending.retain(|&(other, _, earlier)| other != id || earlier.dot(step) > 0.0);
        self.of_pending.push((id, end_of_inputs, step));

        let own_steps = self.of_pending.iter().filter(|&&(other, ..)| other == id);
        let total: Vec2 = own_steps.map(|&(.., step)| step).sum();
        self.last_runs
            .insert(id, CorrectionRun { from: corrected - total, to: corrected, time: now });
    }
}
