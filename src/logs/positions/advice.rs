//! Suggesting a `--columns` flag. It is a guess from the names, so it is only ever printed.

use super::error::PositionsError;
use super::layout::{ColumnFinder, ColumnLayout, DRAWN_POSITION, TRUE_POSITION, TrackNames};
use super::options::{ColumnNames, NamedColumn, Role};
use crate::logs::quoting::flag_with_value;
use crate::logs::table::{TableError, normalize};

/// Stands for a column that the user must choose.
const PLACEHOLDER: &str = "NAME";
// Parts of normalized names.
const TIME_HINTS: [&str; 8] = ["localtime", "time", "clock", "stamp", "sec", "tick", "frame", "ms"];
const VECTOR_HINTS: [&str; 5] = ["pos", "loc", "transl", "origin", "coord"];
const DRAWN_HINTS: [&str; 7] = ["client", "vis", "draw", "render", "smooth", "interp", "shown"];
const ENTITY_HINTS: [&str; 6] = ["id", "name", "player", "actor", "node", "who"];

/// The user's own `--columns`, with more roles added.
pub struct Suggestion {
    columns: Vec<NamedColumn>,
    /// The header's names that have no role yet.
    spare_names: Vec<String>,
}

impl Suggestion {
    /// For a table whose columns were found.
    pub fn beside(finder: &ColumnFinder, layout: &ColumnLayout) -> Self {
        let mut used = layout.number_columns();
        used.extend(layout.entity);
        let is_spare = |index| used.iter().all(|column| column.index != index);

        let names = finder.header.names.iter().enumerate();
        let spare = names.filter(|&(index, name)| is_spare(index) && !name.is_empty());
        let spare_names = spare.map(|(_, name)| name.clone()).collect();
        Self { columns: finder.named.to_vec(), spare_names }
    }

    /// `None` if no column is left to be the entity's.
    pub fn entity_flag(&self) -> Option<String> {
        let is_axis = |name: &String| normalize(name).ends_with(['x', 'y', 'z']);
        let first_other = self.spare_names.iter().find(|name| !is_axis(name));
        let name = self.spare_with(&ENTITY_HINTS).or(first_other)?;
        Some(self.flag_with(Role::Entity, name))
    }

    /// `None` if no other column is named like a time.
    pub fn time_flag(&self) -> Option<String> {
        Some(self.flag_with(Role::Time, self.spare_with(&TIME_HINTS)?))
    }

    fn spare_with(&self, hints: &[&str]) -> Option<&String> {
        let has_hint = |hint| self.spare_names.iter().find(|name| normalize(name).contains(hint));
        hints.iter().find_map(|&hint| has_hint(hint))
    }

    fn flag_with(&self, role: Role, name: &str) -> String {
        let mut columns = self.columns.clone();
        columns.retain(|column| column.role != role);
        columns.push(named(role, name));
        flag_for(columns)
    }

    fn add(&mut self, role: Role, name: Option<String>) {
        self.spare_names.retain(|spare| Some(spare) != name.as_ref());
        self.columns.push(named(role, name.as_deref().unwrap_or(PLACEHOLDER)));
    }

    /// Gives x, y and perhaps z the first spare names that end in those letters, or else begin so.
    /// Failing that, a name such as `Location` may be a whole vector's.
    fn add_track(&mut self, track: TrackNames) {
        let Some(roles) = track.roles.last() else { return };
        let looks_drawn =
            |name: &str| DRAWN_HINTS.iter().any(|hint| normalize(name).contains(hint));
        self.spare_names.sort_by_key(|name| looks_drawn(name) == track.is_truth);

        if self.spare_axis('x').is_none()
            && let Some(name) = self.spare_with(&VECTOR_HINTS)
        {
            return self.add(roles.vector, Some(name.clone()));
        }
        for (role, letter) in roles.axes.into_iter().zip(['x', 'y', 'z']) {
            let name = self.spare_axis(letter).cloned();
            let is_optional = letter == 'z';
            if name.is_some() || !is_optional {
                self.add(role, name);
            }
        }
    }

    fn spare_axis(&self, letter: char) -> Option<&String> {
        let mut names = self.spare_names.iter().filter(|name| !normalize(name).ends_with("index"));
        let ending = names.clone().find(|name| normalize(name).ends_with(letter));
        ending.or_else(|| names.find(|name| normalize(name).starts_with(letter)))
    }
}

/// A comma would end the name, and a name is found without its punctuation.
fn named(role: Role, name: &str) -> NamedColumn {
    NamedColumn { role, name: name.replace(',', "") }
}

fn flag_for(columns: Vec<NamedColumn>) -> String {
    flag_with_value("columns", ColumnNames(columns).to_string())
}

/// Says which of the `wanted` columns a header lacks, and how to name them.
pub fn explain_missing_columns(
    finder: &ColumnFinder,
    wanted: &[TrackNames],
) -> Result<PositionsError, TableError> {
    let names = finder.header.names.clone();
    let mut suggestion = Suggestion { columns: finder.named.to_vec(), spare_names: names.clone() };

    let mut missing = Vec::new();
    match finder.time()? {
        Some(time) => suggestion.spare_names.retain(|name| *name != names[time.index]),
        None => {
            missing.push("the time");
            suggestion.add(Role::Time, suggestion.spare_with(&TIME_HINTS).cloned());
        }
    }
    for &track in wanted {
        match finder.track(track)? {
            Some(found) => {
                let is_used = |name: &String| {
                    found.position.columns().iter().any(|column| names[column.index] == *name)
                };
                suggestion.spare_names.retain(|name| !is_used(name));
            }
            None => {
                missing.push(if track.is_truth { "the true place" } else { "the drawn place" });
                suggestion.add_track(track);
            }
        }
    }

    let has_one_place = finder.track(TRUE_POSITION)?.or(finder.track(DRAWN_POSITION)?).is_some();
    let lacks_names = suggestion.columns.iter().any(|column| column.name == PLACEHOLDER);
    if wanted.len() == 2 && has_one_place && lacks_names && finder.time()?.is_some() {
        return Ok(PositionsError::OnlyOnePlace { names });
    }
    let flag = flag_for(suggestion.columns);
    Ok(PositionsError::MissingColumns { missing: missing.join(" or "), names, flag })
}
