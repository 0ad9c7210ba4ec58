//! What a user must know before trusting a score. Each function gives a note if it has cause to.

use super::LogKind;
use super::fit::{Agreement, PLAUSIBLE_DELAYS, steady_offset};
use super::holds::Freeze;
use super::incident::Incident;
use super::truth::LoggedTruth;
use crate::measure::path::Point;
use crate::measure::rounding::format_significant;
use crate::measure::score::{DELAY_STEP, STRETCH, ScoredFrame};
use crate::smoothing::Seconds;

/// Less than this of a log's frames without a truth is only its two ends.
const MIN_NOTED_OVERHANG: Seconds = Seconds(2.0);
/// Figures of less time than this are rough.
const MIN_SURE_LENGTH: Seconds = Seconds(5.0);
/// A drawn path that is larger or smaller by this factor is more than smoothed.
const MIN_NOTED_SCALE: f64 = 1.15;

pub fn on_clocks(delay: Seconds, kind: LogKind) -> Option<String> {
    if kind != LogKind::TwoFiles || PLAUSIBLE_DELAYS.contains(&delay) {
        return None;
    }
    Some(format!(
        "The two files' clocks seem to be about {:.1} s apart, so the game's own delay is unknown. \
         Path error and judder hold. For the delay, log the same clock in both.",
        delay.0.abs()
    ))
}

pub fn on_lead(delay: Seconds, kind: LogKind) -> Option<String> {
    if kind == LogKind::FrameLog || delay >= DELAY_STEP * -1.5 {
        return None;
    }
    let note = "Only a prediction is drawn early. If it is none, check that the true and the drawn \
        place are not swapped, and that they have one clock.";
    Some(note.to_owned())
}

pub fn on_overlap(truth: &LoggedTruth, frames: &[Point], delay: Seconds) -> Option<String> {
    let before = truth.time_range.start - (frames.first()?.time - delay);
    let after = frames.last()?.time - delay - truth.time_range.end;
    let overhang = before.max(Seconds::ZERO) + after.max(Seconds::ZERO);
    if overhang < MIN_NOTED_OVERHANG {
        return None;
    }
    Some(format!(
        "For {:.1} s it is drawn before the first true place or after the last, and those frames \
         are left out.",
        overhang.0
    ))
}

pub fn on_length(frames: &[ScoredFrame]) -> Option<String> {
    let seconds: f64 = frames.iter().map(|frame| frame.duration.0).sum();
    if seconds >= MIN_SURE_LENGTH.0 {
        return None;
    }
    Some(format!("Only {seconds:.1} s could be scored. Half a minute gives surer figures."))
}

pub fn on_agreement(agreement: &Agreement) -> Option<String> {
    if agreement.is_poor() {
        return Some("It strays so far from the true path that no delay fits it well.".to_owned());
    }
    let scale = agreement.scale?;
    if scale.max(scale.recip()) < MIN_NOTED_SCALE {
        return None;
    }
    Some(format!("Its path is {scale:.2} times the size of the true one. Check their units."))
}

pub fn on_hangs(hangs: &[Incident]) -> Option<String> {
    if hangs.is_empty() {
        return None;
    }
    let seconds: f64 = hangs.iter().map(|hang| hang.duration.0).sum();
    Some(format!(
        "For {seconds:.1} s in all it moves with no frames, as when a game hangs. That is listed \
         as stalls, but the figures are only of the frames that were drawn."
    ))
}

pub fn on_laps(lap_time: Seconds) -> String {
    format!(
        "Its motion repeats every {:.1} s, so a delay that is longer by whole laps fits as well.",
        lap_time.0
    )
}

pub fn on_freezes(freezes: &[Freeze]) -> Option<String> {
    if freezes.is_empty() {
        return None;
    }
    let seconds: f64 = freezes.iter().map(|freeze| (freeze.time.end - freeze.time.start).0).sum();
    Some(format!(
        "For {seconds:.1} s it is frozen while the true place moves. The figures are of the rest."
    ))
}

/// `count` is of the stretches whose delay is far from the usual one.
pub fn on_excursions(count: usize) -> Option<String> {
    if count == 0 {
        return None;
    }
    let seconds = STRETCH.0 * count as f64;
    Some(format!("The delay is a mean, and for {seconds} s it is far from its usual value."))
}

pub fn on_offset(truth: &LoggedTruth, frames: &[ScoredFrame], path_error: f64) -> Option<String> {
    let offset = steady_offset(frames, path_error)?;
    let is_noticeable = offset.length() > truth.usual_speed? * DELAY_STEP.0;
    if !is_noticeable {
        return None;
    }
    let [x, y, z] = offset.to_array().map(format_significant);
    Some(format!(
        "Most of the path error is a steady offset of about ({x}, {y}, {z}), which can skew the \
         delay too. Check that both places are of the same point of the entity."
    ))
}
