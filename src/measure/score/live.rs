//! Scoring the last two seconds of one entity, for the window's live figures.

use super::frame::DrawnFrame;
use super::tally::{STRETCH, Score, Tally};
use crate::measure::path::Path;

const STRETCHES_SCORED: usize = 2;

/// All times are on the server's clock. While the entity is at rest, the score has no wobble.
pub fn score_recent(truth: &Path, newest_first: impl Iterator<Item = DrawnFrame>) -> Option<Score> {
    // The truth may not reach forward to a prediction, nor back to what an old frame shows.
    let known = truth.time_range()?;
    let mut frames: Vec<_> = newest_first
        .skip_while(|frame| frame.shown_time() > known.end)
        .take_while(|frame| frame.shown_time() >= known.start)
        .collect();
    frames.reverse();
    // The estimate of the server's clock can step back.
    frames.dedup_by(|later, earlier| later.drawn.time <= earlier.drawn.time);
    let is_moving = truth.velocity_at(frames.last()?.shown_time()).length() > 0.0;

    let mut tally = Tally::default();
    for _ in 0..STRETCHES_SCORED {
        let start = frames.last()?.drawn.time - STRETCH;
        // The frame before a stretch gives its first frame a step, and ends the stretch before.
        let boundary = frames.partition_point(|frame| frame.drawn.time <= start).saturating_sub(1);
        tally.add_stretch(truth, &frames[boundary..]);
        frames.truncate(boundary + 1);
    }
    let score = tally.score();
    Some(if is_moving { score } else { Score { wobble_pct: None, ..score } })
}
