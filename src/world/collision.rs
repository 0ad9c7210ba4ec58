//! Keeping squares apart. The server does it, and so does `rollback`. `predict` does not, so this is
//! where it goes wrong.
//!
//! A square that would overlap another goes to the nearest free position instead, which makes it
//! slide along what it hit. A car counts as the same upright square as any other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::area::Area;
use super::body::{Body, Position, Velocity};
use super::field::SQUARE_WIDTH;
use super::rules::Rules;
use super::tick::TICK;

/// A crowd may leave no gap nearby, and a tick must not be spent looking for one.
const MAX_TRIES: usize = 256;

/// Whether two squares with these centres overlap. To touch is not to overlap.
pub fn overlap(a: Vec2, b: Vec2) -> bool {
    (a - b).abs().max_element() < SQUARE_WIDTH
}

/// The solid squares in one tick.
pub struct Obstacles {
    rules: Rules,
    /// From left to right, so that those near a place can be found quickly.
    centres: Vec<Vec2>,
}

impl Obstacles {
    /// `None` if the rules have no collisions.
    pub fn new(rules: Rules, solid: impl Iterator<Item = Body>) -> Option<Self> {
        if !rules.collide {
            return None;
        }
        let mut centres: Vec<Vec2> = solid.map(|body| body.position.units()).collect();
        centres.sort_by(|a, b| a.x.total_cmp(&b.x));
        Some(Self { rules, centres })
    }

    /// Takes a square that has moved from `from`. If it overlaps another, it goes to the nearest free
    /// position, or back if none is found.
    pub fn resolve(&mut self, from: Position, body: &mut Body) {
        let from = from.units();
        let wanted = body.position.units();
        if let Some(index) = self.centres.iter().position(|&centre| centre == from) {
            self.centres.remove(index);
        }
        let free = self.nearest_free(from, wanted).unwrap_or(from);
        self.centres.insert(self.count_left_of(free.x), free);

        if free != wanted {
            // The velocity covers the last step alone, which need not have begun at `from`.
            let (step_start, _heading) = body.pose_after(-TICK);
            body.position = Position::nearest(free);
            body.velocity = Velocity::of_one_tick(Position::nearest(step_start), body.position);
        }
    }

    /// A best-first search. Whatever blocks one position suggests four more: against each of its
    /// sides.
    fn nearest_free(&self, from: Vec2, wanted: Vec2) -> Option<Vec2> {
        if self.obstacle_at(wanted).is_none() {
            return Some(wanted);
        }

        // The heap gives the nearest first, and of those the least x and y. Floats are not `Ord`,
        // but the bits of floats that are not negative sort as the floats do.
        let candidate = |centre: Vec2| {
            Reverse([wanted.distance_squared(centre), centre.x, centre.y].map(f32::to_bits))
        };
        let mut untried = BinaryHeap::from([candidate(wanted), candidate(from)]);
        let mut tried = Vec::new();
        while tried.len() < MAX_TRIES {
            let [_distance, x, y] = untried.pop()?.0.map(f32::from_bits);
            let centre = Vec2::new(x, y);
            let is_reachable = self.rules.sweep(wanted, centre) == centre;
            if !is_reachable || tried.contains(&centre) {
                continue;
            }
            tried.push(centre);

            let Some(obstacle) = self.obstacle_at(centre) else { return Some(centre) };
            let too_near = Area::square(obstacle, 2.0 * SQUARE_WIDTH);
            untried.extend(too_near.against_each_side(centre).map(candidate));
        }
        None
    }

    /// The centre of a square that one at `centre` would overlap.
    fn obstacle_at(&self, centre: Vec2) -> Option<Vec2> {
        let first = self.count_left_of(centre.x - SQUARE_WIDTH);
        let end = self.count_left_of(centre.x + SQUARE_WIDTH);
        self.centres[first..end].iter().copied().find(|&other| overlap(centre, other))
    }

    fn count_left_of(&self, x: f32) -> usize {
        self.centres.partition_point(|centre| centre.x < x)
    }
}
