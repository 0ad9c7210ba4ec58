//! What a user must know before trusting a score. Each function gives a note if it has cause to.

use std::ops::Range;

use glam::DVec3;

use super::LogKind;
use super::fit::{Agreement, PLAUSIBLE_DELAYS};
use super::rounded::judder_pct_from_rounding;
use super::truth::LoggedTruth;
use crate::measure::path::Point;
use crate::measure::rounding::format_significant;
use crate::measure::score::{DELAY_STEP, ScoredFrame};
use crate::smoothing::Seconds;

/// Less than this of a log's frames without a truth is only its two ends.
const MIN_NOTED_OVERHANG: Seconds = Seconds(2.0);
/// A drawn path that is larger or smaller by this factor is more than smoothed.
const MIN_NOTED_SCALE: f64 = 1.15;
/// Figures of less time than this are rough.
const MIN_SURE_LENGTH: Seconds = Seconds(5.0);
/// Of the path error. It is under 1, since the delay takes up what lies along the path.
const MIN_OFFSET_SHARE: f64 = 0.6;
/// Less judder than this is not worth explaining.
const MIN_EXPLAINED_JUDDER_PCT: f64 = 3.0;
/// Rounding explains the judder if its estimate is this share of what was measured.
const EXPLAINED_SHARES: Range<f64> = 0.4..2.0;

pub const GAPS: &str = "the true position is missing, and those frames are left out.";
pub const FREEZES: &str =
    "it is frozen while the true position moves. The figures are of the rest.";
pub const HANGS: &str = "it moves and the log has no rows, as when a game hangs. That is listed \
    as stalls, but the figures are only of the frames that were drawn.";
pub const ABSENCES: &str =
    "it is absent while the log goes on, as when it is out of view. That time is left out.";
pub const EXCURSIONS: &str = "the delay is far from its usual value. The figure is a mean.";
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

pub fn on_length(Seconds(seconds): Seconds) -> Option<String> {
    (seconds < MIN_SURE_LENGTH.0)
        .then(|| format!("Only {seconds:.1} s could be scored. Half a minute gives surer figures."))
}

pub fn on_offset(truth: &LoggedTruth, frames: &[ScoredFrame], path_error: f64) -> Option<String> {
    let sum: DVec3 = frames.iter().map(|frame| frame.position - frame.true_position).sum();
    let offset = sum / frames.len() as f64;
    let explains_error = offset.length() > path_error * MIN_OFFSET_SHARE;
    let is_noticeable = offset.length() > truth.usual_speed * DELAY_STEP.0;
    (explains_error && is_noticeable).then(|| {
        let [x, y, z] = offset.to_array().map(format_significant);
        format!(
            "Most of the path error is a steady offset of about ({x}, {y}, {z}), which can skew \
             the delay too. Check that both positions are of the same point of the entity."
        )
    })
}

pub fn on_rounding(frames: &[ScoredFrame], judder_pct: f64) -> Option<String> {
    let estimate_pct = judder_pct_from_rounding(frames)?;
    let explains_judder = EXPLAINED_SHARES.contains(&(estimate_pct / judder_pct));
    (explains_judder && estimate_pct > MIN_EXPLAINED_JUDDER_PCT).then(|| {
        format!(
            "The drawn times or positions are rounded, which alone makes about {estimate_pct:.0} % \
             of judder. If that is only the log's doing, write more decimals."
        )
    })
}

pub fn on_laps(lap_time: Seconds) -> String {
    format!(
        "Its motion repeats every {:.1} s, so a delay that is longer by whole laps fits as well.",
        lap_time.0
    )
}
