//! Reading the rows of a table of positions into tracks, entity by entity.

use std::collections::HashMap;

use glam::DVec3;

use super::error::PositionsError;
use super::layout::{ColumnLayout, DRAWN_POSITION, Prefixes, TRUE_POSITION};
use crate::logs::error::{FileError, LineError};
use crate::logs::files::TextFile;
use crate::logs::table::{Column, DecimalMarks, Row, Table, TableError, TimeReader};
use crate::logs::text::{UndecodableName, has_undecodable};
use crate::measure::TimedPosition;

const MAX_ENTITIES: usize = 10_000;
/// Squaring a coordinate of this size is still far from overflow.
const MAX_COORDINATE: f64 = 1e30;

/// One entity of a log, with each of the `N` tracks that were asked for.
pub struct LoggedEntity<const N: usize> {
    /// Empty if the file has no column of names.
    pub name: String,
    pub tracks: [Vec<TimedPosition>; N],
    pub is_3d: bool,
}

/// A file's entities, in the order of their first rows. There is at least one.
pub fn read_entities<const N: usize>(
    file: &TextFile,
    tracks: [Prefixes; N],
) -> Result<Vec<LoggedEntity<N>>, FileError> {
    parse_entities(&file.text, tracks).map_err(|error| FileError::new(&file.path, error))
}

/// Whether a text is a table of positions, even one that must first be saved as UTF-8.
pub fn is_position_log(text: &str) -> bool {
    let has_track = |prefixes| match parse_entities(text, [prefixes]) {
        Ok(_) => true,
        Err(error) => matches!(error.cause, PositionsError::UndecodableEntity(_)),
    };
    has_track(TRUE_POSITION) || has_track(DRAWN_POSITION)
}

fn parse_entities<const N: usize>(
    text: &str,
    tracks: [Prefixes; N],
) -> Result<Vec<LoggedEntity<N>>, LineError<PositionsError>> {
    let Some((table, layout)) = Table::find(text, |header| ColumnLayout::find(header, &tracks))?
    else {
        return Err(missing_header_error(text, N));
    };

    let mut reader = EntityReader {
        marks: table.decimal_marks(&layout.number_columns())?,
        layout,
        entities: Vec::new(),
        time_readers: Vec::new(),
        index_by_name: HashMap::new(),
    };
    table.for_each_row(|row| reader.read_row(&row))?;

    if reader.entities.is_empty() {
        return Err(LineError::at_end(text, PositionsError::NoRows));
    }
    Ok(reader.entities)
}

fn missing_header_error(text: &str, track_count: usize) -> LineError<PositionsError> {
    let example = match track_count {
        1 => "time_s,x,y",
        _ => "time_s,server_x,server_y,client_x,client_y",
    };
    match text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty()) {
        Some((line, line_number)) => {
            let cause = PositionsError::NoHeader { example, first_line: line.to_owned() };
            LineError::new(line_number, cause)
        }
        None => LineError::new(1, TableError::EmptyFile),
    }
}

struct EntityReader<const N: usize> {
    layout: ColumnLayout,
    marks: DecimalMarks,
    entities: Vec<LoggedEntity<N>>,
    /// One for each entity, because only an entity's own rows need be in order of time.
    time_readers: Vec<TimeReader>,
    index_by_name: HashMap<String, usize>,
}

impl<const N: usize> EntityReader<N> {
    fn read_row(&mut self, row: &Row) -> Result<(), PositionsError> {
        let name = self.layout.entity.map_or("", |column| row.cell(column));
        let index = match self.index_by_name.get(name) {
            Some(&index) => index,
            None => self.add_entity(name)?,
        };

        let time = self.layout.time;
        let row_seconds = self.time_readers[index].read(row.cell(time), time, self.marks)?;

        for (track, columns) in self.entities[index].tracks.iter_mut().zip(&self.layout.tracks) {
            let Some(position) = read_position(row, &columns.axes, self.marks)? else { continue };
            let seconds = match columns.own_time {
                // A track's own times need not be in order, so each is read afresh.
                Some(time) => TimeReader::default().read(row.cell(time), time, self.marks)?,
                None => row_seconds,
            };
            track.push(TimedPosition { seconds, position });
        }
        Ok(())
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
            is_3d: self.layout.is_3d(),
        });
        self.time_readers.push(TimeReader::default());
        self.index_by_name.insert(name.to_owned(), index);
        Ok(index)
    }
}

/// `None` if every cell is empty, which means that the position is unknown.
fn read_position(
    row: &Row,
    axes: &[Column],
    marks: DecimalMarks,
) -> Result<Option<DVec3>, PositionsError> {
    if axes.iter().all(|&column| row.cell(column).is_empty()) {
        return Ok(None);
    }

    let mut position = DVec3::ZERO;
    for (axis, &column) in axes.iter().enumerate() {
        let cell = row.cell(column);
        if cell.is_empty() {
            return Err(PositionsError::MissingCoordinate { column: column.index + 1 });
        }
        position[axis] = marks.parse(cell)?;
    }

    if position.abs().max_element() >= MAX_COORDINATE {
        return Err(PositionsError::CoordinateTooLarge { max: MAX_COORDINATE });
    }
    Ok(Some(position))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logs::decode;

    fn saved_as_cp1252(text: &str) -> String {
        let (bytes, _, _) = encoding_rs::WINDOWS_1252.encode(text);
        decode(&bytes).unwrap()
    }

    #[test]
    fn entities_whose_names_become_equal_are_not_blended() {
        let utf8 = "time_s,name,x,y\n0,Jürgen,0,0\n1,Jörgen,5,5\n";
        assert_eq!(parse_entities(utf8, [TRUE_POSITION]).unwrap().len(), 2);

        let text = saved_as_cp1252(utf8);
        let error = parse_entities(&text, [TRUE_POSITION]).err().unwrap();
        assert_eq!(error.line, 2);
        assert!(error.to_string().ends_with("save the file as UTF-8"), "{error}");
        assert!(is_position_log(&text));
    }

    #[test]
    fn microseconds_and_notes_in_another_code_page_are_read() {
        let text = saved_as_cp1252("Größe\nTime (µs),x,y,note\n0,0,0,é\n500000,5,5,è\n");
        let entities = parse_entities(&text, [TRUE_POSITION]).unwrap();
        assert_eq!(entities[0].tracks[0][1].seconds, 0.5);
    }

    #[test]
    fn an_undecodable_unit_is_not_taken_for_seconds() {
        let (bytes, _, _) = encoding_rs::WINDOWS_1251.encode("time (мс),x,y\n0,0,0\n500,5,5\n");
        let text = decode(&bytes).unwrap();
        let error = parse_entities(&text, [TRUE_POSITION]).err().unwrap();
        assert!(error.to_string().ends_with("save the file as UTF-8"), "{error}");
    }
}
