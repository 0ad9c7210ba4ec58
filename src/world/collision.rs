//! Keeping squares apart. A car counts as the same upright square as any other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::{FIELD, Position, SQUARE_WIDTH, clamp_to_field};

/// A crowd may leave no gap nearby, and a tick must not be spent looking for one.
const MAX_TRIES: usize = 256;
/// One square wide, with a border, so that every cell in use has all its neighbours.
const CELLS: IVec2 =
    IVec2::new((FIELD.x / SQUARE_WIDTH) as i32 + 3, (FIELD.y / SQUARE_WIDTH) as i32 + 3);

pub fn overlap(a: Vec2, b: Vec2) -> bool {
    (a - b).abs().max_element() < SQUARE_WIDTH
}

/// The centres of the squares that stand in the way, filed by where they are.
pub struct Obstacles {
    cells: Vec<Vec<Vec2>>,
}

impl Default for Obstacles {
    fn default() -> Self {
        Self { cells: vec![Vec::new(); CELLS.element_product() as usize] }
    }
}

fn cell(place: Vec2, offset: IVec2) -> usize {
    let cell = (place / SQUARE_WIDTH).as_ivec2() + offset + 1;
    (cell.y * CELLS.x + cell.x) as usize
}

impl Obstacles {
    pub fn replace_all(&mut self, squares: impl Iterator<Item = Position>) {
        self.cells.iter_mut().for_each(Vec::clear);
        squares
            .for_each(|square| self.cells[cell(square.units(), IVec2::ZERO)].push(square.units()));
    }

    /// Moves the square at `from` to the free place that is nearest to `wanted`, and returns that.
    pub fn move_square(&mut self, from: Position, wanted: Position) -> Position {
        let own = &mut self.cells[cell(from.units(), IVec2::ZERO)];
        own.iter().position(|&square| square == from.units()).map(|at| own.swap_remove(at));
        let place = self.nearest_free(from.units(), wanted.units()).unwrap_or(from.units());
        self.cells[cell(place, IVec2::ZERO)].push(place);
        Position::nearest(place)
    }

    /// Tries the nearest place first. Whatever blocks one suggests four more: against each of its sides.
    fn nearest_free(&self, from: Vec2, wanted: Vec2) -> Option<Vec2> {
        if self.in_the_way(wanted).is_none() {
            return Some(wanted);
        }
        // The bits of floats that are not negative sort as the floats do.
        let entry = |place: Vec2| {
            Reverse([wanted.distance_squared(place), place.x, place.y].map(f32::to_bits))
        };
        let (mut untried, mut tried) = (BinaryHeap::from([entry(wanted), entry(from)]), Vec::new());
        while let Some(Reverse([_, x, y])) = untried.pop().filter(|_| tried.len() < MAX_TRIES) {
            let place = Vec2::from([x, y].map(f32::from_bits));
            if tried.contains(&place) {
                continue;
            }
            tried.push(place);
            let Some(other) = self.in_the_way(place) else { return Some(place) };
            let sides = [-SQUARE_WIDTH, SQUARE_WIDTH]
                .map(|side| [place.with_x(other.x + side), place.with_y(other.y + side)]);
            untried.extend(
                sides.into_iter().flatten().filter(|&side| clamp_to_field(side) == side).map(entry),
            );
        }
        None
    }

    fn in_the_way(&self, place: Vec2) -> Option<Vec2> {
        let around = (0..9).map(|index| cell(place, IVec2::new(index % 3 - 1, index / 3 - 1)));
        around.flat_map(|cell| &self.cells[cell]).copied().find(|&other| overlap(place, other))
    }
}
