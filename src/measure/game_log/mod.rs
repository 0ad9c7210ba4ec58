//! Scoring a log from any game, where nothing is known but times and positions.
//!
//! A run of lerplab's own tells the scorer where its teleports are and roughly what delay to
//! expect. For a log both must be worked out first. So there are four steps:
//!
//! 1. Rebuild the true path, and find its gaps and teleports (`truth.rs`, `ticks.rs`).
//! 2. Find the usual delay, which may include an offset between two clocks (`usual_delay.rs`).
//! 3. Score the frames as for any run.
//! 4. List the worst moments (`incident.rs`).

mod incident;
#[cfg(test)]
mod tests;
mod ticks;
mod truth;
mod usual_delay;

use glam::DVec3;

use super::path::Point;
use super::score::{Score, ScoredFrame, Scorer, WARM_UP};
use crate::smoothing::Seconds;
use incident::worst_incidents;
use truth::LoggedTruth;
use usual_delay::{find_drifted_delay, find_usual_delay};

pub use incident::{Incident, IncidentKind};

/// Two clocks drift apart, so the delay is found again for each part of about this length.
const PART_LENGTH: Seconds = Seconds(60.0);

/// One row of a game's log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedPosition {
    pub seconds: f64,
    pub position: DVec3,
}

pub struct LogScore {
    pub score: Score,
    /// Every scored frame, on the drawn log's clock.
    pub frames: Vec<ScoredFrame>,
    pub incidents: Vec<Incident>,
    /// What a user must know of how the log was read.
    pub notes: Vec<String>,
}

/// Why an entity has no score. Each text follows the entity's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    #[error(
        "has too few rows; a score needs at least {} s of true and drawn places",
        WARM_UP.0 + 1.0
    )]
    TooShort,
    #[error("never moves after the first {} s, so there is nothing to score", WARM_UP.0)]
    NeverMoves,
}

/// Scores one entity. With `one_clock`, its true and drawn positions come from one file.
pub fn score_log(
    truth: &[TimedPosition],
    drawn: &[TimedPosition],
    one_clock: bool,
) -> Result<LogScore, ScoreError> {
    if truth.len() < 2 || drawn.len() < 2 {
        return Err(ScoreError::TooShort);
    }
    // A log's clock may start anywhere, but the warm-up counts from 0.
    let origin = Seconds(drawn[0].seconds.floor());
    let mut drawn = points_since(origin, drawn);
    drawn.dedup_by_key(|frame| frame.time);

    let truth = LoggedTruth::new(points_since(origin, truth), one_clock);
    let truth = truth.ok_or(ScoreError::TooShort)?;
    let usual_delay = find_usual_delay(&truth, &drawn, one_clock).ok_or(ScoreError::TooShort)?;

    let mut scorer = feed_scorer(&truth, &drawn, usual_delay);
    let mut score = scorer.finish();
    if score.path_error.is_none() {
        return Err(ScoreError::TooShort);
    }
    if score.judder_pct.is_none() {
        return Err(ScoreError::NeverMoves);
    }

    // Put back the usual delay and the origin, which the scorer never saw.
    score.delay_ms = score.delay_ms.map(|delay_ms| delay_ms + usual_delay.as_millis());
    let mut frames = scorer.scored_frames.unwrap_or_default();
    for frame in &mut frames {
        frame.time += origin;
    }
    let incidents = worst_incidents(&frames);
    Ok(LogScore { score, frames, incidents, notes: truth.notes() })
}

fn points_since(origin: Seconds, rows: &[TimedPosition]) -> Vec<Point> {
    let to_point = |row: &TimedPosition| Point {
        time: Seconds(row.seconds) - origin,
        position: row.position,
        teleports: 0,
    };
    rows.iter().map(to_point).collect()
}

/// Gives a scorer every frame that can be compared with the truth. The usual delay is taken out, so
/// that the scorer never meets an offset between two clocks.
fn feed_scorer(truth: &LoggedTruth, drawn: &[Point], usual_delay: Seconds) -> Scorer {
    let mut scorer = Scorer::default();
    scorer.truth = truth.delayed_by(usual_delay);
    scorer.scored_frames = Some(Vec::new());

    let length = drawn[drawn.len() - 1].time;
    let part_count = ((length / PART_LENGTH).round() as usize).max(1);
    let mut delay = usual_delay;
    for part in drawn.chunks(drawn.len().div_ceil(part_count)) {
        if part_count > 1 {
            delay = find_drifted_delay(&truth.path, part, delay).unwrap_or(delay);
        }
        for frame in part {
            let shown_time = frame.time - delay;
            if truth.is_reliable_at(shown_time) {
                let teleports = truth.teleports_by(shown_time);
                scorer.push(Point { teleports, ..*frame }, delay - usual_delay);
            }
        }
    }
    scorer
}
