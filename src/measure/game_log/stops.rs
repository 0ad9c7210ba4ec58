//! Times in which the drawn entity does not move on.
//!
//! | Stop | The log has |
//! |---|---|
//! | Rest | Frames in one place, while the truth stands still too |
//! | Freeze | Frames in one place, while the truth goes on |
//! | Hang | No rows at all. The frames on either side may be in just the right places |
//! | Absence | Rows, but no position for this entity, as when it is out of view |

use super::delay_search::MAX_EXCURSION;
use super::holds;
use super::incident::{Incident, IncidentKind};
use super::tremor::settle_tremors;
use super::truth::LoggedTruth;
use crate::measure::path::Point;
use crate::smoothing::Seconds;

/// This much at each end of a hold shows when the entity stopped and started.
const TELLING_END: Seconds = Seconds(0.5);
/// The truth is moving if it has this share of its usual speed.
const MIN_SPEED_RATIO: f64 = 0.1;
/// A hang or an absence lasts at least this long, and at least this many usual frames.
const MIN_GAP: Seconds = Seconds(0.1);
const MIN_FRAMES_MISSED: f64 = 4.0;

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

/// Each freeze that is too long to count as delay, as a stall from when the truth left it.
pub fn find_freezes(truth: &LoggedTruth, frames: &[Point], delay: Seconds) -> Vec<Incident> {
    let mut freezes = Vec::new();
    for hold in holds(frames) {
        let mut start = None;
        let mut time_left_behind = Seconds::ZERO;
        let mut size = 0.0;
        for [previous, frame] in hold.array_windows() {
            let shown_time = frame.time - delay;
            let speed = truth.path.velocity_at(shown_time).length();
            if speed > truth.usual_speed * MIN_SPEED_RATIO
                && truth.is_reliable_at(shown_time, Seconds::ZERO)
            {
                start.get_or_insert(frame.time);
                time_left_behind += frame.time - previous.time;
                size += speed * (frame.time - previous.time).0;
            }
        }
        if let Some(time) = start
            && time_left_behind > MAX_EXCURSION
        {
            let duration = hold[hold.len() - 1].time - time;
            freezes.push(Incident { kind: IncidentKind::Stall, time, duration, size });
        }
    }
    freezes
}

/// Each hang or absence, as a stall. A logger may also skip a rest, but then the entity is found
/// where it was left.
pub fn find_gaps(frames: &[Point], usual_interval: Seconds, usual_speed: f64) -> Vec<Incident> {
    let min_duration = MIN_GAP.max(usual_interval * MIN_FRAMES_MISSED);
    let min_size = usual_speed * usual_interval.0 * MIN_FRAMES_MISSED / 2.0;

    let mut gaps = Vec::new();
    for [from, to] in frames.array_windows() {
        let duration = to.time - from.time;
        let size = from.position.distance(to.position);
        if duration > min_duration && size > min_size {
            gaps.push(Incident { kind: IncidentKind::Stall, time: from.time, duration, size });
        }
    }
    gaps
}

/// Whether the client wrote a row in the middle half of a gap, and so did not hang.
pub fn is_absence(gap: &Incident, origin: Seconds, row_seconds: &[f64]) -> bool {
    let rows_by = |share: f64| {
        let time = origin + gap.time + gap.duration * share;
        row_seconds.partition_point(|&seconds| seconds < time.0)
    };
    rows_by(0.75) > rows_by(0.25)
}
