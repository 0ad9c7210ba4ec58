//! Reading the rows of a table of positions into tracks, entity by entity.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::columns::Columns;
use crate::logs::quoting::quoted;
use crate::logs::table::{Column, Numbers, Row, TimeReader, TimeUnit, components};
use crate::logs::text::check_decoded;
use crate::measure::TimedPosition;

const MAX_ENTITIES: usize = 10_000;
/// Squaring a coordinate of this size is still far from overflow.
const MAX_COORDINATE: f64 = 1e30;

#[derive(Default)]
pub struct LoggedEntity {
    /// Empty if the file has no column of names.
    pub name: String,
    /// The file's one track and an empty one, or its true track and its drawn one.
    pub tracks: [Vec<TimedPosition>; 2],
    /// Why no figure of it could be trusted.
    pub flaw: Option<String>,
    /// Whether its positions have an x, a y and a z.
    pub axes: Option<[bool; 3]>,
    /// Only an entity's own rows need be in order of time.
    time_reader: TimeReader,
}

#[derive(Default)]
pub struct Rows {
    /// In the order of their first rows.
    pub entities: Vec<LoggedEntity>,
    /// Every time in the file, whether or not its row has a position.
    pub row_seconds: Vec<f64>,
    index_by_name: HashMap<String, usize>,
}

impl Rows {
    pub fn add(
        &mut self,
        row: &Row,
        columns: &Columns,
        numbers: Numbers,
        unit: TimeUnit,
    ) -> Result<()> {
        let name = row.optional_cell(columns.entity);
        let index = *self.index_by_name.entry(name.to_owned()).or_insert(self.entities.len());
        if index == self.entities.len() {
            check_decoded(name)?;
            ensure!(index < MAX_ENTITIES, "lerplab reads at most {MAX_ENTITIES} entities");
            self.entities.push(LoggedEntity { name: name.to_owned(), ..LoggedEntity::default() });
        }
        let entity = &mut self.entities[index];
        let row_seconds = entity.time_reader.read(row.cell(columns.time), numbers, unit)?;

        for (track, position_columns) in columns.positions.iter().enumerate() {
            let coordinates = read_coordinates(row, position_columns, numbers)?;
            let seconds = match columns.true_time {
                Some(column) if track == 0 && !row.cell(column).is_empty() => {
                    numbers.parse(row.cell(column))?
                }
                _ => row_seconds,
            };
            self.row_seconds.push(seconds);
            // With every cell empty, the position is unknown.
            if coordinates == [None; 3] {
                continue;
            }

            let axes = coordinates.map(|coordinate| coordinate.is_some());
            let in_range = coordinates.iter().flatten().all(|value| value.abs() < MAX_COORDINATE);
            ensure!(in_range, "a coordinate is beyond {MAX_COORDINATE:e}");
            ensure!(
                coordinates.iter().flatten().count() >= 2
                    && *entity.axes.get_or_insert(axes) == axes,
                "an entity's positions must all have the same two or three axes; to leave one out, \
                 give only the other two to --columns"
            );
            let position = coordinates.map(Option::unwrap_or_default).into();
            entity.tracks[track].push(TimedPosition { seconds, position });
        }
        Ok(())
    }
}

fn read_coordinates(row: &Row, columns: &[Column], numbers: Numbers) -> Result<[Option<f64>; 3]> {
    let mut coordinates = [None; 3];
    for (axis, &column) in columns.iter().enumerate() {
        match row.cell(column) {
            "" => {}
            cell if columns.len() > 1 => coordinates[axis] = Some(numbers.parse(cell)?),
            cell => match components(cell).as_deref() {
                Some(&[x, y]) => coordinates = [Some(x), Some(y), None],
                Some(&[x, y, z]) => coordinates = [x, y, z].map(Some),
                _ => bail!("{} is not two or three numbers, such as (1.5, 2)", quoted(cell)),
            },
        }
    }
    Ok(coordinates)
}
