//! Which columns of a table hold the time, the entity's name and the coordinates.
//!
//! A column that `--columns` names comes first. Where the header has none, the usual names apply.

use super::options::{NamedColumn, Role};
use crate::logs::table::{Column, Header, SECOND, TableError, unit_ms_of_last_word};

/// How the columns of one track are known.
#[derive(Clone, Copy)]
pub struct TrackNames {
    /// What may stand before x, y and z, as `pos` does in `Pos.X`.
    prefixes: &'static [&'static str],
    /// What `--columns` may call them. The last is the one to suggest.
    pub roles: &'static [TrackRoles],
    pub is_truth: bool,
}

pub struct TrackRoles {
    pub axes: [Role; 3],
    pub vector: Role,
}

const PLAIN: TrackRoles = TrackRoles { axes: [Role::X, Role::Y, Role::Z], vector: Role::Position };
const SERVER: TrackRoles =
    TrackRoles { axes: [Role::ServerX, Role::ServerY, Role::ServerZ], vector: Role::Server };
const CLIENT: TrackRoles =
    TrackRoles { axes: [Role::ClientX, Role::ClientY, Role::ClientZ], vector: Role::Client };

pub const TRUE_POSITION: TrackNames = TrackNames {
    prefixes: &["", "pos", "position", "server", "true"],
    roles: &[SERVER, PLAIN],
    is_truth: true,
};
pub const DRAWN_POSITION: TrackNames = TrackNames {
    prefixes: &["", "pos", "position", "client", "drawn"],
    roles: &[CLIENT, PLAIN],
    is_truth: false,
};
/// The true and the drawn position in one file, where each needs a prefix of its own.
pub const FRAME_LOG: [TrackNames; 2] = [
    TrackNames { prefixes: &["server", "true"], roles: &[SERVER], is_truth: true },
    TrackNames { prefixes: &["client", "drawn"], roles: &[CLIENT], is_truth: false },
];

/// A plain `id` is not among these, since it may number the rows.
const ENTITY_NAMES: [&str; 4] = ["entity", "name", "object", "entityid"];
const AXIS_NAMES: [&str; 3] = ["x", "y", "z"];

#[derive(Clone)]
pub struct ColumnLayout {
    pub time: Column,
    /// Whether the time's name gives its unit, as `time_ms` does.
    pub names_time_unit: bool,
    pub entity: Option<Column>,
    pub tracks: Vec<TrackColumns>,
}

#[derive(Clone)]
pub struct TrackColumns {
    /// A time for this track alone, such as `server_time`.
    pub own_time: Option<Column>,
    pub position: PositionColumns,
}

#[derive(Clone)]
pub enum PositionColumns {
    /// Two or three of x, y and z, in that order.
    Axes(Vec<Column>),
    /// All of them in one cell.
    Vector(Column),
}

impl ColumnLayout {
    /// Those that hold a time or a position.
    pub fn number_columns(&self) -> Vec<Column> {
        let mut columns = vec![self.time];
        for track in &self.tracks {
            columns.extend(track.own_time);
            columns.extend(track.position.columns());
        }
        columns
    }

    /// Gives every column of times this unit.
    pub fn set_time_unit(&mut self, unit_ms: f64) {
        self.time.unit_ms = unit_ms;
        for own_time in self.tracks.iter_mut().filter_map(|track| track.own_time.as_mut()) {
            own_time.unit_ms = unit_ms;
        }
    }
}

impl PositionColumns {
    pub fn columns(&self) -> &[Column] {
        match self {
            Self::Axes(axes) => axes,
            Self::Vector(column) => std::slice::from_ref(column),
        }
    }
}

/// A header, with what the user has said of it.
pub struct ColumnFinder<'a> {
    pub header: &'a Header,
    pub named: &'a [NamedColumn],
}

impl ColumnFinder<'_> {
    /// `None` unless the header has a time, and columns for each of the `wanted` tracks.
    pub fn layout(&self, wanted: &[TrackNames]) -> Result<Option<ColumnLayout>, TableError> {
        let Some(time) = self.time()? else { return Ok(None) };
        let names_time_unit = time.unit_ms != SECOND || self.unit_ms_of(time).is_some();
        let entity = match self.named(Role::Entity)? {
            Some(column) => Some(column),
            None => self.header.find(&ENTITY_NAMES)?,
        };

        let mut tracks = Vec::new();
        for &names in wanted {
            let Some(track) = self.track(names)? else { return Ok(None) };
            tracks.push(track);
        }
        Ok(Some(ColumnLayout { time, names_time_unit, entity, tracks }))
    }

    pub fn time(&self) -> Result<Option<Column>, TableError> {
        let Some(column) = self.named(Role::Time)? else { return self.header.find_time() };
        Ok(Some(Column { unit_ms: self.unit_ms_of(column).unwrap_or(SECOND), ..column }))
    }

    fn unit_ms_of(&self, column: Column) -> Option<f64> {
        unit_ms_of_last_word(&self.header.names[column.index])
    }

    /// The first column that the user has given this role.
    fn named(&self, role: Role) -> Result<Option<Column>, TableError> {
        for named in self.named.iter().filter(|named| named.role == role) {
            if let Some(column) = self.header.find_exact(&named.name)? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    pub fn track(&self, names: TrackNames) -> Result<Option<TrackColumns>, TableError> {
        let mut named_axes = [None; 3];
        for roles in names.roles {
            if let Some(column) = self.named(roles.vector)? {
                let position = PositionColumns::Vector(column);
                return Ok(Some(TrackColumns { own_time: None, position }));
            }
            for (axis, role) in named_axes.iter_mut().zip(roles.axes) {
                *axis = axis.or(self.named(role)?);
            }
        }

        for &prefix in names.prefixes {
            let axes = self.axes(prefix, named_axes)?;
            if axes.len() >= 2 {
                return self.track_under(prefix, PositionColumns::Axes(axes)).map(Some);
            }
        }
        for &prefix in names.prefixes.iter().filter(|prefix| !prefix.is_empty()) {
            let spellings = [prefix, &format!("{prefix}pos"), &format!("{prefix}position")];
            if let Some(column) = self.header.find(&spellings)? {
                return self.track_under(prefix, PositionColumns::Vector(column)).map(Some);
            }
        }
        Ok(None)
    }

    /// Two named axes stand alone, so that `x=x,y=z` takes the ground plane of a 3D log.
    fn axes(&self, prefix: &str, named: [Option<Column>; 3]) -> Result<Vec<Column>, TableError> {
        let is_named_whole = named.iter().flatten().count() >= 2;
        let is_named = |usual: &Column| named.iter().flatten().any(|own| own.index == usual.index);

        let mut axes = Vec::new();
        for (axis_name, named_axis) in AXIS_NAMES.into_iter().zip(named) {
            if named_axis.is_some() || is_named_whole {
                axes.extend(named_axis);
            } else {
                let usual = self.header.find(&[&format!("{prefix}{axis_name}")])?;
                axes.extend(usual.filter(|usual| !is_named(usual)));
            }
        }
        Ok(axes)
    }

    fn track_under(
        &self,
        prefix: &str,
        position: PositionColumns,
    ) -> Result<TrackColumns, TableError> {
        let own_time = match prefix {
            "" => None,
            _ => self.header.find_with_unit(&[&format!("{prefix}time")], SECOND)?,
        };
        Ok(TrackColumns { own_time, position })
    }
}
