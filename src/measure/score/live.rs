//! Scoring the last two seconds of one entity in every mode, for the window's live figures.

use enum_map::EnumMap;

use super::delay::MAX_DELAY;
use super::frame::DrawnFrame;
use super::tally::{STRETCH, Score, Tally};
use crate::client::{Mode, RenderState};
use crate::measure::path::{Path, Point};
use crate::smoothing::Seconds;

const STRETCHES_SCORED: usize = 2;

/// All its times are on the server's clock.
#[derive(Default)]
pub struct LiveScorer {
    truth: Path,
    /// Oldest first.
    frames: EnumMap<Mode, Vec<DrawnFrame>>,
}

impl LiveScorer {
    pub fn push_truth(&mut self, point: Point) {
        self.truth.push(point);
        self.truth.forget_before(point.time - MAX_DELAY);
    }

    pub fn push_frame(&mut self, mode: Mode, server_now: Seconds, blue: RenderState) {
        let frames = &mut self.frames[mode];
        if frames.last().is_none_or(|last| last.drawn.time < server_now) {
            let drawn = Point::drawn_at(server_now, blue);
            frames.push(DrawnFrame { drawn, expected_delay: server_now - blue.time });
        }
    }

    pub fn forget_frames_before(&mut self, time: Seconds) {
        for frames in self.frames.values_mut() {
            let old = frames.partition_point(|frame| frame.drawn.time < time);
            frames.drain(..old);
        }
    }

    /// While the entity is at rest, the score has no wobble.
    pub fn score(&self, mode: Mode) -> Score {
        let frames = self.frames_with_truth(mode);
        let Some(newest) = frames.last() else { return Score::default() };
        let is_moving = self.truth.velocity_at(newest.shown_time()).length() > 0.0;

        let mut score = self.score_last_stretches(frames);
        if !is_moving {
            score.wobble_pct = None;
        }
        score
    }

    /// The newest unbroken run of frames that show a known part of the true path. The truth may not
    /// reach back to what an old frame shows, nor forward to a prediction.
    fn frames_with_truth(&self, mode: Mode) -> &[DrawnFrame] {
        let Some(known) = self.truth.time_range() else { return &[] };
        let frames = &self.frames[mode];

        let newest_known = frames.iter().rposition(|frame| frame.shown_time() <= known.end);
        let Some(newest_known) = newest_known else { return &[] };
        let frames = &frames[..=newest_known];

        match frames.iter().rposition(|frame| frame.shown_time() < known.start) {
            Some(too_old) => &frames[too_old + 1..],
            None => frames,
        }
    }

    fn score_last_stretches(&self, mut frames: &[DrawnFrame]) -> Score {
        let mut tally = Tally::default();
        for _ in 0..STRETCHES_SCORED {
            let Some(last) = frames.last() else { break };
            let start = last.drawn.time - STRETCH;
            // The frame before a stretch gives its first frame a step, and ends the stretch before.
            let earlier_frames = frames.partition_point(|frame| frame.drawn.time <= start);
            let boundary = earlier_frames.saturating_sub(1);
            tally.add_stretch(&self.truth, &frames[boundary..], None);
            frames = &frames[..=boundary];
        }
        tally.score()
    }
}
