//! Scoring a log from any game, where nothing is known but times and places.

use super::incident::{Incident, worst_incidents};
use super::path::{Path, Point};
use super::score::{LONGEST_DELAY, STEP, Score, ScoredFrame, Scorer, WARM_UP};
use crate::smoothing::Seconds;

/// The delays that games have, in steps. Others are believed only if they fit far better.
const USUAL_STEPS: std::ops::Range<i32> = -6..90;
const FAR_BETTER: f64 = 0.25;
/// Two clocks drift apart, so the usual delay is found again for each part of about this length.
const PART: Seconds = Seconds(60.0);
const DRIFT_STEPS: i32 = 30;
/// Enough frames to tell one delay from another.
const SAMPLES: usize = 800;
/// A step this many times longer than nearly all the others is a teleport.
const TELEPORT: f64 = 10.0;
/// Frames this near a teleport, after the usual delay, are left out.
const AROUND_TELEPORT: Seconds = Seconds(0.3);
/// A little more than the slowest rate of snapshots leaves.
const LONGEST_BLANK: Seconds = Seconds(1.05);

/// One row of a game's log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedPosition {
    pub seconds: f64,
    pub place: glam::DVec3,
}

pub struct LogScore {
    pub score: Score,
    /// Every scored frame, on the drawn log's clock.
    pub steps: Vec<ScoredFrame>,
    pub incidents: Vec<Incident>,
    pub notes: Vec<String>,
}

/// With `one_clock`, both lists come from one file.
pub fn score_log(
    truth: &[TimedPosition],
    drawn: &[TimedPosition],
    one_clock: bool,
) -> Result<LogScore, String> {
    let too_short = || {
        format!(
            "has too few rows; a score needs at least {} s of true and drawn places",
            WARM_UP.0 + 1.0
        )
    };
    let ([_, _, ..], [first, _, ..]) = (truth, drawn) else { return Err(too_short()) };
    let (origin, mut notes) = (first.seconds.floor(), Vec::new());
    let from_origin = |visit: &TimedPosition| Point {
        time: Seconds(visit.seconds - origin),
        place: visit.place,
        teleports: 0,
    };
    let mut truth = Vec::from_iter(truth.iter().map(from_origin));
    let mut drawn = Vec::from_iter(drawn.iter().map(from_origin));
    truth.dedup_by(|a, b| a.time == b.time && a.place == b.place);
    drawn.dedup_by(|a, b| a.time == b.time);
    // One file has both places in a row, so there a pause means that the truth was not known.
    let is_blank = |pair: &&[Point]| one_clock && pair[1].time - pair[0].time > LONGEST_BLANK;
    let blanks =
        Vec::from_iter(truth.windows(2).filter(is_blank).map(|pair| [pair[0].time, pair[1].time]));
    if !blanks.is_empty() {
        let seconds: f64 = blanks.iter().map(|&[from, to]| (to - from).0).sum();
        notes.push(format!(
            "For {seconds:.1} s the true place is missing, and those frames are left out."
        ));
    }
    if let Some(hz) = keep_only_ticks(&mut truth) {
        notes.push(format!("The true place changes only about {hz:.0} times a second, so it is taken as moving evenly in between."));
    }
    let teleports = mark_teleports(&mut truth);
    if !teleports.is_empty() {
        notes.push(format!(
            "The frames around its teleports are left out. There are {}.",
            teleports.len()
        ));
    }

    let path = Path::from_iter(truth.iter().copied());
    let (start, end) = path.span().ok_or_else(too_short)?;
    let scored = &drawn[drawn.partition_point(|frame| frame.time < WARM_UP)..];
    let clocks_apart = (!one_clock).then(|| drawn[0].time - start);
    let is_known = |frame: &&Point| {
        blanks[..blanks.partition_point(|blank| blank[0] < frame.time)]
            .last()
            .is_none_or(|blank| blank[1] <= frame.time)
    };
    let usual =
        usual_delay(&path, &Vec::from_iter(scored.iter().filter(is_known).copied()), clocks_apart)
            .ok_or_else(too_short)?;

    // With the usual delay taken out, the scorer never meets an offset between two clocks.
    let mut scorer = Scorer::default();
    scorer.truth = truth.iter().map(|point| Point { time: point.time + usual, ..*point }).collect();
    scorer.steps = Some(Vec::new());
    let parts = ((drawn[drawn.len() - 1].time / PART).round() as usize).max(1);
    let mut expected = usual;
    for part in drawn.chunks(drawn.len().div_ceil(parts)) {
        if parts > 1 {
            expected = best_of(&path, part, expected, -DRIFT_STEPS..DRIFT_STEPS)
                .map_or(expected, |best| best.0);
        }
        for frame in part {
            let shows = frame.time - expected;
            let passed = teleports.partition_point(|&time| time < shows + AROUND_TELEPORT);
            let is_near_teleport =
                teleports[..passed].last().is_some_and(|&time| time > shows - AROUND_TELEPORT);
            let begun = blanks.partition_point(|blank| blank[0] < shows + AROUND_TELEPORT);
            let is_unknown =
                blanks[..begun].last().is_some_and(|blank| blank[1] > shows - AROUND_TELEPORT);
            if !is_near_teleport && !is_unknown && (start..=end).contains(&shows) {
                scorer.push(Point { teleports: passed as u8, ..*frame }, expected - usual);
            }
        }
    }

    let score = scorer.finish();
    match score {
        Score { path_error: None, .. } => return Err(too_short()),
        Score { judder_pct: None, .. } => {
            return Err(format!(
                "never moves after the first {} s, so there is nothing to score",
                WARM_UP.0
            ));
        }
        _ => {}
    }
    let mut steps = scorer.steps.unwrap_or_default();
    steps.iter_mut().for_each(|step| step.time += Seconds(origin));
    let score = Score { delay_ms: score.delay_ms.map(|ms| ms + usual.ms()), ..score };
    Ok(LogScore { score, incidents: worst_incidents(&steps), steps, notes })
}

fn usual_delay(truth: &Path, frames: &[Point], clocks_apart: Option<Seconds>) -> Option<Seconds> {
    let reach = (LONGEST_DELAY / STEP) as i32;
    let near = best_of(truth, frames, Seconds::ZERO, USUAL_STEPS);
    let others = match clocks_apart {
        None => [best_of(truth, frames, Seconds::ZERO, 0..reach), None],
        Some(apart) => [Seconds::ZERO, STEP * (apart / STEP).round()]
            .map(|middle| best_of(truth, frames, middle, -reach..reach)),
    };
    let best = others.into_iter().flatten().fold(near, |best, other| match best {
        Some(best) if other.1 >= best.1 * FAR_BETTER => Some(best),
        _ => Some(other),
    });
    best.map(|(delay, _)| delay)
}

/// The delay that fits best, so many steps from `middle`, and its mean squared error.
fn best_of(
    truth: &Path,
    frames: &[Point],
    middle: Seconds,
    steps: std::ops::Range<i32>,
) -> Option<(Seconds, f64)> {
    let (start, end) = truth.span()?;
    let overlap = (frames.last()?.time - frames[0].time).min(end - start);
    let fit = |delay: Seconds| {
        let [from, to] =
            [start, end].map(|time| frames.partition_point(|frame| frame.time - delay < time));
        let frames = Some(&frames[from..to]).filter(|frames| {
            frames.len() > 1 && frames[frames.len() - 1].time - frames[0].time > overlap * 0.5
        })?;
        let sampled = frames.iter().step_by(frames.len().div_ceil(SAMPLES));
        let errors =
            sampled.map(|frame| frame.place.distance_squared(truth.at(frame.time - delay).place));
        let count = errors.len() as f64;
        Some((delay, errors.sum::<f64>() / count))
    };
    let mut steps = Vec::from_iter(steps);
    steps.sort_by_key(|steps| steps.abs());
    let fits = steps.into_iter().filter_map(|steps| fit(middle + STEP * f64::from(steps)));
    // A path that repeats fits again a round later, so a farther delay must be clearly better.
    fits.reduce(|best, next| {
        let is_far = (next.0 - best.0).0.abs() > 1.0;
        if next.1 < best.1 * if is_far { FAR_BETTER } else { 1.0 } { next } else { best }
    })
}

/// A game that draws faster than it ticks logs each true place several times, which is no
/// stutter of the truth. Keeps one row for each tick, on an even grid, and returns their rate.
fn keep_only_ticks(truth: &mut Vec<Point>) -> Option<f64> {
    /// A longer hold is a rest.
    const LONGEST_TICK: Seconds = Seconds(0.26);
    /// A tick's time is the mean of this many on either side.
    const NEIGHBOURS: usize = 12;
    let holds = Vec::from_iter(truth.chunk_by(|a, b| a.place == b.place));
    let mut gaps = Vec::from_iter(holds.windows(2).map(|pair| pair[1][0].time - pair[0][0].time));
    let repeats = holds
        .iter()
        .zip(&gaps)
        .filter(|(hold, gap)| hold.len() > 1 && **gap < LONGEST_TICK)
        .count();
    if repeats * 8 <= holds.len() {
        return None;
    }
    let frame = (truth[truth.len() - 1].time - truth[0].time) * (1.0 / (truth.len() - 1) as f64);
    let middle = gaps.len() / 2;
    let longest =
        *gaps.select_nth_unstable_by(middle, |a, b| a.0.total_cmp(&b.0)).1 * 1.2 + frame * 1.5;
    let firsts = Vec::from_iter(holds.iter().map(|hold| hold[0]));
    let runs = || firsts.chunk_by(|a, b| b.time - a.time < longest);
    let (seconds, count) = runs().fold((0.0, 0), |(seconds, count), run| {
        (seconds + (run[run.len() - 1].time - run[0].time).0, count + run.len() - 1)
    });
    let tick = Seconds(seconds / count as f64);

    let (last, mut ticks) = (truth[truth.len() - 1], Vec::<Point>::new());
    for run in runs() {
        for (at, point) in run.iter().enumerate() {
            let near = at.saturating_sub(NEIGHBOURS)..run.len().min(at + NEIGHBOURS + 1);
            let lateness: f64 = near
                .clone()
                .map(|other| (run[other].time - point.time - tick * (other as f64 - at as f64)).0)
                .sum();
            // A change is seen half a frame after it happens, on average.
            let time = point.time + Seconds(lateness / near.len() as f64) - frame * 0.5;
            let rest =
                ticks.last().filter(|_| at == 0).map(|&rest| Point { time: time - tick, ..rest });
            ticks.extend(rest.into_iter().chain([Point { time, ..*point }]));
        }
    }
    ticks.push(last);
    *truth = ticks;
    Some(tick.0.recip())
}

/// Counts them in each point, and returns their times.
fn mark_teleports(truth: &mut [Point]) -> Vec<Seconds> {
    let step = |pair: &[Point]| pair[0].place.distance(pair[1].place);
    let mut steps = Vec::from_iter(truth.windows(2).map(step).filter(|&step| step > 0.0));
    let rank = steps.len() * 98 / 100;
    let longest = if steps.is_empty() {
        0.0
    } else {
        *steps.select_nth_unstable_by(rank, f64::total_cmp).1 * TELEPORT
    };
    let mut times = Vec::new();
    for at in 1..truth.len() {
        let is_instant = truth[at].time == truth[at - 1].time;
        if is_instant || step(&truth[at - 1..]) > longest {
            times.push(truth[at].time);
            // A path holds one point for each time.
            truth[at].time += Seconds(1e-6) * f64::from(is_instant);
        }
        truth[at].teleports = times.len() as u8;
    }
    times
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::super::incident::Flaw;
    use super::*;

    /// Never the same twice, in metres.
    fn wander(seconds: f64) -> DVec3 {
        DVec3::new(
            (seconds * 1.3).sin() * 4.0 + seconds,
            (seconds * 0.7).cos(),
            (seconds * 2.1).sin(),
        )
    }

    /// 30 s of uneven frames at about `fps`, on a clock that starts at `clock`.
    fn log(fps: f64, clock: f64, place: impl Fn(f64) -> DVec3) -> Vec<TimedPosition> {
        let times = (0..(30.0 * fps) as u32)
            .map(|frame| (f64::from(frame) + 0.3 * f64::from(frame).sin()) / fps);
        times
            .map(|seconds| TimedPosition { seconds: seconds + clock, place: place(seconds) })
            .collect()
    }

    #[test]
    fn a_perfect_follower_has_only_its_delay_at_any_rate_and_on_any_clock() {
        for (fps, clock, delay) in
            [(30.0, 0.0, 0.1), (144.0, 0.0, 4.0), (60.0, -2.5, 0.1), (240.0, 1.7e9, 0.05)]
        {
            let found = score_log(
                &log(100.0, 0.0, wander),
                &log(fps, clock, |time| wander(time - delay)),
                clock == 0.0,
            )
            .unwrap();
            let Score { delay_ms, path_error, judder_pct, .. } = found.score;
            assert!(
                (delay_ms.unwrap() - (delay + clock) * 1000.0).abs() < 0.5,
                "{:?}",
                found.score
            );
            assert!(
                path_error.unwrap() < 0.005
                    && judder_pct.unwrap() < 1.0
                    && found.incidents.is_empty(),
                "{:?}",
                found.score
            );
        }
    }

    #[test]
    fn a_truth_that_ticks_slower_than_the_frames_or_teleports_is_no_judder() {
        let respawning = |time: f64| wander(time) + DVec3::X * (time / 7.0).floor() * 90.0;
        let truth = log(144.0, 0.0, |time| respawning((time * 50.0).floor() / 50.0));
        let found =
            score_log(&truth, &log(144.0, 0.0, |time| respawning(time - 0.1)), true).unwrap();
        assert!(
            (found.score.delay_ms.unwrap() - 100.0).abs() < 2.0
                && found.score.judder_pct.unwrap() < 3.0,
            "{:?}",
            found.score
        );
        assert_eq!(found.notes.len(), 2);
    }

    #[test]
    fn frames_for_which_the_truth_is_missing_are_left_out() {
        let mut truth = log(60.0, 0.0, wander);
        truth.retain(|visit| !(7.0..11.0).contains(&visit.seconds));
        let found = score_log(&truth, &log(60.0, 0.0, |time| wander(time - 0.1)), true).unwrap();
        assert!(
            (found.score.delay_ms.unwrap() - 100.0).abs() < 1.0
                && found.score.judder_pct.unwrap() < 2.0,
            "{:?}",
            found.score
        );
        assert!(found.notes[0].contains("4.0 s") && found.incidents.is_empty());
    }

    #[test]
    fn a_stall_its_jump_and_a_step_backward_are_listed_by_time() {
        let shown = |time: f64| match time {
            10.0..10.15 => 10.0,
            20.0..20.1 => 40.0 - time,
            _ => time,
        };
        let found = score_log(
            &log(60.0, 0.0, wander),
            &log(60.0, 0.0, |time| wander(shown(time) - 0.1)),
            true,
        )
        .unwrap();
        let listed = Vec::from_iter(
            found.incidents.iter().map(|incident| (incident.flaw, incident.time.0.round())),
        );
        assert_eq!(
            listed,
            [(Flaw::Stall, 10.0), (Flaw::Jump, 10.0), (Flaw::Backward, 20.0), (Flaw::Jump, 20.0)]
        );
    }
}
