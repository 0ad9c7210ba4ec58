//! Scoring how any path was drawn, in any unit and in constant memory.
//!
//! Each second is given the delay that best lays the drawn path over the true one. Every other
//! figure is what is left over.

use glam::DVec3;

use super::path::{Path, Point};
use super::series::RunningStats;
use crate::smoothing::Seconds;

/// The start of a run is never scored.
pub const WARM_UP: Seconds = Seconds(3.0);
/// Roughly the least wobble that the eye catches.
pub const VISIBLE_WOBBLE_PCT: f64 = 10.0;
/// Each stretch of this length has a delay of its own.
pub const STRETCH: Seconds = Seconds(1.0);
/// More than any delay that the flags can add up to.
pub const LONGEST_DELAY: Seconds = Seconds(15.0);
/// A guess may be ahead of the truth, so the last frames of a run cannot be scored.
const LOOK_AHEAD: Seconds = Seconds(0.5);
const MIN_LOOK_AHEAD: Seconds = Seconds(0.1);
/// Delays are tried in these steps, and then in eighths of one.
pub const STEP: Seconds = Seconds(1.0 / 60.0);
const FINE: i32 = 8;
/// They stay within this many steps of the expected one, so repeated motion cannot match itself.
const SWING: i32 = 15;
/// Times are rounded in logs.
const ROUNDING: Seconds = Seconds(1e-6);
/// A speed is steady if it is within this share of the speeds this long before and after.
const STEADY: (f64, Seconds) = (0.1, Seconds(0.05));
/// A frame drawn at less than a quarter of the true speed is stalled. Round settings put many
/// frames at exactly a quarter, and those count too, so that rounding cannot overturn advice.
pub const STALL: f64 = 0.251;

/// A figure is `None` where nothing moved in the way that it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// The time since the server stood where the entity is drawn, weighted by movement.
    pub delay_ms: Option<f64>,
    /// The root mean square distance from the delayed true position.
    pub path_error: Option<f64>,
    /// The root mean square error of the step from frame to frame, as a share of the true step's.
    pub judder_pct: Option<f64>,
    /// The root mean square of (drawn speed / true speed − 1), while the true speed is steady.
    pub wobble_pct: Option<f64>,
    pub stalled_pct: Option<f64>,
    /// The farthest that the entity is drawn from its true path.
    pub off_path: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawnFrame {
    pub drawn: Point,
    /// Where the search for the delay begins. At rest any delay fits, and this one stands.
    pub expected_delay: Seconds,
}

/// One scored frame, beside the truth at its delay.
#[derive(Clone, Copy, Debug)]
pub struct ScoredFrame {
    pub time: Seconds,
    /// Since the frame before.
    pub length: Seconds,
    pub place: DVec3,
    pub velocity: DVec3,
    pub true_place: DVec3,
    pub true_velocity: DVec3,
}

/// The sums behind a score.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    expected_delay: RunningStats,
    path: PathSums,
    speed_error: RunningStats,
    stalled_frames: u64,
    off_path: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct PathSums {
    distance: f64,
    delay_by_distance: f64,
    error: RunningStats,
    squared_steps: f64,
    squared_step_errors: f64,
}

impl Tally {
    /// Scores one stretch. Its first frame only gives the second one its step.
    pub fn add(
        &mut self,
        truth: &Path,
        frames: &[DrawnFrame],
        mut steps: Option<&mut Vec<ScoredFrame>>,
    ) {
        let Some(([_, scored @ ..], _)) =
            Some(frames).zip(truth.span()).filter(|_| frames.len() > 1)
        else {
            return;
        };
        let (delay, exact_delay) = best_delay(truth, scored);
        for (before, frame) in frames.iter().zip(scored) {
            self.expected_delay.add(frame.expected_delay.0);
            let [was, is] = [before, frame].map(|frame| truth.at(frame.drawn.time - delay));
            // No line crosses a teleport, so there is nothing to compare at one.
            if [was, before.drawn, frame.drawn].iter().any(|point| point.teleports != is.teleports)
            {
                continue;
            }
            let (true_step, step) = (is.place - was.place, frame.drawn.place - before.drawn.place);
            let path = &mut self.path;
            path.distance += true_step.length();
            path.delay_by_distance += true_step.length() * exact_delay.0;
            path.error.add(frame.drawn.place.distance(is.place));
            path.squared_steps += true_step.length_squared();
            path.squared_step_errors += step.distance_squared(true_step);

            let length = is.time - was.time;
            if let Some(steps) = &mut steps {
                let (Point { time, place, .. }, velocity) = (frame.drawn, step / length.0);
                steps.push(ScoredFrame {
                    time,
                    length,
                    place,
                    velocity,
                    true_place: is.place,
                    true_velocity: true_step / length.0,
                });
            }

            let worst = self.off_path.unwrap_or(0.0);
            self.off_path =
                Some(truth.distance(frame.drawn.place, is.time, WARM_UP, worst).max(worst));
            if let Some(share) = share_of_steady_speed(truth, is.time, step / length.0) {
                self.speed_error.add(share - 1.0);
                self.stalled_frames += u64::from(share < STALL);
            }
        }
    }

    pub fn score(&self) -> Score {
        let path = self.path;
        let share = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
        let delay = share(path.delay_by_distance, path.distance).or(self.expected_delay.mean());
        Score {
            delay_ms: delay.map(|delay| Seconds(delay).ms()),
            path_error: path.error.root_mean_square(),
            judder_pct: share(path.squared_step_errors, path.squared_steps)
                .map(|share| 100.0 * share.sqrt()),
            wobble_pct: self.speed_error.root_mean_square().map(|share| 100.0 * share),
            stalled_pct: share(100.0 * self.stalled_frames as f64, self.speed_error.count as f64),
            off_path: self.off_path,
        }
    }
}

fn misfit(truth: &Path, frames: &[DrawnFrame], delay: Seconds) -> f64 {
    let error = |DrawnFrame { drawn, .. }: &DrawnFrame| {
        let was = truth.at(drawn.time - delay);
        if was.teleports == drawn.teleports { drawn.place.distance_squared(was.place) } else { 0.0 }
    };
    frames.iter().map(error).sum()
}

/// The best of the delays tried, and the best between those.
fn best_delay(truth: &Path, frames: &[DrawnFrame]) -> (Seconds, Seconds) {
    let expected =
        frames.iter().map(|frame| frame.expected_delay / STEP).sum::<f64>() / frames.len() as f64;
    let misfit = |steps: f64| misfit(truth, frames, STEP * steps);
    // From the middle outward, since the first of equals wins.
    let best = |middle: f64, reach: i32, stride: f64| {
        let tried = (1..=reach)
            .flat_map(|count| [-count, count])
            .map(|count| middle + f64::from(count) * stride);
        let fits = [middle].into_iter().chain(tried).map(|steps| (steps, misfit(steps)));
        fits.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    let stride = f64::from(FINE).recip();
    let (steps, least) = best(best(expected.round(), SWING, 1.0).0, FINE, stride);
    // Near its lowest point the misfit is a parabola.
    let (before, after) = (misfit(steps - stride) - least, misfit(steps + stride) - least);
    let shift =
        if before > 0.0 && after > 0.0 { (before - after) / (before + after) / 2.0 } else { 0.0 };
    (STEP * steps, STEP * (steps + shift * stride))
}

/// The drawn speed over the true one, if that is steady around `time`.
fn share_of_steady_speed(truth: &Path, time: Seconds, drawn: DVec3) -> Option<f64> {
    let (velocity, (tolerance, margin)) = (truth.velocity(time), STEADY);
    let direction = velocity.try_normalize()?;
    let is_like =
        |time| (truth.velocity(time).length() / velocity.length() - 1.0).abs() < tolerance;
    // Along the path plus across it, which stays the same where a line cuts a square corner.
    let speed = drawn.dot(direction).abs() + drawn.cross(direction).length();
    (is_like(time - margin) && is_like(time + margin)).then(|| speed / velocity.length())
}

/// Scores a whole run, as its true points and its frames come.
#[derive(Clone, Default)]
pub struct Scorer {
    pub truth: Path,
    /// Every scored frame is kept here, if it is `Some`.
    pub steps: Option<Vec<ScoredFrame>>,
    /// Scoring does not begin before this, where the usual warm-up would be too short.
    pub not_before: Seconds,
    /// The last frame that was scored, and those that wait for the truth ahead of them.
    waiting: Vec<DrawnFrame>,
    scored_until: Option<Seconds>,
    tally: Tally,
    warm_up: RunningStats,
}

impl Scorer {
    pub fn push(&mut self, drawn: Point, expected_delay: Seconds) {
        if drawn.time + ROUNDING < WARM_UP.max(self.not_before) && self.scored_until.is_none() {
            self.waiting.clear();
            self.warm_up.add(expected_delay.ms());
        } else {
            self.scored_until.get_or_insert(drawn.time);
        }
        self.waiting.push(DrawnFrame { drawn, expected_delay });
        self.score_until(drawn.time - LOOK_AHEAD + expected_delay.min(Seconds::ZERO));
    }

    pub fn score(&self) -> Score {
        Self { steps: None, truth: self.truth.clone(), waiting: self.waiting.clone(), ..*self }
            .finish()
    }

    /// Scores what is left at the end of the run.
    pub fn finish(&mut self) -> Score {
        if let Some(last) = self.waiting.last() {
            let end = last.drawn.time + last.expected_delay.min(Seconds::ZERO) + ROUNDING * 2.0;
            self.score_until(end - MIN_LOOK_AHEAD);
            // A part of a second fits its delay too well, so its path counts only where there is no whole one.
            let (path, count) = (self.tally.path, self.count_before(end - LOOK_AHEAD));
            self.tally.add(&self.truth, &self.waiting[..count], self.steps.as_mut());
            self.tally.path = if path.distance > 0.0 { path } else { self.tally.path };
            self.waiting.clear();
        }
        let score = self.tally.score();
        Score { delay_ms: score.delay_ms.or(self.warm_up.mean()), ..score }
    }

    fn score_until(&mut self, limit: Seconds) {
        while let Some(end) =
            self.scored_until.map(|until| until + STRETCH).filter(|&end| end <= limit)
        {
            let count = self.count_before(end);
            self.tally.add(&self.truth, &self.waiting[..count], self.steps.as_mut());
            self.waiting.drain(..count.saturating_sub(1));
            self.truth.forget_before(end - LONGEST_DELAY - STRETCH);
            // A gap in the frames is passed in one step, however long it is.
            let next = self
                .waiting
                .get(1)
                .map_or(end, |next| end + Seconds((next.drawn.time - end).0.floor()));
            self.scored_until = Some(end.max(next));
        }
    }

    fn count_before(&self, end: Seconds) -> usize {
        self.waiting.partition_point(|frame| frame.drawn.time + ROUNDING < end)
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    fn score(drawn_x: impl Fn(u32) -> f32) -> [f64; 4] {
        let mut scorer = Scorer::default();
        for frame in 0..600 {
            let time = Seconds(f64::from(frame) / 60.0);
            let point =
                |x: f32, y| Point { time, place: DVec3::new(x.into(), y, 0.0), teleports: 0 };
            scorer.truth.push(point(frame as f32 * 4.0, 0.0));
            scorer.push(point(drawn_x(frame), 3.0), Seconds::ZERO);
        }
        let score = scorer.score();
        [score.delay_ms, score.wobble_pct, score.off_path, score.stalled_pct].map(Option::unwrap)
    }

    #[test]
    fn a_steady_follower_has_its_delay_and_no_wobble() {
        let found @ [delay_ms, wobble_pct, off_path, stalled_pct] =
            score(|frame| frame as f32 * 4.0 - 24.0);
        assert!((delay_ms - 100.0).abs() < 0.01 && wobble_pct < 0.001, "{found:?}");
        assert!((off_path - 3.0).abs() < 0.001 && stalled_pct == 0.0, "{found:?}");
    }

    #[test]
    fn moving_every_other_frame_is_half_stalled_with_full_wobble() {
        let [_, wobble_pct, _, stalled_pct] = score(|frame| (frame / 2) as f32 * 8.0);
        assert!((wobble_pct - 100.0).abs() < 0.01 && (stalled_pct - 50.0).abs() < 0.2);
    }
}
