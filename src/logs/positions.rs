//! Tables of places in time: motion files and frame logs, in 2D or 3D, from any engine.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec3;

use super::{
    Column, DecimalMarks, FileError, Header, LineError, Row, Table, Times, quoted, read_text_file,
};
use crate::measure::TimedPosition;

const MAX_ENTITIES: usize = 10_000;
/// Its square is still far from overflow.
const FARTHEST: f64 = 1e30;

/// One set of x, y and perhaps z columns, by what may stand before those letters.
pub type Prefixes = &'static [&'static str];

pub const TRUE_PLACE: Prefixes = &["", "pos", "position", "server", "true"];
pub const DRAWN_PLACE: Prefixes = &["", "pos", "position", "client", "drawn"];
/// Both of them, in one file.
pub const FRAME_LOG: [Prefixes; 2] = [&["server", "true"], &["client", "drawn"]];

/// One entity's rows, with a list for each set of columns that was asked for.
pub struct Positions<const N: usize> {
    /// Empty if the file has no column of names.
    pub name: String,
    pub visits: [Vec<TimedPosition>; N],
    pub is_3d: bool,
}

struct Layout {
    time: Column,
    entity: Option<Column>,
    /// For each set: its own column of times, if it has one, and its axes.
    sets: Vec<(Option<Column>, Vec<Column>)>,
}

impl Layout {
    fn of(header: &Header, sets: &[Prefixes]) -> Result<Option<Self>, String> {
        let Some(time) = header.time()? else { return Ok(None) };
        let mut layout =
            Self { time, entity: header.named(&["entity", "name", "object"])?, sets: Vec::new() };
        for prefixes in sets {
            let axes = |prefix: &'static str| {
                let [x, y, z] =
                    ["x", "y", "z"].map(|axis| header.named(&[&format!("{prefix}{axis}")]));
                let axes = Vec::from_iter([x?, y?, z?].into_iter().flatten());
                let time = header
                    .timed(&[&format!("{prefix}time")], 1000.0)?
                    .filter(|_| !prefix.is_empty());
                Ok::<_, String>((axes.len() > 1).then_some((time, axes)))
            };
            let Some(set) = prefixes.iter().find_map(|prefix| axes(prefix).transpose()) else {
                return Ok(None);
            };
            layout.sets.push(set?);
        }
        match &layout.sets[..] {
            [(_, one), (_, other)] if one.len() != other.len() => {
                Err("only one of the two places has a z column".to_owned())
            }
            _ => Ok(Some(layout)),
        }
    }
}

pub fn read_positions<const N: usize>(
    path: &Path,
    sets: [Prefixes; N],
) -> Result<Vec<Positions<N>>, FileError> {
    parse_positions(&read_text_file(path)?.text, sets).map_err(|fault| FileError::new(path, fault))
}

/// The entities in the order of their first rows. There is at least one.
pub fn parse_positions<const N: usize>(
    text: &str,
    sets: [Prefixes; N],
) -> Result<Vec<Positions<N>>, LineError> {
    let Some((table, layout)) = Table::find(text, |header| Layout::of(header, &sets))? else {
        let example =
            if N == 1 { "time_s,x,y" } else { "time_s,server_x,server_y,client_x,client_y" };
        let first = text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty());
        return Err(first.map_or(LineError::new(1, "the file is empty"), |(line, number)| {
            LineError::new(
                number,
                format!(
                    "no header such as `{example}` names the columns; the file begins {}",
                    quoted(line)
                ),
            )
        }));
    };
    let numbers = layout.sets.iter().flat_map(|(_, axes)| axes).copied().chain([layout.time]);
    let marks = table.marks(&Vec::from_iter(numbers))?;
    let mut entities: Vec<(Positions<N>, Times)> = Vec::new();
    let mut by_name = HashMap::new();
    table.for_each_row(|row| {
        let name = layout.entity.map_or("", |column| row.cell(column));
        if !by_name.contains_key(name) {
            if entities.len() == MAX_ENTITIES {
                return Err(format!(
                    "this is entity number {MAX_ENTITIES}, which is more than lerplab reads"
                ));
            }
            by_name.insert(name.to_owned(), entities.len());
            let (visits, is_3d) = ([const { Vec::new() }; N], layout.sets[0].1.len() == 3);
            entities.push((Positions { name: name.to_owned(), visits, is_3d }, Times::default()));
        }
        let (entity, times) = &mut entities[by_name[name]];
        let row_seconds = times.read(row.cell(layout.time), layout.time, marks)?;
        for (visits, (time, axes)) in entity.visits.iter_mut().zip(&layout.sets) {
            let Some(place) = read_place(&row, axes, marks)? else { continue };
            let seconds = time.map_or(Ok(row_seconds), |time| {
                Times::default().read(row.cell(time), time, marks)
            })?;
            visits.push(TimedPosition { seconds, place });
        }
        Ok(())
    })?;
    if entities.is_empty() {
        return Err(LineError::at_byte(
            text,
            text.trim_end().len(),
            "the file ends without a single row",
        ));
    }
    Ok(entities.into_iter().map(|(entity, _)| entity).collect())
}

/// `None` if every cell is empty, which means unknown.
fn read_place(row: &Row, axes: &[Column], marks: DecimalMarks) -> Result<Option<DVec3>, String> {
    if axes.iter().all(|&axis| row.cell(axis).is_empty()) {
        return Ok(None);
    }
    let mut place = DVec3::ZERO;
    for (index, &axis) in axes.iter().enumerate() {
        place[index] = match row.cell(axis) {
            "" => {
                return Err(format!(
                    "column {} is empty, though the rest of that place is given",
                    axis.index + 1
                ));
            }
            cell => marks.parse(cell)?,
        };
    }
    let is_near = place.abs().max_element() < FARTHEST;
    is_near.then_some(Some(place)).ok_or_else(|| format!("a coordinate is beyond {FARTHEST:e}"))
}

/// The two axes along which these places spread the most, in order, and their least and greatest.
pub fn widest_axes(places: impl IntoIterator<Item = DVec3>) -> ([usize; 2], [DVec3; 2]) {
    let grow = |[least, most]: [DVec3; 2], place: DVec3| [least.min(place), most.max(place)];
    let bounds = places.into_iter().fold([DVec3::INFINITY, DVec3::NEG_INFINITY], grow);
    let size = bounds[1] - bounds[0];
    let axes = if size.z <= size.x.min(size.y) {
        [0, 1]
    } else if size.y <= size.x {
        [0, 2]
    } else {
        [1, 2]
    };
    (axes, bounds)
}
