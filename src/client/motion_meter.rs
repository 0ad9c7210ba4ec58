//! How one mode looks and feels, measured from what it draws.

use glam::Vec2;

use super::series::Series;
use crate::smoothing::{Drawn, Seconds, Track};

/// Less than this is rounding, not movement.
const STIR: f32 = 0.01;

pub struct MotionMeter {
    pub behind_ms: Series,
    /// Drawn speed over true speed, minus 1, in the frames in which the true speed was constant.
    speed_error: Series,
    /// Runs only during those frames, so that the figure outlasts a rest.
    steady_time: Seconds,
    pub input_lag_ms: Series,
    /// When a key was pressed, and blue at that moment.
    unanswered_press: Option<(Seconds, Drawn)>,
}

impl Default for MotionMeter {
    fn default() -> Self {
        Self {
            behind_ms: Series::over(Seconds(1.0)),
            speed_error: Series::over(Seconds(2.0)),
            steady_time: Seconds::ZERO,
            input_lag_ms: Series::over(Seconds::ZERO),
            unanswered_press: None,
        }
    }
}

impl MotionMeter {
    /// Starts timing, unless blue has yet to reach `rest`, where earlier keys will leave it.
    pub fn press(&mut self, time: Seconds, blue: Drawn, rest: Vec2) {
        if self.unanswered_press.is_none() && blue.position.distance(rest) < STIR {
            self.unanswered_press = Some((time, blue));
        }
    }

    pub fn watch_for_answer(&mut self, now: Seconds, blue: Drawn) {
        let Some((pressed, before)) = self.unanswered_press else { return };
        if blue.teleports != before.teleports {
            self.unanswered_press = None;
        } else if blue.position.distance(before.position) >= STIR {
            self.input_lag_ms.push(now, (now - pressed).ms());
            self.unanswered_press = None;
        }
    }

    pub fn measure_speed(&mut self, frame: Seconds, from: Drawn, to: Drawn, true_speed: f32) {
        if frame > Seconds::ZERO && from.teleports == to.teleports {
            let speed = f64::from(from.position.distance(to.position)) / frame.0;
            self.steady_time += frame;
            self.speed_error.push(self.steady_time, speed / f64::from(true_speed) - 1.0);
        }
    }

    /// The root mean square of the speed error, over the last two seconds of steady movement.
    pub fn wobble(&self) -> Option<f64> {
        self.speed_error.recent().root_mean_square()
    }
}

/// The entity's speed, if the snapshots show one unbroken straight run from `from` to `to`.
pub fn steady_speed(track: &Track, from: Seconds, to: Seconds) -> Option<f32> {
    let mut snapshots = track.since(from);
    let mut last = snapshots.next().filter(|first| first.time <= from)?;
    let speed = Some(last.velocity.length()).filter(|&speed| speed > 0.0)?;
    for next in snapshots {
        let expected = last.reckoned(next.time - last.time).position;
        if next.velocity != last.velocity || next.position.distance(expected) > 1.0 {
            return None;
        }
        if next.time >= to {
            break;
        }
        last = next;
    }
    Some(speed)
}
