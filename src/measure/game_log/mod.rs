//! Scoring a log from any game, where nothing is known but times and positions.
//!
//! A run of lerplab's own tells the scorer where its teleports are and roughly what delay to
//! expect. For a log both must be worked out first, and the answer may be that there is no score.
//!
//! 1. Rebuild the true path, and find its gaps and teleports (`truth.rs`, `ticks.rs`,
//!    `teleports.rs`, `tremor.rs`).
//! 2. Find the usual delay, which may include an offset between two clocks (`delay_search.rs`), and
//!    any time in which the entity froze, hung or was absent (`stops.rs`).
//! 3. Score the frames as for any run.
//! 4. Check the result (`fit.rs`), and list the worst moments (`incident.rs`).

mod delay_search;
mod error;
mod fit;
mod incident;
mod notes;
mod rounded;
mod stops;
mod teleports;
#[cfg(test)]
mod tests;
mod ticks;
mod time_ranges;
mod tremor;
mod truth;

use glam::DVec3;

use super::path::Point;
use super::score::{SEARCH_REACH, STRETCH, Score, ScoredFrame, Scorer, WARM_UP};
use super::series::percentile;
use crate::smoothing::Seconds;
use delay_search::DelaySearch;
use fit::Agreement;
use incident::{farthest_off_path, worst_incidents};
use stops::{find_freezes, find_gaps, frames_near_movement, is_absence};
use time_ranges::TimeRanges;
use truth::LoggedTruth;

pub use error::ScoreError;
pub use incident::{Incident, IncidentKind};
pub use rounded::even_out_rounded_times;
pub use teleports::MIN_LOGGED_ROWS;
pub use truth::RebuiltPath;

/// A little more than the slowest rate of snapshots or of frames leaves between two rows.
const MAX_ROW_INTERVAL: Seconds = Seconds(1.05);
/// The server may have been stopped too, so this much after a long silence is not scored.
const TIME_TO_RESUME: Seconds = Seconds(0.3);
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
    /// How long those frames last in all.
    pub scored_time: Seconds,
    pub incidents: Vec<Incident>,
    /// The farthest that it is drawn from its true path, and when.
    pub off_path: f64,
    pub off_path_time: Seconds,
    /// What a user must know of how the log was read.
    pub notes: Vec<String>,
}

/// Scores one entity. `row_seconds` has the times at which the client wrote any row, in order.
pub fn score_log(
    truth: &[TimedPosition],
    drawn: &[TimedPosition],
    row_seconds: &[f64],
    kind: LogKind,
) -> Result<LogScore, ScoreError> {
    // A log's clock may start anywhere, but the warm-up counts from 0.
    let origin = Seconds(drawn.first().ok_or(ScoreError::TooShort)?.seconds.floor());
    let mut drawn = points_since(origin, drawn);
    drawn.dedup_by(|later, earlier| later.time <= earlier.time);
    let warm_frames = &drawn[drawn.partition_point(|frame| frame.time < WARM_UP)..];

    // 1. The truth.
    let truth = LoggedTruth::new(points_since(origin, truth), kind).ok_or(ScoreError::TooShort)?;
    let frame_interval = median_interval(warm_frames)
        .filter(|&interval| interval <= MAX_ROW_INTERVAL)
        .ok_or(ScoreError::TooShort)?;
    check_there_is_movement(&truth, warm_frames)?;

    // 2. The delay to expect, and the times to leave out.
    let mut moving_frames = frames_near_movement(warm_frames);
    let find_delay = |frames: &[Point]| DelaySearch::of_log(&truth, frames).usual_delay(kind);
    let mut delay = find_delay(&moving_frames).ok_or(ScoreError::NoOverlap)?;
    let freezes = find_freezes(&truth, &drawn, delay);
    let gaps = find_gaps(warm_frames, frame_interval, truth.usual_speed);
    let (absences, hangs): (Vec<Incident>, Vec<Incident>) =
        gaps.into_iter().partition(|gap| is_absence(gap, origin, row_seconds));
    let left_out = times_to_leave_out(&drawn, &[&freezes[..], &absences].concat());
    if !freezes.is_empty() {
        moving_frames.retain(|frame| !left_out.is_near(frame.time, Seconds::ZERO));
        delay = find_delay(&moving_frames).ok_or(ScoreError::Frozen)?;
    }

    // 3. The score.
    let (mut scorer, far_time) = feed_scorer(&truth, &drawn, delay, &left_out);
    let mut score = scorer.finish();
    let path_error = score.path_error.ok_or(ScoreError::TooShort)?;
    let judder_pct = score.judder_pct.ok_or(ScoreError::NeverMoves)?;
    score.delay_ms = score.delay_ms.map(|delay_ms| delay_ms + delay.as_millis());
    let mut frames = scorer.tally.frames.unwrap_or_default();
    let scored_time = Seconds(frames.iter().map(|frame| frame.duration.0).sum());

    // 4. Whether to believe it.
    let agreement = Agreement::of(&truth, &frames, delay, path_error);
    if agreement.is_poor && kind != LogKind::FrameLog {
        return Err(ScoreError::PoorFit { distance: agreement.distance, spread: agreement.spread });
    }
    let mut notes = truth.rebuilt.notes.clone();
    notes.extend(notes::on_overlap(&truth, warm_frames, delay));
    notes.extend(notes::on_length(scored_time));
    notes.extend(notes::on_delay(delay, kind));
    notes.extend(notes::on_agreement(&agreement));
    notes.extend(DelaySearch::of_log(&truth, &moving_frames).lap_time(delay).map(notes::on_laps));
    for (stops, what) in
        [(&freezes, notes::FREEZES), (&hangs, notes::HANGS), (&absences, notes::ABSENCES)]
    {
        notes.extend(notes::on_time(stops.iter().map(|stop| stop.duration), what));
    }
    notes.extend(notes::on_time([far_time], notes::EXCURSIONS));
    notes.extend(notes::on_offset(&truth, &frames, path_error));
    notes.extend(notes::on_rounding(&frames, judder_pct));

    let (off_path, off_path_time) = farthest_off_path(&truth, &frames, delay);
    let mut incidents = worst_incidents(&frames, truth.usual_speed, [freezes, hangs].concat());
    frames.iter_mut().for_each(|frame| frame.time += origin);
    incidents.iter_mut().for_each(|incident| incident.time += origin);
    Ok(LogScore {
        score,
        has_clock_offset: notes::has_clock_offset(delay, kind),
        frames,
        scored_time,
        incidents,
        off_path,
        off_path_time: off_path_time + origin,
        notes,
    })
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

/// The time from the first point to the last.
fn length_of(points: &[Point]) -> Seconds {
    match points {
        [first, .., last] => last.time - first.time,
        _ => Seconds::ZERO,
    }
}

/// A *hold* is a run of points in which the position does not change.
fn holds(points: &[Point]) -> impl Iterator<Item = &[Point]> {
    points.chunk_by(|a, b| a.position == b.position)
}

/// `None` for fewer than two points.
fn median_interval(points: &[Point]) -> Option<Seconds> {
    let intervals = points.array_windows().map(|[from, to]| (to.time - from.time).0);
    percentile(intervals, 0.5).map(Seconds)
}

fn check_there_is_movement(truth: &LoggedTruth, frames: &[Point]) -> Result<(), ScoreError> {
    if frames.iter().all(|frame| frame.position == frames[0].position) {
        let delay = frames[frames.len() - 1].time - truth.time_range.end;
        let is_frozen = !find_freezes(truth, frames, delay).is_empty();
        Err(if is_frozen { ScoreError::Frozen } else { ScoreError::NeverMoves })
    } else if truth.usual_speed == 0.0 {
        Err(ScoreError::TruthNeverMoves)
    } else if truth.margin * 3.0 <= SEARCH_REACH {
        // Between two teleports there must be room for the scorer to slide the frames.
        Err(ScoreError::TeleportsTooOften)
    } else {
        Ok(())
    }
}

/// These `stops`, and the time just after each long silence.
fn times_to_leave_out(drawn: &[Point], stops: &[Incident]) -> TimeRanges {
    let silences =
        drawn.array_windows().filter(|[from, to]| to.time - from.time > MAX_ROW_INTERVAL);
    let resumptions = silences.map(|[_, to]| to.time..to.time + TIME_TO_RESUME);
    let stops = stops.iter().map(|stop| stop.time..stop.time + stop.duration);
    TimeRanges::merged(resumptions.chain(stops).collect())
}

/// Gives a scorer the frames, a stretch at a time. The usual delay is taken out, so that the scorer
/// never meets an offset between two clocks. Also returns for how long the delay was far from that.
fn feed_scorer(
    truth: &LoggedTruth,
    drawn: &[Point],
    usual_delay: Seconds,
    left_out: &TimeRanges,
) -> (Scorer, Seconds) {
    let mut scorer = Scorer::default();
    let delayed = |point: &Point| Point { time: point.time + usual_delay, ..*point };
    scorer.truth = truth.rebuilt.points.iter().map(delayed).collect();
    scorer.tally.frames = Some(Vec::new());
    let mut far_time = Seconds::ZERO;

    let is_left_out = |frame: &Point| left_out.is_near(frame.time, Seconds::ZERO);
    for stretch in drawn.chunk_by(|a, b| (a.time / STRETCH).floor() == (b.time / STRETCH).floor()) {
        let mut delay = usual_delay;
        if stretch[0].time >= WARM_UP
            && !stretch.iter().any(is_left_out)
            && let Some(far_delay) = DelaySearch::of_second(truth, stretch).far_delay(usual_delay)
        {
            delay = far_delay;
            far_time += STRETCH;
        }
        for frame in stretch {
            let shown_time = frame.time - delay;
            let mut teleports = truth.path.at(shown_time).teleports;
            if !truth.is_reliable_at(shown_time, truth.margin) || is_left_out(frame) {
                teleports = teleports.wrapping_add(LEFT_OUT);
            }
            scorer.push(Point { teleports, ..*frame }, delay - usual_delay);
        }
    }
    (scorer, far_time)
}
