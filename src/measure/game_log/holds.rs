//! *Holds*: runs of frames in which the drawn position does not change. One is a rest if the truth
//! stands still too, and a *freeze* if the truth goes on without it.

use std::ops::Range;

use super::incident::{Incident, IncidentKind};
use super::tremor::settle_tremors;
use super::truth::LoggedTruth;
use super::usual_delay::MAX_EXCURSION;
use crate::measure::path::Point;
use crate::smoothing::Seconds;

/// This much at each end of a hold shows when the entity stopped and started.
const TELLING_END: Seconds = Seconds(0.5);
/// The truth is moving if it has this share of its usual speed.
const MIN_SPEED_RATIO: f64 = 0.1;

fn holds(frames: &[Point]) -> impl Iterator<Item = &[Point]> {
    frames.chunk_by(|a, b| a.position == b.position)
}

/// Leaves out the middle of each hold, which says nothing of the delay.
pub fn frames_near_movement(frames: &[Point]) -> Vec<Point> {
    let mut frames = frames.to_vec();
    settle_tremors(&mut frames);

    let mut kept = Vec::new();
    for hold in holds(&frames) {
        let middle = hold[0].time + TELLING_END..hold[hold.len() - 1].time - TELLING_END;
        kept.extend(hold.iter().filter(|frame| !middle.contains(&frame.time)));
    }
    kept
}

/// A hold that is too long to count as delay.
pub struct Freeze {
    /// From the frame in which the truth left it to its last.
    pub time: Range<Seconds>,
    /// How far the truth went meanwhile.
    distance: f64,
}

/// In order of time.
pub fn find_freezes(truth: &LoggedTruth, frames: &[Point], delay: Seconds) -> Vec<Freeze> {
    let min_speed = truth.usual_speed.unwrap_or(0.0) * MIN_SPEED_RATIO;
    let mut freezes = Vec::new();
    for hold in holds(frames) {
        let mut start = None;
        let mut time_left_behind = Seconds::ZERO;
        let mut distance = 0.0;
        for [previous, frame] in hold.array_windows() {
            let shown_time = frame.time - delay;
            let speed = truth.path.velocity_at(shown_time).length();
            if speed > min_speed && truth.is_reliable_at(shown_time, Seconds::ZERO) {
                start.get_or_insert(frame.time);
                time_left_behind += frame.time - previous.time;
                distance += speed * (frame.time - previous.time).0;
            }
        }
        if let Some(start) = start
            && time_left_behind > MAX_EXCURSION
        {
            freezes.push(Freeze { time: start..hold[hold.len() - 1].time, distance });
        }
    }
    freezes
}

impl Freeze {
    pub fn as_stall(&self) -> Incident {
        Incident {
            kind: IncidentKind::Stall,
            time: self.time.start,
            duration: self.time.end - self.time.start,
            size: self.distance,
        }
    }
}
