//! Scoring a log from any game, where nothing is known but times and positions.
//!
//! A run of lerplab's own tells the scorer where its teleports are and roughly what delay to
//! expect. For a log both must be worked out first, and the answer may be that there is no score.
//!
//! 1. Rebuild the true path, and find its gaps and teleports (`truth.rs`, `ticks.rs`,
//!    `teleports.rs`, `tremor.rs`).
//! 2. Find the usual delay, which may include an offset between two clocks (`usual_delay.rs`,
//!    `delay_search.rs`), and any time in which the client froze or hung (`holds.rs`,
//!    `hangs.rs`).
//! 3. Score the frames as for any run.
//! 4. Question the result (`fit.rs`, `rounded.rs`), and list the worst moments (`incident.rs`).

mod delay_search;
mod error;
mod fit;
mod hangs;
mod holds;
mod incident;
mod notes;
mod rounded;
mod teleports;
#[cfg(test)]
mod tests;
mod ticks;
mod time_ranges;
mod tremor;
mod truth;
mod usual_delay;

use glam::DVec3;

use super::path::Point;
use super::score::{SEARCH_REACH, STRETCH, Score, ScoredFrame, Scorer, WARM_UP};
use super::series::percentile;
use crate::smoothing::Seconds;
use fit::Agreement;
use hangs::{find_hangs, find_resumptions};
use holds::{Freeze, find_freezes, frames_near_movement};
use incident::worst_incidents;
use time_ranges::TimeRanges;
use truth::LoggedTruth;
use usual_delay::{find_drifted_delay, find_expected_delay, find_lap_time, find_usual_delay};

pub use error::ScoreError;
pub use incident::{Incident, IncidentKind};
pub use rounded::even_out_rounded_times;
pub use teleports::MIN_LOGGED_ROWS;
pub use truth::RebuiltPath;

/// A little more than the slowest rate of snapshots or of frames leaves between two rows.
const MAX_ROW_INTERVAL: Seconds = Seconds(1.05);
/// Two clocks drift apart, so the delay is found again for each part of about this length.
const PART_LENGTH: Seconds = Seconds(60.0);
/// The scorer compares no frame whose count of teleports is not the truth's. Adding this to a
/// frame's count therefore leaves out the frame, and the steps to and from it.
const LEFT_OUT: u8 = 128;

/// One row of a game's log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedPosition {
    pub seconds: f64,
    pub position: DVec3,
}

/// Where the true and the drawn positions come from.
#[derive(Clone, Copy, PartialEq)]
pub enum LogKind {
    /// lerplab's own frame log. Its two paths are known to belong together, however far apart.
    FrameLog,
    OneFile,
    /// Each may have a clock of its own.
    TwoFiles,
}

pub struct LogScore {
    pub score: Score,
    /// Whether the delay is so large that it must be mostly an offset between two clocks.
    pub has_clock_offset: bool,
    /// Every scored frame, on the drawn log's clock.
    pub frames: Vec<ScoredFrame>,
    pub incidents: Vec<Incident>,
    /// What a user must know of how the log was read.
    pub notes: Vec<String>,
}

/// Scores one entity.
pub fn score_log(
    truth: &[TimedPosition],
    drawn: &[TimedPosition],
    kind: LogKind,
) -> Result<LogScore, ScoreError> {
    // A log's clock may start anywhere, but the warm-up counts from 0.
    let origin = Seconds(drawn.first().ok_or(ScoreError::TooShort)?.seconds.floor());
    let mut drawn = points_since(origin, drawn);
    drawn.dedup_by(|later, earlier| later.time <= earlier.time);
    let warm_frames = &drawn[drawn.partition_point(|frame| frame.time < WARM_UP)..];

    // 1. The truth.
    let truth = LoggedTruth::new(points_since(origin, truth), kind).ok_or(ScoreError::TooShort)?;
    let frame_interval = median_interval(warm_frames).ok_or(ScoreError::TooShort)?;
    check_there_is_something_to_score(&truth, warm_frames, frame_interval)?;

    // 2. The delay to expect.
    let mut moving_frames = frames_near_movement(warm_frames);
    let mut usual = find_usual_delay(&truth, &moving_frames, kind).ok_or(ScoreError::NoOverlap)?;
    let freezes = find_freezes(&truth, &drawn, usual.delay);
    let hangs = find_hangs(warm_frames, frame_interval, truth.usual_speed.unwrap_or(0.0));
    let mut left_out = find_resumptions(&drawn);
    left_out.extend(freezes.iter().map(|freeze| freeze.time.clone()));
    let left_out = TimeRanges::merged(left_out);
    if !freezes.is_empty() {
        moving_frames.retain(|frame| !left_out.contains(frame.time));
        usual = find_usual_delay(&truth, &moving_frames, kind).ok_or(ScoreError::Frozen)?;
    }

    // 3. The score.
    let (mut scorer, excursion_count) = feed_scorer(&truth, &drawn, usual.delay, &left_out);
    let mut score = scorer.finish();
    let path_error = score.path_error.ok_or(ScoreError::TooShort)?;
    let judder_pct = score.judder_pct.ok_or(ScoreError::NeverMoves)?;
    score.delay_ms = score.delay_ms.map(|delay_ms| delay_ms + usual.delay.as_millis());
    let mut frames = scorer.scored_frames.unwrap_or_default();

    // 4. Whether to believe it.
    let agreement = Agreement::of(&truth, &frames, usual.delay);
    if agreement.is_poor() && kind != LogKind::FrameLog {
        return Err(ScoreError::PoorFit { distance: agreement.distance, spread: agreement.spread });
    }
    let clock_note = notes::on_clocks(usual.delay, kind);
    let has_clock_offset = clock_note.is_some();
    let mut notes = truth.notes();
    notes.extend(notes::on_overlap(&truth, warm_frames, usual.delay));
    notes.extend(notes::on_length(&frames));
    notes.extend(clock_note.or(notes::on_lead(usual.delay, kind)));
    notes.extend(notes::on_agreement(&agreement));
    notes.extend(find_lap_time(&truth, &moving_frames, usual).map(notes::on_laps));
    notes.extend(notes::on_freezes(&freezes));
    notes.extend(notes::on_hangs(&hangs));
    notes.extend(notes::on_excursions(excursion_count));
    notes.extend(notes::on_offset(&truth, &frames, path_error));
    notes.extend(rounded::rounding_note(&frames, judder_pct));

    let long_stalls = freezes.iter().map(Freeze::as_stall).chain(hangs).collect();
    let mut incidents = worst_incidents(&frames, long_stalls);
    frames.iter_mut().for_each(|frame| frame.time += origin);
    incidents.iter_mut().for_each(|incident| incident.time += origin);
    Ok(LogScore { score, has_clock_offset, frames, incidents, notes })
}

/// The rows as points, on a clock that starts at `origin`.
pub fn points_since(origin: Seconds, rows: &[TimedPosition]) -> Vec<Point> {
    let to_point = |row: &TimedPosition| Point {
        time: Seconds(row.seconds) - origin,
        position: row.position,
        teleports: 0,
    };
    rows.iter().map(to_point).collect()
}

/// `None` for fewer than two points.
fn median_interval(points: &[Point]) -> Option<Seconds> {
    let intervals = points.array_windows().map(|[from, to]| (to.time - from.time).0);
    percentile(intervals, 0.5).map(Seconds)
}

fn check_there_is_something_to_score(
    truth: &LoggedTruth,
    warm_frames: &[Point],
    interval: Seconds,
) -> Result<(), ScoreError> {
    if interval > MAX_ROW_INTERVAL {
        return Err(ScoreError::FramesTooFarApart { interval });
    }

    let start = warm_frames[0];
    let is_drawn_still = warm_frames.iter().all(|frame| frame.position == start.position);
    if is_drawn_still || truth.usual_speed.is_none() {
        let end = warm_frames[warm_frames.len() - 1].time;
        let is_frozen = !find_freezes(truth, warm_frames, end - truth.time_range.end).is_empty();
        return Err(if is_frozen { ScoreError::Frozen } else { ScoreError::NeverMoves });
    }

    // Between two teleports there must be room for the scorer to slide the frames.
    if truth.margin * 3.0 <= SEARCH_REACH {
        return Err(ScoreError::TeleportsTooOften);
    }
    Ok(())
}

/// Gives a scorer the frames, a stretch at a time. The usual delay is taken out, so that the scorer
/// never meets an offset between two clocks. Also returns how many stretches had a delay far from
/// that of their part.
fn feed_scorer(
    truth: &LoggedTruth,
    drawn: &[Point],
    usual_delay: Seconds,
    left_out: &TimeRanges,
) -> (Scorer, usize) {
    let mut scorer = Scorer::default();
    scorer.truth = truth.delayed_by(usual_delay);
    scorer.scored_frames = Some(Vec::new());
    let mut excursion_count = 0;

    let has_parts = drawn[drawn.len() - 1].time > PART_LENGTH * 1.5;
    let mut part_delay = usual_delay;
    for part in split_by_time(drawn, PART_LENGTH) {
        if has_parts {
            part_delay = find_drifted_delay(truth, part, part_delay);
        }
        for stretch in split_by_time(part, STRETCH) {
            let is_scored = |frame: &Point| frame.time >= WARM_UP && !left_out.contains(frame.time);
            let mut delay = part_delay;
            if stretch.iter().all(is_scored) {
                delay = find_expected_delay(truth, stretch, part_delay);
            }
            if delay != part_delay {
                excursion_count += 1;
            }
            for frame in stretch {
                let shown_time = frame.time - delay;
                let mut teleports = truth.teleports_by(shown_time);
                if !truth.is_reliable_at(shown_time, truth.margin) || left_out.contains(frame.time)
                {
                    teleports = teleports.wrapping_add(LEFT_OUT);
                }
                scorer.push(Point { teleports, ..*frame }, delay - usual_delay);
            }
        }
    }
    (scorer, excursion_count)
}

/// Cuts the frames at each multiple of `length`.
fn split_by_time(frames: &[Point], length: Seconds) -> impl Iterator<Item = &[Point]> {
    frames.chunk_by(move |a, b| (a.time / length).floor() == (b.time / length).floor())
}
