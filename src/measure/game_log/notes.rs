//! What a user must know before trusting a score. Each function gives a note if it has cause to.

use std::ops::Range;

use super::LogKind;
use super::fit::{Agreement, steady_offset};
use super::holds::Freeze;
use super::truth::LoggedTruth;
use crate::measure::rounding::format_significant;
use crate::measure::score::{DELAY_STEP, STRETCH, ScoredFrame};
use crate::smoothing::Seconds;

/// From a prediction on a slow link to a long buffer on one.
const PLAUSIBLE_DELAYS: Range<Seconds> = Seconds(-1.0)..Seconds(2.0);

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

pub fn on_agreement(agreement: &Agreement) -> Option<String> {
    if !agreement.is_poor() {
        return None;
    }
    Some("It strays so far from the true path that no delay fits it well.".to_owned())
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

/// `excursions` has how far each stretch's delay is from the usual one, or zero if it is near.
pub fn on_excursions(excursions: &[Seconds]) -> Option<String> {
    let count = excursions.iter().filter(|&&excursion| excursion != Seconds::ZERO).count();
    if count == 0 {
        return None;
    }
    let seconds = STRETCH.0 * count as f64;
    Some(format!("The delay is a mean, and for {seconds} s it is far from its usual value."))
}

pub fn on_offset(truth: &LoggedTruth, frames: &[ScoredFrame], path_error: f64) -> Option<String> {
    let offset = steady_offset(frames, path_error)?;
    let is_noticeable = offset.length() > truth.usual_speed()? * DELAY_STEP.0;
    if !is_noticeable {
        return None;
    }
    let [x, y, z] = offset.to_array().map(format_significant);
    Some(format!(
        "Most of the path error is a steady offset of about ({x}, {y}, {z}), which can skew the \
         delay too. Check that both places are of the same point of the entity."
    ))
}
