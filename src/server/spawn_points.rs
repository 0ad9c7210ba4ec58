//! Choosing where a new player starts.

use std::ops::RangeInclusive;

use glam::IVec2;

use super::player::Player;
use crate::world::{Position, clamp_to_field, overlap};

/// The spawn points lie on a grid whose cells are a little wider than a square.
const CELL_WIDTH: f32 = 40.0;
/// Counted from the first spawn point. They cover the field wherever that is.
const COLUMNS: RangeInclusive<i32> = -23..=23;
const ROWS: RangeInclusive<i32> = -13..=13;

pub struct SpawnPoints {
    first: Position,
    /// Best first.
    points: Vec<Position>,
}

impl SpawnPoints {
    /// Every other cell around `first` is used before the gaps between them, so that a few players
    /// have room.
    pub fn around(first: Position) -> Self {
        let mut cells = Vec::new();
        for row in ROWS {
            cells.extend(COLUMNS.map(|column| IVec2::new(column, row)));
        }
        cells.sort_by_key(|cell| {
            let is_gap = cell.x % 2 != 0 || cell.y % 2 != 0;
            (is_gap, cell.length_squared(), -cell.y)
        });

        let points = cells
            .into_iter()
            .map(|cell| first.units() + cell.as_vec2() * CELL_WIDTH)
            .filter(|&point| clamp_to_field(point) == point)
            .map(Position::nearest)
            .collect();
        Self { first, points }
    }

    /// The best point that is no player's own, and if possible one that nobody is standing on.
    pub fn choose<'a>(&self, players: impl Iterator<Item = &'a Player> + Clone) -> Position {
        let is_owned = |point: Position| players.clone().any(|player| player.spawn == point);
        let is_occupied = |point: Position| {
            players.clone().any(|player| overlap(player.body.position.units(), point.units()))
        };
        let unowned = || self.points.iter().copied().filter(|&point| !is_owned(point));

        let clear_point = unowned().find(|&point| !is_occupied(point));
        clear_point.or_else(|| unowned().next()).unwrap_or(self.first)
    }
}
