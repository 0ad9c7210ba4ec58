//! Reading the rows of a table of positions into tracks, entity by entity.

use std::collections::HashMap;
use std::ops::Range;

use glam::DVec3;

use super::doubt::{Doubt, UnitSource};
use super::error::PositionsError;
use super::layout::{ColumnLayout, PositionColumns};
use super::options::TimeUnit;
use crate::logs::table::{
    Column, DecimalMarks, Row, SECOND, TableError, TimeReader, components, find_time_of_day,
    without_brackets,
};
use crate::logs::text::{UndecodableName, has_undecodable};
use crate::measure::TimedPosition;

const MAX_ENTITIES: usize = 10_000;
/// Squaring a coordinate of this size is still far from overflow.
const MAX_COORDINATE: f64 = 1e30;
/// Seconds since 1970, for most of this century.
const UNIX_TIMES: Range<f64> = 1e9..4e9;

/// One entity of a log, with each of the `N` tracks that were asked for.
pub struct LoggedEntity<const N: usize> {
    /// Empty if the file has no column of names.
    pub name: String,
    pub tracks: [Vec<TimedPosition>; N],
    pub is_3d: bool,
    /// Why no figure of it could be trusted.
    pub doubt: Option<Doubt>,
}

pub struct EntityReader<const N: usize> {
    pub layout: ColumnLayout,
    pub unit_source: UnitSource,
    /// In the order of their first rows.
    pub entities: Vec<LoggedEntity<N>>,
    pub notes: Vec<String>,
    marks: DecimalMarks,
    /// Two or three, once a position has been read.
    dimensions: Option<usize>,
    /// One for each entity, because only an entity's own rows need be in order of time.
    time_readers: Vec<TimeReader>,
    index_by_name: HashMap<String, usize>,
}

impl<const N: usize> EntityReader<N> {
    pub fn new(mut layout: ColumnLayout, marks: DecimalMarks, unit: Option<TimeUnit>) -> Self {
        let unit_source = match unit {
            Some(unit) => {
                layout.set_time_unit(unit.as_millis());
                UnitSource::Flag
            }
            None if layout.names_time_unit => UnitSource::File,
            None => UnitSource::Assumed,
        };
        Self {
            layout,
            unit_source,
            entities: Vec::new(),
            notes: Vec::new(),
            marks,
            dimensions: None,
            time_readers: Vec::new(),
            index_by_name: HashMap::new(),
        }
    }

    /// A row that fails leaves no position behind.
    pub fn read_row(&mut self, row: &Row) -> Result<(), PositionsError> {
        let mut positions = [None; N];
        for (index, position) in positions.iter_mut().enumerate() {
            *position = self.read_position(row, index)?;
        }
        if self.entities.is_empty() {
            self.learn_unit_from(row.cell(self.layout.time));
        }

        let name = self.layout.entity.map_or("", |column| row.cell(column));
        let index = match self.index_by_name.get(name) {
            Some(&index) => index,
            None => self.add_entity(name)?,
        };
        let time = self.layout.time;
        let row_seconds = self.time_readers[index].read(row.cell(time), time, self.marks)?;

        let mut timed_positions = [None; N];
        for (track, columns) in self.layout.tracks.iter().enumerate() {
            let Some(position) = positions[track] else { continue };
            let seconds = match columns.own_time {
                // A track's own times need not be in order, so each is read afresh.
                Some(time) => TimeReader::default().read(row.cell(time), time, self.marks)?,
                None => row_seconds,
            };
            timed_positions[track] = Some(TimedPosition { seconds, position });
        }

        let entity = &mut self.entities[index];
        entity.is_3d = self.dimensions == Some(3);
        for (track, timed_position) in entity.tracks.iter_mut().zip(timed_positions) {
            track.extend(timed_position);
        }
        Ok(())
    }

    /// The first time shows its unit if it is a time of day, or today's date in a Unix clock.
    fn learn_unit_from(&mut self, cell: &str) {
        if self.unit_source == UnitSource::Flag || self.layout.time.unit_ms != SECOND {
            return;
        }
        if find_time_of_day(cell).is_some() {
            self.unit_source = UnitSource::File;
        }
        let Ok(number) = self.marks.parse(cell) else { return };
        for (name, unit) in TimeUnit::NAMED {
            if UNIX_TIMES.contains(&(number / unit.per_second)) && unit.as_millis() != SECOND {
                self.layout.set_time_unit(unit.as_millis());
                self.notes.push(format!("Its times are read as {name} since 1970."));
            }
        }
    }

    /// Returns the new entity's index.
    fn add_entity(&mut self, name: &str) -> Result<usize, PositionsError> {
        let index = self.entities.len();
        if index == MAX_ENTITIES {
            return Err(PositionsError::TooManyEntities { max: MAX_ENTITIES });
        }
        if has_undecodable(name) {
            return Err(PositionsError::UndecodableEntity(UndecodableName(name.to_owned())));
        }

        self.entities.push(LoggedEntity {
            name: name.to_owned(),
            tracks: [const { Vec::new() }; N],
            is_3d: false,
            doubt: None,
        });
        self.time_readers.push(TimeReader::default());
        self.index_by_name.insert(name.to_owned(), index);
        Ok(index)
    }

    /// `None` if every cell of that track is empty, which means that the position is unknown.
    fn read_position(&mut self, row: &Row, track: usize) -> Result<Option<DVec3>, PositionsError> {
        let columns = &self.layout.tracks[track].position;
        if columns.columns().iter().all(|&column| row.cell(column).is_empty()) {
            return Ok(None);
        }
        let (position, dimensions) = match columns {
            PositionColumns::Axes(axes) => (read_axes(row, axes, self.marks)?, axes.len()),
            PositionColumns::Vector(column) => read_vector(row.cell(*column))?,
        };

        if *self.dimensions.get_or_insert(dimensions) != dimensions {
            return Err(PositionsError::MixedDimensions);
        }
        if position.abs().max_element() >= MAX_COORDINATE {
            return Err(PositionsError::CoordinateTooLarge { max: MAX_COORDINATE });
        }
        Ok(Some(position))
    }
}

fn read_axes(row: &Row, axes: &[Column], marks: DecimalMarks) -> Result<DVec3, PositionsError> {
    let mut position = DVec3::ZERO;
    for (axis, &column) in axes.iter().enumerate() {
        let cell = without_brackets(row.cell(column));
        if cell.is_empty() {
            return Err(PositionsError::MissingCoordinate { column: column.index + 1 });
        }
        position[axis] = marks.parse(cell)?;
    }
    Ok(position)
}

/// The position, and how many coordinates it had.
fn read_vector(cell: &str) -> Result<(DVec3, usize), PositionsError> {
    let numbers = components(cell).unwrap_or_default();
    if !(2..=3).contains(&numbers.len()) {
        return Err(PositionsError::NotAVector(cell.to_owned()));
    }
    let mut position = DVec3::ZERO;
    for (axis, &number) in numbers.iter().enumerate() {
        // An engine groups no thousands, so either mark is a decimal one.
        position[axis] = match number.replace(',', ".").parse::<f64>() {
            Ok(value) if value.is_finite() => value,
            _ => return Err(TableError::NotANumber { cell: number.to_owned() }.into()),
        };
    }
    Ok((position, numbers.len()))
}
