//! Keeping squares apart. Only the server does it, so this is where prediction goes wrong.
//!
//! A square that would overlap another goes to the nearest free position instead, which makes it
//! slide along what it hit. A car counts as the same upright square as any other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::body::Position;
use super::field::{FIELD, SQUARE_WIDTH, fits_on_field};

/// A crowd may leave no gap nearby, and a tick must not be spent looking for one.
const MAX_TRIES: usize = 256;

// A cell is one square wide, so a square can overlap only those in the nine cells around it. A
// border of empty cells gives every cell in use all its neighbours.
const BORDER: i32 = 1;
const COLUMNS: i32 = (FIELD.x / SQUARE_WIDTH) as i32 + 1 + 2 * BORDER;
const ROWS: i32 = (FIELD.y / SQUARE_WIDTH) as i32 + 1 + 2 * BORDER;

/// Whether two squares with these centres overlap. To touch is not to overlap.
pub fn overlap(a: Vec2, b: Vec2) -> bool {
    (a - b).abs().max_element() < SQUARE_WIDTH
}

/// The centres of the solid squares, sorted into a grid of cells.
pub struct Obstacles {
    /// Row by row.
    cells: Vec<Vec<Vec2>>,
}

impl Default for Obstacles {
    fn default() -> Self {
        Self { cells: vec![Vec::new(); (COLUMNS * ROWS) as usize] }
    }
}

impl Obstacles {
    pub fn replace_all(&mut self, squares: impl Iterator<Item = Position>) {
        for cell in &mut self.cells {
            cell.clear();
        }
        for square in squares {
            self.insert(square.units());
        }
    }

    /// Moves the square at `from` to the free position that is nearest to `wanted`, and returns
    /// that. If none is found, the square stays.
    pub fn move_square(&mut self, from: Position, wanted: Position) -> Position {
        let from = from.units();
        self.remove(from);
        let to = self.nearest_free(from, wanted.units()).unwrap_or(from);
        self.insert(to);
        Position::nearest(to)
    }

    fn insert(&mut self, centre: Vec2) {
        self.cells[cell_index(cell_of(centre))].push(centre);
    }

    fn remove(&mut self, centre: Vec2) {
        let cell = &mut self.cells[cell_index(cell_of(centre))];
        if let Some(index) = cell.iter().position(|&other| other == centre) {
            cell.swap_remove(index);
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
            if tried.contains(&centre) {
                continue;
            }
            tried.push(centre);

            let Some(obstacle) = self.obstacle_at(centre) else { return Some(centre) };
            for beside in against_each_side(obstacle, centre) {
                let is_on_field = fits_on_field(beside);
                if is_on_field {
                    untried.push(candidate(beside));
                }
            }
        }
        None
    }

    /// The centre of a square that one at `centre` would overlap.
    fn obstacle_at(&self, centre: Vec2) -> Option<Vec2> {
        let middle = cell_of(centre);
        for y in -1..=1 {
            for x in -1..=1 {
                let cell = &self.cells[cell_index(middle + IVec2::new(x, y))];
                if let Some(&obstacle) = cell.iter().find(|&&other| overlap(centre, other)) {
                    return Some(obstacle);
                }
            }
        }
        None
    }
}

fn cell_of(centre: Vec2) -> IVec2 {
    (centre / SQUARE_WIDTH).as_ivec2() + BORDER
}

fn cell_index(cell: IVec2) -> usize {
    (cell.y * COLUMNS + cell.x) as usize
}

/// Where a square at `centre` ends up if it is pushed out of `obstacle` left, up, right or down.
fn against_each_side(obstacle: Vec2, centre: Vec2) -> [Vec2; 4] {
    [
        centre.with_x(obstacle.x - SQUARE_WIDTH),
        centre.with_y(obstacle.y - SQUARE_WIDTH),
        centre.with_x(obstacle.x + SQUARE_WIDTH),
        centre.with_y(obstacle.y + SQUARE_WIDTH),
    ]
}
