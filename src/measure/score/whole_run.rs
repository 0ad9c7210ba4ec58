//! Scoring a whole run as its frames come, a stretch at a time and in constant memory.

use super::delay::MAX_DELAY;
use super::frame::DrawnFrame;
use super::tally::{STRETCH, Score, Tally};
use crate::measure::path::{Path, Point};
use crate::measure::series::RunningStats;
use crate::smoothing::Seconds;

/// The start of a run is never scored.
pub const WARM_UP: Seconds = Seconds(3.0);
/// A guess may be ahead of the truth, so a frame waits this long for the truth to catch up. The
/// last frames of a run therefore cannot be scored.
const LOOK_AHEAD: Seconds = Seconds(0.5);
/// At the end of a run, a whole stretch makes do with this much.
const MIN_LOOK_AHEAD: Seconds = Seconds(0.1);
/// Times are rounded in logs, so two that are this close are the same.
const TIME_TOLERANCE: Seconds = Seconds(1e-6);

/// Add each true point to `truth`, `push` each frame, and then ask for the `score`.
#[derive(Clone, Default)]
pub struct Scorer {
    pub truth: Path,
    /// Scoring does not begin before this, where the usual warm-up would be too short.
    pub not_before: Seconds,
    /// The frame before the next stretch, and then those that wait to be scored.
    waiting: Vec<DrawnFrame>,
    /// Where the next stretch starts. `None` during the warm-up.
    stretch_start: Option<Seconds>,
    pub tally: Tally,
    /// The expected delays of the warm-up. They stand in for the delay of a run that ends in it.
    warm_up_delay_ms: RunningStats,
}

impl Scorer {
    pub fn push(&mut self, drawn: Point, expected_delay: Seconds) {
        if self.stretch_start.is_none() {
            let is_warming_up = drawn.time + TIME_TOLERANCE < WARM_UP.max(self.not_before);
            if is_warming_up {
                self.waiting.clear();
                self.warm_up_delay_ms.add(expected_delay.as_millis());
            } else {
                self.stretch_start = Some(drawn.time);
            }
        }
        self.waiting.push(DrawnFrame { drawn, expected_delay });

        // A prediction has a negative delay, and waits that much longer for its truth.
        self.score_stretches_until(drawn.time - LOOK_AHEAD + expected_delay.min(Seconds::ZERO));
    }

    /// The score if the run were to end now.
    pub fn score(&self) -> Score {
        self.clone().finish()
    }

    /// Scores what is left at the end of the run.
    pub fn finish(&mut self) -> Score {
        if let Some(last) = self.waiting.last() {
            let last_with_truth = last.drawn.time + last.expected_delay.min(Seconds::ZERO);
            let end = last_with_truth + TIME_TOLERANCE * 2.0;
            self.score_stretches_until(end - MIN_LOOK_AHEAD);

            let rest = &self.waiting[..self.count_waiting_before(end - LOOK_AHEAD)];
            self.tally.add_short_stretch(&self.truth, rest);
            self.waiting.clear();
        }

        let mut score = self.tally.score();
        score.delay_ms = score.delay_ms.or(self.warm_up_delay_ms.mean());
        score
    }

    /// Scores every whole stretch that ends by `limit`.
    fn score_stretches_until(&mut self, limit: Seconds) {
        while let Some(start) = self.stretch_start
            && start + STRETCH <= limit
        {
            let end = start + STRETCH;
            let count = self.count_waiting_before(end);
            self.tally.add_stretch(&self.truth, &self.waiting[..count]);

            // The stretch's last frame stays, to give the next frame its step.
            self.waiting.drain(..count.saturating_sub(1));
            self.truth.forget_before(end - MAX_DELAY - STRETCH);
            self.stretch_start = Some(self.skip_empty_stretches(end));
        }
    }

    /// The start of the first stretch from `start` on that has a frame. So a gap in the frames is
    /// passed in one step, however long it is.
    fn skip_empty_stretches(&self, start: Seconds) -> Seconds {
        let Some(next_frame) = self.waiting.get(1) else { return start };
        let empty_stretches = ((next_frame.drawn.time - start) / STRETCH).floor();
        start.max(start + STRETCH * empty_stretches)
    }

    fn count_waiting_before(&self, time: Seconds) -> usize {
        self.waiting.partition_point(|frame| frame.drawn.time + TIME_TOLERANCE < time)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    /// Ten seconds of a truth that moves 4 units a frame along x, and is drawn 3 units to one side.
    fn score(drawn_x: impl Fn(u32) -> f32) -> Score {
        let mut scorer = Scorer::default();
        for frame in 0..600 {
            let time = Seconds(f64::from(frame) / 60.0);
            let point =
                |x: f32, y| Point { time, position: DVec3::new(x.into(), y, 0.0), teleports: 0 };
            scorer.truth.push(point(frame as f32 * 4.0, 0.0));
            scorer.push(point(drawn_x(frame), 3.0), Seconds::ZERO);
        }
        scorer.score()
    }

    #[test]
    fn a_steady_follower_has_its_delay_and_no_wobble() {
        let score = score(|frame| frame as f32 * 4.0 - 24.0);
        assert!((score.delay_ms.unwrap() - 100.0).abs() < 0.01, "{score:?}");
        assert!(score.wobble_pct.unwrap() < 0.001, "{score:?}");
        assert!((score.off_path.unwrap() - 3.0).abs() < 0.001, "{score:?}");
        assert_eq!(score.stalled_pct, Some(0.0));
    }

    #[test]
    fn moving_every_other_frame_is_half_stalled_with_full_wobble() {
        let score = score(|frame| (frame / 2) as f32 * 8.0);
        assert!((score.wobble_pct.unwrap() - 100.0).abs() < 0.01, "{score:?}");
        assert!((score.stalled_pct.unwrap() - 50.0).abs() < 0.2, "{score:?}");
        assert!(score.delay_ms.is_some() && score.off_path.is_some(), "{score:?}");
    }
}
