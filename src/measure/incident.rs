//! The moments of a run that a player would notice.

use super::score::{STALL, ScoredFrame};
use crate::smoothing::Seconds;

const MAX_LISTED: usize = 10;
/// Movement slower than this share of the usual speed is too small to judge.
const NOTICEABLE: f64 = 0.25;
/// A frame this many times as fast as the truth is a jump, if it is above the usual speed.
const JUMP: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Stall,
    Jump,
    Backward,
}

/// Frames in a row with one flaw.
#[derive(Clone, Copy, Debug)]
pub struct Incident {
    pub flaw: Flaw,
    pub time: Seconds,
    pub length: Seconds,
    /// How far the drawn steps were from the true ones, in all.
    pub size: f64,
}

/// The largest, in order of time.
pub fn worst_incidents(steps: &[ScoredFrame]) -> Vec<Incident> {
    let moving =
        || steps.iter().map(|step| step.true_velocity.length()).filter(|&speed| speed > 0.0);
    let usual = moving().sum::<f64>() / moving().count().max(1) as f64;
    let flaw_of = |step: &ScoredFrame| {
        let (speed, true_speed) = (step.velocity.length(), step.true_velocity.length());
        let is_moving = true_speed > usual * NOTICEABLE;
        if is_moving && speed < true_speed * STALL {
            Some(Flaw::Stall)
        } else if is_moving && step.velocity.dot(step.true_velocity) < 0.0 {
            Some(Flaw::Backward)
        } else {
            (speed > true_speed.max(usual * 0.5) * JUMP).then_some(Flaw::Jump)
        }
    };
    let incident = |steps: &[ScoredFrame]| {
        let size = steps
            .iter()
            .map(|step| step.velocity.distance(step.true_velocity) * step.length.0)
            .sum();
        let length = Seconds(steps.iter().map(|step| step.length.0).sum());
        Some(Incident {
            flaw: flaw_of(&steps[0])?,
            time: steps[0].time - steps[0].length,
            length,
            size,
        })
    };
    let mut incidents =
        Vec::from_iter(steps.chunk_by(|a, b| flaw_of(a) == flaw_of(b)).filter_map(incident));
    incidents.sort_by(|a, b| b.size.total_cmp(&a.size));
    incidents.truncate(MAX_LISTED);
    incidents.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
    incidents
}
