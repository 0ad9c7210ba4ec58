//! *Hangs*: times in which the client drew no frames, and so wrote no rows. The frames on either
//! side may be in just the right places, so no figure shows what the player saw.

use std::ops::Range;

use super::MAX_ROW_INTERVAL;
use super::incident::{Incident, IncidentKind};
use crate::measure::path::Point;
use crate::smoothing::Seconds;

/// A hang lasts at least this long, and at least this many usual frames.
const MIN_HANG: Seconds = Seconds(0.1);
const MIN_FRAMES_MISSED: f64 = 4.0;
/// The server may have been stopped too, so this much after a long silence is not scored.
const TIME_TO_RESUME: Seconds = Seconds(0.3);

/// Each hang as a stall. A logger may also skip a rest, but then the entity is where it was left.
pub fn find_hangs(frames: &[Point], usual_interval: Seconds, usual_speed: f64) -> Vec<Incident> {
    let min_duration = MIN_HANG.max(usual_interval * MIN_FRAMES_MISSED);
    let min_size = usual_speed * usual_interval.0 * MIN_FRAMES_MISSED / 2.0;

    let mut hangs = Vec::new();
    for [from, to] in frames.array_windows() {
        let duration = to.time - from.time;
        let size = from.position.distance(to.position);
        if duration > min_duration && size > min_size {
            hangs.push(Incident { kind: IncidentKind::Stall, time: from.time, duration, size });
        }
    }
    hangs
}

/// The times just after each long silence, in order.
pub fn find_resumptions(frames: &[Point]) -> Vec<Range<Seconds>> {
    let silences =
        frames.array_windows().filter(|[from, to]| to.time - from.time > MAX_ROW_INTERVAL);
    silences.map(|[_, to]| to.time..to.time + TIME_TO_RESUME).collect()
}
