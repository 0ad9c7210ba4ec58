//! Correction: how far snapshots have moved the predicted square.
//!
//! **Idea.** One wrong prediction is undone by several snapshots, since each covers only a few more
//! inputs. The eye sees one pull. So the corrections that an input has had while it was pending are
//! added, which gives how far its first prediction was from the server's answer.
//!
//! **Formula.** correction = |Σ (corrected − predicted)|, since the last snapshot's first pending input

use glam::Vec2;

use crate::client::Event;
use crate::smoothing::{Correction, Seconds};
use crate::world::Pose;

#[derive(Default)]
pub struct CorrectionMeter {
    /// `None` until the first correction, and again after a reset or a rejoin.
    pub last_run: Option<CorrectionRun>,
    /// Each correction of an input that is still pending, after the newest input that it moved.
    of_pending: Vec<(u64, Vec2)>,
    newest_input: u64,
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
    pub fn on_event(&mut self, now: Seconds, event: &Event) {
        match *event {
            Event::Snapshot(snapshot) => {
                if let Some(correction) = snapshot.correction {
                    self.add(now, correction);
                }
                self.of_pending.retain(|&(input, _)| input >= snapshot.inputs_applied);
            }
            Event::InputRead { before, after, .. } if before.teleports != after.teleports => {
                *self = Self::default();
            }
            Event::InputRead { number, .. } => self.newest_input = number,
            Event::Joined { .. } => *self = Self::default(),
            _ => {}
        }
    }

    fn add(&mut self, now: Seconds, correction: Correction<Pose>) {
        let (predicted, _heading) = correction.predicted;
        let (corrected, _heading) = correction.corrected;
        let step = corrected - predicted;
        // A pull the other way is a new one.
        self.of_pending.retain(|&(_, earlier)| earlier.dot(step) > 0.0);
        self.of_pending.push((self.newest_input, step));

        let total: Vec2 = self.of_pending.iter().map(|&(_, step)| step).sum();
        self.last_run = Some(CorrectionRun { from: corrected - total, to: corrected, time: now });
    }
}
