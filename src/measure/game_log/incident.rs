//! The moments of a run that a player would notice: stalls, jumps, steps backward, and straying.

use super::delay_search::MAX_EXCURSION;
use super::truth::LoggedTruth;
use crate::measure::score::{STALL_RATIO, ScoredFrame};
use crate::smoothing::Seconds;

const MAX_LISTED: usize = 10;
/// True movement slower than this share of the usual speed is too small to stall or to reverse.
const MIN_SPEED_RATIO: f64 = 0.25;
/// A frame is a jump if it is this many times as fast as the truth, and faster than is usual too.
const JUMP_RATIO: f64 = 2.0;

/// What is wrong with a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum IncidentKind {
    Stall,
    Jump,
    Backward,
}

/// Frames in a row that are wrong in the same way.
#[derive(Clone, Copy, Debug)]
pub struct Incident {
    pub kind: IncidentKind,
    /// When it began.
    pub time: Seconds,
    pub duration: Seconds,
    /// How far the drawn steps were from the true ones, in all.
    pub size: f64,
}

/// The largest of these `incidents` and those in the `frames`, in order of time.
pub fn worst_incidents(
    frames: &[ScoredFrame],
    usual_speed: f64,
    mut incidents: Vec<Incident>,
) -> Vec<Incident> {
    for run in frames.chunk_by(|a, b| classify(a, usual_speed) == classify(b, usual_speed)) {
        if let Some(kind) = classify(&run[0], usual_speed) {
            incidents.push(Incident::new(kind, run));
        }
    }

    incidents.sort_by(|a, b| b.size.total_cmp(&a.size));
    incidents.truncate(MAX_LISTED);
    incidents.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
    incidents
}

/// The farthest that the entity is drawn from its true path, and when.
pub fn farthest_off_path(
    truth: &LoggedTruth,
    frames: &[ScoredFrame],
    delay: Seconds,
) -> (f64, Seconds) {
    let mut farthest = 0.0;
    let mut time = frames[0].time;
    for frame in frames {
        let distance =
            truth.path.distance_to(frame.position, frame.time - delay, MAX_EXCURSION, farthest);
        if distance > farthest {
            farthest = distance;
            time = frame.time;
        }
    }
    (farthest, time)
}

fn classify(frame: &ScoredFrame, usual_speed: f64) -> Option<IncidentKind> {
    let speed = frame.velocity.length();
    let true_speed = frame.true_velocity.length();
    let is_moving = true_speed > usual_speed * MIN_SPEED_RATIO;

    if is_moving && speed < true_speed * STALL_RATIO {
        Some(IncidentKind::Stall)
    } else if is_moving && frame.velocity.dot(frame.true_velocity) < 0.0 {
        Some(IncidentKind::Backward)
    } else if speed > (true_speed * JUMP_RATIO).max(usual_speed) {
        Some(IncidentKind::Jump)
    } else {
        None
    }
}

impl Incident {
    fn new(kind: IncidentKind, frames: &[ScoredFrame]) -> Self {
        let mut duration = Seconds::ZERO;
        let mut size = 0.0;
        for frame in frames {
            duration += frame.duration;
            size += frame.velocity.distance(frame.true_velocity) * frame.duration.0;
        }
        let time = frames[0].time - frames[0].duration;
        Self { kind, time, duration, size }
    }
}
