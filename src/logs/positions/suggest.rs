//! Suggesting a `--columns` flag. It is a guess from the names, so it is only ever printed, and
//! only where there is no second guess.

use super::columns::PositionTable;
use super::options::{ColumnNames, NamedColumn};
use crate::logs::quoting::flag_with_value;

const ONE_TRACK_ADVICE: &str = "give --columns a name or a number for each of the roles time, x, y \
    and any z, or time and position for a vector, as ROLE=NAME";
/// No name says for sure which of two positions is the true one.
const TWO_TRACKS_ADVICE: &str = "if the file has one position, add --truth with the server's file; \
    if it has both, give --columns a name or a number for each of the roles time, server_x, \
    server_y, client_x, client_y and any z, as ROLE=NAME";

impl PositionTable<'_> {
    /// What to do about columns that were not found.
    pub fn naming_advice(&self) -> String {
        if self.tracks.len() > 1 {
            return TWO_TRACKS_ADVICE.to_owned();
        }
        match self.suggestion() {
            Some(columns) => format!("add {}", flag_with_value("columns", columns.to_string())),
            None => ONE_TRACK_ADVICE.to_owned(),
        }
    }

    /// The table's one set of axes. The time, if it is not known, is the one column that is left.
    fn suggestion(&self) -> Option<ColumnNames> {
        let names = &self.table.names;
        let mut sets: Vec<_> = names.iter().filter_map(|name| axes_like(name, names)).collect();
        let [columns] = &mut sets[..] else { return None };
        if self.time().is_none() {
            let mut spare_names = names.clone();
            spare_names.retain(|name| columns.iter().all(|column| column.name != *name));
            let [name] = spare_names.try_into().ok()?;
            columns.insert(0, NamedColumn { role: "time", name });
        }
        Some(ColumnNames([self.named, columns].concat()))
    }
}

/// The names that have y and z where this one has an x, as `world_Y` does for `world_X`.
fn axes_like(x_name: &str, names: &[String]) -> Option<Vec<NamedColumn>> {
    x_name.match_indices(['x', 'X']).find_map(|(index, _)| {
        let axis = |role| {
            let wanted = format!("{}{role}{}", &x_name[..index], &x_name[index + 1..]);
            let name = names.iter().find(|name| name.eq_ignore_ascii_case(&wanted))?.clone();
            Some(NamedColumn { role, name })
        };
        let axes: Vec<NamedColumn> = ["x", "y", "z"].into_iter().map_while(axis).collect();
        (axes.len() >= 2).then_some(axes)
    })
}
