//! Which columns of a table hold the time, the entity's name and the coordinates.

use super::error::PositionsError;
use crate::logs::table::{Column, Header, SECOND, TableError};

/// What may stand before x, y and z in the names of one track's columns, as `pos` does in `Pos.X`.
pub type Prefixes = &'static [&'static str];

pub const TRUE_POSITION: Prefixes = &["", "pos", "position", "server", "true"];
pub const DRAWN_POSITION: Prefixes = &["", "pos", "position", "client", "drawn"];
/// The true and the drawn position in one file, where each needs a prefix of its own.
pub const FRAME_LOG: [Prefixes; 2] = [&["server", "true"], &["client", "drawn"]];

const ENTITY_NAMES: [&str; 3] = ["entity", "name", "object"];

pub struct ColumnLayout {
    pub time: Column,
    pub entity: Option<Column>,
    pub tracks: Vec<TrackColumns>,
}

pub struct TrackColumns {
    /// A time for this track alone, such as `server_time`.
    pub own_time: Option<Column>,
    /// Two or three of x, y and z, in that order.
    pub axes: Vec<Column>,
}

impl ColumnLayout {
    /// `None` unless the header has a time, and columns for each of the `wanted` tracks.
    pub fn find(header: &Header, wanted: &[Prefixes]) -> Result<Option<Self>, PositionsError> {
        let Some(time) = header.find_time()? else { return Ok(None) };
        let entity = header.find(&ENTITY_NAMES)?;

        let mut tracks = Vec::new();
        for prefixes in wanted {
            let Some(track) = TrackColumns::find(header, prefixes)? else { return Ok(None) };
            tracks.push(track);
        }
        if let [first, second] = &tracks[..]
            && first.axes.len() != second.axes.len()
        {
            return Err(PositionsError::MixedDimensions);
        }
        Ok(Some(Self { time, entity, tracks }))
    }

    pub fn is_3d(&self) -> bool {
        self.tracks[0].axes.len() == 3
    }

    /// The columns that show which decimal mark the file uses.
    pub fn number_columns(&self) -> Vec<Column> {
        let mut columns = vec![self.time];
        for track in &self.tracks {
            columns.extend(&track.axes);
        }
        columns
    }
}

impl TrackColumns {
    /// The columns under the first prefix that has at least two axes.
    fn find(header: &Header, prefixes: Prefixes) -> Result<Option<Self>, TableError> {
        for &prefix in prefixes {
            let mut axes = Vec::new();
            for axis in ["x", "y", "z"] {
                axes.extend(header.find(&[&format!("{prefix}{axis}")])?);
            }
            let own_time = match prefix {
                "" => None,
                _ => header.find_with_unit(&[&format!("{prefix}time")], SECOND)?,
            };
            if axes.len() >= 2 {
                return Ok(Some(Self { own_time, axes }));
            }
        }
        Ok(None)
    }
}
