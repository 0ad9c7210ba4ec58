//! Choosing where a new player starts.

use std::ops::RangeInclusive;

use glam::IVec2;

use crate::world::{Body, EntityId, Position, fits_on_field, overlap};

/// The spawn points lie on a grid whose cells are a little wider than a square.
const CELL_WIDTH: f32 = 40.0;
/// Counted from the first spawn point. They cover the field wherever that is.
const COLUMNS: RangeInclusive<i32> = -23..=23;
const ROWS: RangeInclusive<i32> = -13..=13;

/// Who a player is, and where.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub id: EntityId,
    pub start: Body,
    /// Where a reset puts it.
    pub spawn: Position,
}

/// The best point that is no player's own, and if possible one that nobody is standing on.
/// `taken` has each player's spawn point, and its position.
pub fn choose_spawn(
    first: Position,
    taken: impl Iterator<Item = (Position, Position)> + Clone,
) -> Position {
    let is_owned = |&point: &Position| taken.clone().any(|(spawn, _)| spawn == point);
    let is_occupied = |point: &Position| {
        taken.clone().any(|(_, position)| overlap(position.units(), point.units()))
    };
    let mut unowned = points_around(first).filter(|point| !is_owned(point));
    unowned.clone().find(|point| !is_occupied(point)).or(unowned.next()).unwrap_or(first)
}

/// Best first. Every other cell is used before the gaps between them, so that a few players have
/// room.
fn points_around(first: Position) -> impl Iterator<Item = Position> + Clone {
    let mut cells: Vec<_> =
        ROWS.flat_map(|row| COLUMNS.map(move |column| IVec2::new(column, row))).collect();
    cells.sort_by_key(|&cell| {
        let is_gap = cell % 2 != IVec2::ZERO;
        (is_gap, cell.length_squared(), -cell.y)
    });
    let points = cells.into_iter().map(move |cell| first.units() + cell.as_vec2() * CELL_WIDTH);
    points.filter(|&point| fits_on_field(point)).map(Position::nearest)
}
