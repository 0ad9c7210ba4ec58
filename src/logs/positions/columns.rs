//! Which columns of a table hold the time, the entity's name and the positions.
//!
//! A column that `--columns` names comes first. Where the table has none, the usual names apply.

use anyhow::anyhow;

use super::options::{CLIENT_ROLES, NamedColumn, PLAIN_ROLES, PositionRoles, SERVER_ROLES};
use crate::logs::error::LineError;
use crate::logs::quoting::quoted_list;
use crate::logs::table::{Column, TIME_NAMES, Table};

/// How the columns of one track are known.
#[derive(Clone, Copy)]
pub struct Track {
    pub is_truth: bool,
    /// What `--columns` may call them.
    roles: &'static [PositionRoles],
    /// What may stand before x, y and z, as `pos` does in `Pos.X`.
    prefixes: &'static [&'static str],
    vector_names: &'static [&'static str],
}

pub const BOTH_TRACKS: [Track; 2] = [
    Track {
        is_truth: true,
        roles: &[SERVER_ROLES],
        prefixes: &["server", "true"],
        vector_names: &["server", "server pos", "server position"],
    },
    Track {
        is_truth: false,
        roles: &[CLIENT_ROLES],
        prefixes: &["client", "drawn"],
        vector_names: &["client", "client pos", "client position"],
    },
];
// A file's only track needs no prefix.
pub const TRUE_TRACK: Track = Track {
    is_truth: true,
    roles: &[PLAIN_ROLES, SERVER_ROLES],
    prefixes: &["", "pos", "position", "server", "true"],
    vector_names: &["pos", "position", "server"],
};
pub const DRAWN_TRACK: Track = Track {
    is_truth: false,
    roles: &[PLAIN_ROLES, CLIENT_ROLES],
    prefixes: &["", "pos", "position", "client", "drawn"],
    vector_names: &["pos", "position", "client"],
};

/// A plain `id` is not among these, since it may number the rows.
const ENTITY_NAMES: [&str; 5] = ["entity", "name", "object", "entity id", "player"];
/// Besides a time, the names by which a header is known.
const HEADER_NAMES: [&str; 5] = ["x", "y", "position", "server x", "client x"];

/// A table, with what the user has said of its columns.
pub struct PositionTable<'a> {
    pub table: Table<'a>,
    pub named: &'a [NamedColumn],
    pub tracks: &'a [Track],
}

pub struct Columns {
    pub time: Column,
    /// In a frame log, when the server stood at the true position.
    pub true_time: Option<Column>,
    pub entity: Option<Column>,
    /// For each track, one column that holds a vector, or one for each axis.
    pub positions: Vec<Vec<Column>>,
}

impl<'a> PositionTable<'a> {
    pub fn find(
        text: &'a str,
        tracks: &'a [Track],
        named: &'a [NamedColumn],
    ) -> Result<Self, LineError> {
        let mut known_names = [&TIME_NAMES[..], &HEADER_NAMES].concat();
        known_names.extend(named.iter().map(|column| column.name.as_str()));
        Ok(Self { table: Table::find(text, &known_names)?, named, tracks })
    }

    /// Refuses a part of `--columns` that would silently do nothing.
    pub fn check_uses(&self, column: &NamedColumn) -> Result<(), LineError> {
        self.table.choose(&column.name)?;
        let roles = self.tracks.iter().flat_map(|track| track.roles.as_flattened());
        if roles.chain(&["time", "entity"]).any(|&role| role == column.role) {
            return Ok(());
        }
        Err(self.table.header_error(anyhow!(
            "--columns {} does not apply here; a file with both positions takes server_x, \
             client_x and so on, and a file with one takes x, y and z",
            column.role
        )))
    }

    pub fn columns(&self) -> Result<Columns, LineError> {
        let positions = self.tracks.iter().map(|&track| self.position(track)).collect();
        let (Some(time), Some(positions)) = (self.time(), positions) else {
            let cause = anyhow!(
                "no columns are known to hold the time and each position; the columns are {}; {}",
                quoted_list(&self.table.names),
                self.naming_advice()
            );
            return Err(self.table.header_error(cause));
        };
        let true_time =
            if self.is_frame_log() { self.table.find_column(&["server time"]) } else { None };
        let entity = self.given("entity").or(self.table.find_column(&ENTITY_NAMES));
        Ok(Columns { time, true_time, entity, positions })
    }

    /// No other program logs the green square.
    pub fn is_frame_log(&self) -> bool {
        self.table.names.iter().any(|name| name == "local_x")
    }

    pub fn time(&self) -> Option<Column> {
        self.given("time").or(self.table.find_column(&TIME_NAMES))
    }

    /// The first column that the user has given this role.
    fn given(&self, role: &str) -> Option<Column> {
        let mut named = self.named.iter().filter(|column| column.role == role);
        named.find_map(|column| self.table.choose(&column.name).ok())
    }

    fn position(&self, track: Track) -> Option<Vec<Column>> {
        let [x, y, z, vector] =
            [0, 1, 2, 3].map(|part| track.roles.iter().find_map(|roles| self.given(roles[part])));
        let given = [x, y, z];
        let given_axes: Vec<Column> = given.into_iter().flatten().collect();
        if let Some(vector) = vector {
            return Some(vec![vector]);
        }
        // Two given axes stand alone, so that `x=x,y=z` takes the ground plane of a 3D log.
        if given_axes.len() >= 2 {
            return Some(given_axes);
        }

        for prefix in track.prefixes {
            let mut axes = Vec::new();
            for (given_axis, letter) in given.into_iter().zip(PLAIN_ROLES) {
                let name = format!("{prefix}{letter}");
                let is_free =
                    |usual: &Column| given_axes.iter().all(|own| own.index != usual.index);
                axes.extend(given_axis.or(self.table.columns_named(&[&name]).find(is_free)));
            }
            if axes.len() >= 2 {
                return Some(axes);
            }
        }
        Some(vec![self.table.find_column(track.vector_names)?])
    }
}
