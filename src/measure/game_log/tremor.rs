//! A physics engine never quite lets a body rest. Its last decimals tremble, and they would be
//! taken for ticks, or make every real step seem a teleport.

use glam::DVec3;

use super::length_of;
use super::teleports::MIN_LOGGED_ROWS;
use super::ticks::MAX_TICK;
use crate::measure::path::Point;
use crate::measure::series::WeightedMean;

/// A tremor stays within this share of a usual step.
const MAX_SHARE_OF_STEP: f64 = 0.1;
/// It turns back in more than this share of its steps, unlike a slow creep.
const MIN_REVERSALS: f64 = 0.25;

/// Makes each trembling rest a still one.
pub fn settle_tremors(mut points: &mut [Point]) {
    if points.len() < MIN_LOGGED_ROWS {
        return;
    }
    let radius = usual_step(points) * MAX_SHARE_OF_STEP;
    while let Some(&first) = points.first() {
        let is_near = |point: &&Point| point.position.distance(first.position) <= radius;
        let count = points.iter().take_while(is_near).count();
        let (nearby, later) = points.split_at_mut(count.max(1));
        if is_tremor(nearby) {
            let at_rest = nearby[nearby.len() / 2].position;
            nearby.iter_mut().for_each(|point| point.position = at_rest);
        }
        points = later;
    }
}

fn is_tremor(points: &[Point]) -> bool {
    if length_of(points) <= MAX_TICK {
        return false;
    }
    let steps = steps_of(points);
    let reversals = steps.array_windows().filter(|[before, after]| before.dot(*after) < 0.0);
    reversals.count() as f64 > steps.len() as f64 * MIN_REVERSALS
}

/// The length of a step where the track covers the most ground.
fn usual_step(points: &[Point]) -> f64 {
    let mut steps = WeightedMean::default();
    for [first, second] in steps_of(points).array_windows() {
        // A teleport is one long step, so the shorter of two is no teleport.
        let step = first.length().min(second.length());
        steps.add(step, step);
    }
    steps.mean().unwrap_or(0.0)
}

/// Rows that repeat a position make no step.
fn steps_of(points: &[Point]) -> Vec<DVec3> {
    let steps = points.array_windows().map(|[from, to]| to.position - from.position);
    steps.filter(|&step| step != DVec3::ZERO).collect()
}
