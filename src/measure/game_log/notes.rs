//! What a user must know before trusting a score. Each function gives a note if it has cause to.

use super::LogKind;
use super::fit::{Agreement, PLAUSIBLE_DELAYS};
use super::truth::LoggedTruth;
use crate::measure::path::Point;
use crate::measure::score::DELAY_STEP;
use crate::smoothing::Seconds;

/// Less than this of a log's frames without a truth is only its two ends.
const MIN_NOTED_OVERHANG: Seconds = Seconds(2.0);
/// A drawn path that is larger or smaller by this factor is more than smoothed.
const MIN_NOTED_SCALE: f64 = 1.15;

pub const GAPS: &str = "the true position is missing, and those frames are left out.";
pub const FREEZES: &str =
    "it is frozen while the true position moves. The figures are of the rest.";
pub const HANGS: &str = "it moves and the log has no rows, as when a game hangs. That is listed \
    as stalls, but the figures are only of the frames that were drawn.";
pub const ABSENCES: &str =
    "it is absent while the log goes on, as when it is out of view. That time is left out.";
const OVERHANG: &str =
    "it is drawn before the first true position or after the last, and those frames are left out.";

/// Says for how long in all `what` held, if it ever did.
pub fn on_time(durations: impl IntoIterator<Item = Seconds>, what: &str) -> Option<String> {
    let seconds: f64 = durations.into_iter().map(|duration| duration.0).sum();
    (seconds > 0.0).then(|| format!("For {seconds:.1} s {what}"))
}

pub fn has_clock_offset(delay: Seconds, kind: LogKind) -> bool {
    kind == LogKind::TwoFiles && !PLAUSIBLE_DELAYS.contains(&delay)
}

pub fn on_delay(delay: Seconds, kind: LogKind) -> Option<String> {
    if has_clock_offset(delay, kind) {
        Some(format!(
            "The two files' clocks seem to be about {:.1} s apart, so the game's own delay is \
             unknown. Path error and judder hold. For the delay, log the same clock in both.",
            delay.0.abs()
        ))
    } else if kind != LogKind::FrameLog && delay < DELAY_STEP * -1.5 {
        let note = "Only a prediction is drawn early. If it is none, check that the true and the \
            drawn position are not swapped, and that they have one clock.";
        Some(note.to_owned())
    } else {
        None
    }
}

pub fn on_overlap(truth: &LoggedTruth, frames: &[Point], delay: Seconds) -> Option<String> {
    let before = truth.time_range.start - (frames.first()?.time - delay);
    let after = frames.last()?.time - delay - truth.time_range.end;
    let overhangs = [before, after].into_iter().filter(|&time| time >= MIN_NOTED_OVERHANG);
    on_time(overhangs, OVERHANG)
}

pub fn on_agreement(agreement: &Agreement) -> Option<String> {
    if agreement.is_poor {
        return Some("It strays so far from the true path that no delay fits it well.".to_owned());
    }
    let scale = agreement.scale;
    (scale.max(scale.recip()) > MIN_NOTED_SCALE).then(|| {
        format!("Its path is {scale:.2} times the size of the true one. Check their units.")
    })
}

pub fn on_laps(lap_time: Seconds) -> String {
    format!(
        "Its motion repeats every {:.1} s, so a delay that is longer by whole laps fits as well.",
        lap_time.0
    )
}
