//! Fitting a game's path into the field.
//!
//! The field's positions lie on a grid, and a path that is played too small is rounded to it, which
//! scores as judder. So a path is made as large as it can be. Its *legs*, the parts between its
//! teleports, each have to fit, but the distance between them does not.

use glam::{DVec2, DVec3, dvec2};

use super::axes::widest_axes;
use crate::measure::{MIN_LOGGED_ROWS, Point, format_significant};
use crate::world::{FIELD, GRID_STEPS_PER_UNIT, SQUARE_WIDTH, TICK};

const AXIS_NAMES: [char; 3] = ['x', 'y', 'z'];
/// A logged path that spans less than this share of the field is not in the field's units.
const MIN_SHARE_OF_FIELD: f64 = 0.1;
/// Rounding adds a few percent of judder to a tick's step of this many steps of the grid.
const MIN_GRID_STEPS_PER_TICK: f64 = 10.0;

pub struct FittedPath {
    /// On the field, one for each point.
    pub positions: Vec<DVec2>,
    /// Units of the field in one unit of the file.
    pub scale: f64,
}

/// A path that suits the field stays where it is. Any other is scaled and centred.
pub fn fit_to_field(points: &[Point], notes: &mut Vec<String>) -> FittedPath {
    let legs: Vec<&[Point]> = points.chunk_by(|a, b| a.teleports == b.teleports).collect();
    let leg_sizes = legs.iter().map(|leg| corners(leg)).map(|[min, max]| max - min);
    let (axes, [_, largest_leg]) = widest_axes(leg_sizes.chain([DVec3::ZERO]));
    if points.iter().any(|point| point.position.z != 0.0) {
        let [first, second] = axes.map(|axis| AXIS_NAMES[axis]);
        notes.push(format!("The field is flat, so only its {first} and {second} are played."));
    }
    let flatten = |position: DVec3| dvec2(position[axes[0]], position[axes[1]]);

    let [min, max] = corners(points).map(flatten);
    let field = FIELD.as_dvec2();
    let leaves_field = min.min_element() < 0.0 || max.cmpgt(field).any();
    let is_logged = points.len() >= MIN_LOGGED_ROWS;
    let is_tiny = is_logged && (max - min).cmplt(field * MIN_SHARE_OF_FIELD).all();
    if !leaves_field && !is_tiny {
        let positions = points.iter().map(|point| flatten(point.position)).collect();
        return FittedPath { positions, scale: 1.0 };
    }

    // A margin of one square is left on each side.
    let margin = DVec2::splat(SQUARE_WIDTH.into());
    let largest_scale = ((field - margin * 2.0) / flatten(largest_leg)).min_element();
    // A path that never moves would fit at any scale.
    let scale = if largest_scale.is_finite() { largest_scale } else { 1.0 };
    notes.push(format!(
        "It is fitted into the field at {scale:.4} times its size. Scores are in its own units."
    ));
    notes.extend(rounding_note(&legs, scale));

    let mut positions = Vec::new();
    for leg in legs {
        let [leg_min, leg_max] = corners(leg).map(flatten);
        let centred = field / 2.0 + (leg_min - (min + max) / 2.0) * scale;
        let corner = centred.min(field - margin - (leg_max - leg_min) * scale).max(margin);
        positions
            .extend(leg.iter().map(|point| corner + (flatten(point.position) - leg_min) * scale));
    }
    FittedPath { positions, scale }
}

/// The least and the greatest corner of the box around the points.
fn corners(points: &[Point]) -> [DVec3; 2] {
    widest_axes(points.iter().map(|point| point.position)).1
}

/// A long journey fits only at a scale that leaves little of each step.
fn rounding_note(legs: &[&[Point]], scale: f64) -> Option<String> {
    let mut distance = 0.0;
    let mut ticks_moving = 0.0;
    for [from, to] in legs.iter().flat_map(|leg| leg.array_windows()) {
        if from.position != to.position {
            distance += from.position.distance(to.position);
            ticks_moving += (to.time - from.time) / TICK;
        }
    }
    let grid_steps = distance / ticks_moving * scale * f64::from(GRID_STEPS_PER_UNIT);
    (grid_steps < MIN_GRID_STEPS_PER_TICK).then(|| format!(
        "At that size it moves only {} steps of the field's grid in a tick, so rounding adds much \
         to its judder. Play a shorter part of it.",
        format_significant(grid_steps)
    ))
}
