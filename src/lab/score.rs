//! Scoring how `bot1`'s lap was drawn, from positions alone and in constant memory.

use std::collections::VecDeque;

use glam::Vec2;

use crate::client::Moments;
use crate::smoothing::Seconds;
use crate::world::SPEED;

/// The start of a run is never scored.
pub const WARM_UP: Seconds = Seconds(3.0);
/// Roughly the least wobble that the eye catches.
pub const VISIBLE_WOBBLE_PCT: f64 = 10.0;
/// How far from a frame's time its place on the true path is looked for.
const LOOK_BACK: Seconds = Seconds(3.0);
const LOOK_AHEAD: Seconds = Seconds(0.5);
/// A frame drawn at less than a quarter of the true speed is stalled. Round settings put many
/// frames at exactly a quarter, and those count too, so that rounding cannot overturn advice.
const STALL: f64 = 0.251;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LapScore {
    /// The mean time since the server stood where the bot is drawn.
    pub delay_ms: f64,
    /// The root mean square of (drawn speed / true speed − 1).
    pub wobble_pct: f64,
    /// The farthest that the bot is drawn from its true path, in units.
    pub off_path: f64,
    pub stalled_pct: f64,
}

#[derive(Clone, Copy)]
struct Point {
    time: Seconds,
    place: Vec2,
}

#[derive(Clone, Default)]
pub struct LapScorer {
    /// The true path's corners, and then its newest point.
    path: VecDeque<Point>,
    last_true_step: Option<Vec2>,
    /// Drawn frames that wait for the path ahead of them, after the one scored last.
    waiting: VecDeque<Point>,
    delay_ms: Moments,
    speed_error: Moments,
    off_path: f32,
    pub stalled_frames: u64,
}

impl LapScorer {
    pub fn push(&mut self, time: Seconds, truth: Vec2, drawn: Vec2) {
        let step = self.path.back().map(|last| truth - last.place);
        if step.zip(self.last_true_step).is_some_and(|(step, last)| step.distance(last) <= 0.01) {
            self.path.pop_back();
        }
        self.last_true_step = step;
        self.path.push_back(Point { time, place: truth });

        self.waiting.push_back(Point { time, place: drawn });
        while let Some(&frame) = self.waiting.get(1).filter(|frame| frame.time <= time - LOOK_AHEAD)
        {
            if let Some(before) = self.waiting.pop_front().filter(|_| frame.time >= WARM_UP) {
                self.score_frame(before, frame);
            }
        }
    }

    /// `None` until a frame has been scored.
    pub fn score(&self) -> Option<LapScore> {
        Some(LapScore {
            delay_ms: self.delay_ms.mean()?,
            wobble_pct: 100.0 * self.speed_error.root_mean_square()?,
            off_path: self.off_path.into(),
            stalled_pct: 100.0 * self.stalled_frames as f64 / self.speed_error.count as f64,
        })
    }

    fn score_frame(&mut self, before: Point, frame: Point) {
        // The lap runs along the axes, so |dx| + |dy| is constant even where a corner is cut.
        let travel = (frame.place - before.place).abs().element_sum();
        let speed = f64::from(travel / SPEED) / (frame.time - before.time).0;
        self.speed_error.add(speed - 1.0);
        self.stalled_frames += u64::from(speed < STALL);

        while self.path.get(1).is_some_and(|second| second.time < frame.time - LOOK_BACK) {
            self.path.pop_front();
        }
        let legs = self.path.iter().zip(self.path.iter().skip(1));
        let nearest = legs.map(|(from, to)| nearest_on_leg(*from, *to, frame.place));
        if let Some((distance, time)) = nearest.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.off_path = self.off_path.max(distance);
            self.delay_ms.add((frame.time - time).ms());
        }
    }
}

/// How far `place` is from the leg, and when the server was at the nearest point.
fn nearest_on_leg(from: Point, to: Point, place: Vec2) -> (f32, Seconds) {
    let leg = to.place - from.place;
    let along =
        ((place - from.place).dot(leg) / leg.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
    (place.distance(from.place + leg * along), from.time + (to.time - from.time) * along.into())
}

/// How far one's own square passes the places where it stops.
#[derive(Clone, Copy, Default)]
pub struct StopScorer {
    heading: Vec2,
    /// During a rest: the farthest that blue has been along the last heading.
    farthest: Option<f32>,
    /// The overshoot of that rest, if it were to end now.
    current: Option<f32>,
    worst: Option<f32>,
}

impl StopScorer {
    /// `step` is green's last step.
    pub fn push(&mut self, step: Vec2, truth: Vec2, drawn: Vec2) {
        if step != Vec2::ZERO {
            *self = Self { heading: step.normalize(), worst: self.overshoot(), ..Self::default() };
        } else if self.heading != Vec2::ZERO {
            let along = drawn.dot(self.heading);
            let farthest = self.farthest.map_or(along, |farthest| farthest.max(along));
            self.farthest = Some(farthest);
            // Only once blue has settled on the server's square is the stop known to be over.
            if drawn == truth {
                self.current = Some(farthest - along);
            }
        }
    }

    /// Forgets the current stop, when a reset or a shove moves the square from it.
    pub fn interrupt(&mut self) {
        *self = Self { worst: self.overshoot(), ..Self::default() };
    }

    pub fn overshoot(&self) -> Option<f32> {
        self.worst.into_iter().chain(self.current).reduce(f32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(drawn_x: impl Fn(u32) -> f32) -> LapScore {
        let mut scorer = LapScorer::default();
        for frame in 0..600 {
            let truth = Vec2::new(frame as f32 * 4.0, 0.0);
            scorer.push(Seconds(f64::from(frame) / 60.0), truth, Vec2::new(drawn_x(frame), 3.0));
        }
        scorer.score().unwrap()
    }

    #[test]
    fn a_steady_follower_has_its_delay_and_no_wobble() {
        let found = score(|frame| frame as f32 * 4.0 - 24.0);
        assert!((found.delay_ms - 100.0).abs() < 0.01 && found.wobble_pct < 0.001, "{found:?}");
        assert!((found.off_path - 3.0).abs() < 0.001 && found.stalled_pct == 0.0, "{found:?}");
    }

    #[test]
    fn moving_every_other_frame_is_half_stalled_with_full_wobble() {
        let found = score(|frame| (frame / 2) as f32 * 8.0);
        assert!((found.wobble_pct - 100.0).abs() < 0.01 && (found.stalled_pct - 50.0).abs() < 0.2);
    }

    #[test]
    fn overshoot_is_the_farthest_point_past_the_rest() {
        let mut scorer = StopScorer::default();
        scorer.push(Vec2::X, Vec2::ZERO, Vec2::ZERO);
        for x in [90.0, 100.0, 107.0, 100.0] {
            scorer.push(Vec2::ZERO, Vec2::new(100.0, 0.0), Vec2::new(x, 0.0));
        }
        assert_eq!(scorer.overshoot(), Some(7.0));
    }
}
