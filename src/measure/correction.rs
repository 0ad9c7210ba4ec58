//! Correction: how far snapshots have moved the predicted square.
//!
//! **Idea.** One wrong prediction is undone by several snapshots, since each covers only a few more
//! inputs. The eye sees one pull. So corrections that follow each other in one direction are added.
//!
//! **Formula.** correction = |Σ (corrected − predicted)|, over the last such run

use glam::Vec2;

use crate::client::Event;
use crate::smoothing::{Correction, Seconds};
use crate::world::Pose;

/// A correction that comes later than this after the last begins a new run.
const MAX_PAUSE: Seconds = Seconds(0.6);

#[derive(Default)]
pub struct CorrectionMeter {
    /// `None` until the first correction, and again after a reset or a rejoin.
    pub last_run: Option<CorrectionRun>,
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
            }
            Event::InputRead { before, after, .. } if before.teleports != after.teleports => {
                self.last_run = None;
            }
            Event::Joined { .. } => self.last_run = None,
            _ => {}
        }
    }

    fn add(&mut self, now: Seconds, correction: Correction<Pose>) {
        let (predicted, _heading) = correction.predicted;
        let (corrected, _heading) = correction.corrected;
        let mut total = corrected - predicted;
        if let Some(run) = self.last_run
            && now - run.time <= MAX_PAUSE
            && total.dot(run.to - run.from) > 0.0
        {
            total += run.to - run.from;
        }
        self.last_run = Some(CorrectionRun { from: corrected - total, to: corrected, time: now });
    }
}
