//! A file of positions, from finding its table to questioning its tracks.

use super::advice::{Suggestion, explain_missing_columns};
use super::doubt::{Doubt, count_shared_times, doubt_entity, doubt_times, doubt_unit};
use super::entities::{EntityReader, LoggedEntity};
use super::error::PositionsError;
use super::layout::{
    ColumnFinder, ColumnLayout, DRAWN_POSITION, FRAME_LOG, TRUE_POSITION, TrackNames,
};
use super::options::{NamedColumn, PositionOptions, Role, TimeUnit};
use crate::logs::error::{FileError, LineError};
use crate::logs::files::TextFile;
use crate::logs::table::{Table, TableError, components, is_number};
use crate::measure::{LogKind, TimedPosition, even_out_rounded_times};

type ReadError = LineError<PositionsError>;

pub struct PositionLog<const N: usize> {
    /// In the order of their first rows. There is at least one.
    pub entities: Vec<LoggedEntity<N>>,
    /// What a user must know of how the file was read.
    pub notes: Vec<String>,
    pub kind: LogKind,
}

/// A file whose rows have both the true and the drawn position.
pub fn read_frame_log(
    file: &TextFile,
    options: &PositionOptions,
) -> Result<PositionLog<2>, FileError> {
    read_alone(&file.text, FRAME_LOG, options).map_err(|error| FileError::new(&file.path, error))
}

/// A server's file and a client's. The options apply to whichever of the two needs them.
pub fn read_true_and_drawn(
    true_file: &TextFile,
    drawn_file: &TextFile,
    options: &PositionOptions,
) -> Result<[PositionLog<1>; 2], FileError> {
    let in_true = |error| FileError::new(&true_file.path, error);
    let in_drawn = |error| FileError::new(&drawn_file.path, error);
    let named = options.named_columns();
    let drawn = PositionTable::find(&drawn_file.text, [DRAWN_POSITION], named).map_err(in_drawn)?;
    let truth = PositionTable::find(&true_file.text, [TRUE_POSITION], named).map_err(in_true)?;
    for column in named {
        if truth.check_uses(column).is_err() {
            drawn.check_uses(column).map_err(in_drawn)?;
        }
    }

    let drawn_log = drawn.read_beside(&truth, options.time_unit).map_err(in_drawn)?;
    let true_log = truth.read_beside(&drawn, options.time_unit).map_err(in_true)?;
    Ok([true_log, drawn_log])
}

pub(super) fn read_alone<const N: usize>(
    text: &str,
    tracks: [TrackNames; N],
    options: &PositionOptions,
) -> Result<PositionLog<N>, ReadError> {
    let table = PositionTable::find(text, tracks, options.named_columns())?;
    for column in options.named_columns() {
        table.check_uses(column)?;
    }
    table.read(options.time_unit)
}

/// Whether a text is a table of positions, even one that needs a flag or another encoding first.
pub fn is_position_log(text: &str) -> bool {
    let has_track = |track| PositionTable::find(text, [track], &[]).is_ok();
    has_track(TRUE_POSITION) || has_track(DRAWN_POSITION)
}

struct PositionTable<'a, const N: usize> {
    text: &'a str,
    table: Table<'a>,
    layout: ColumnLayout,
    tracks: [TrackNames; N],
    suggestion: Suggestion,
}

impl<'a, const N: usize> PositionTable<'a, N> {
    fn find(
        text: &'a str,
        tracks: [TrackNames; N],
        named: &[NamedColumn],
    ) -> Result<Self, ReadError> {
        let found =
            Table::find_timed(text, |header| ColumnFinder { header, named }.layout(&tracks));
        let Some((table, layout)) = found? else {
            return Err(explain_missing_table(text, &tracks, named));
        };
        let suggestion =
            Suggestion::beside(&ColumnFinder { header: &table.header, named }, &layout);
        Ok(Self { text, table, layout, tracks, suggestion })
    }

    /// Refuses a part of `--columns` that would silently do nothing.
    fn check_uses(&self, column: &NamedColumn) -> Result<(), ReadError> {
        check_has_column(&self.table, column)?;

        let mut all_roles = self.tracks.iter().flat_map(|track| track.roles);
        let is_of_a_track =
            all_roles.any(|roles| roles.vector == column.role || roles.axes.contains(&column.role));
        if is_of_a_track || matches!(column.role, Role::Time | Role::Entity) {
            return Ok(());
        }
        Err(LineError::new(self.table.head_line_count(), PositionsError::UnusedRole(column.role)))
    }

    /// For one of two files. The `unit` may be meant for the `other` alone.
    fn read_beside(
        &self,
        other: &Self,
        unit: Option<TimeUnit>,
    ) -> Result<PositionLog<N>, ReadError> {
        if unit.is_none() || (self.layout.names_time_unit && !other.layout.names_time_unit) {
            return self.read(None);
        }
        let log = self.read(unit)?;
        let has_wrong_unit = matches!(log.entities[0].doubt, Some(Doubt::WrongUnit { .. }));
        if has_wrong_unit { self.read(None) } else { Ok(log) }
    }

    fn read(&self, unit: Option<TimeUnit>) -> Result<PositionLog<N>, ReadError> {
        let marks = self.table.decimal_marks(&self.layout.number_columns())?;
        let mut reader = EntityReader::new(self.layout.clone(), marks, unit);
        if let Err(error) = self.table.for_each_row(|row| reader.read_row(&row)) {
            if !self.is_cut_short(error.line) {
                return Err(LineError::new(error.line, self.with_advice(error.cause, &reader)));
            }
            reader.notes.push(format!("Line {} is cut short, and is left out.", error.line));
        }

        let mut entities = std::mem::take(&mut reader.entities);
        entities.retain(|entity| entity.tracks.iter().any(|track| !track.is_empty()));
        if entities.is_empty() {
            return Err(LineError::at_end(self.text, PositionsError::NoRows));
        }

        let mut rounded_to = None;
        for entity in &mut entities {
            for (track, names) in entity.tracks.iter_mut().zip(self.tracks) {
                // Evening out the times would hide the signs of several entities.
                let mut doubt = self.doubt_entity(track, names);
                if doubt.is_none() {
                    rounded_to = even_out_rounded_times(track).or(rounded_to);
                    doubt = doubt_times(track, &self.suggestion);
                }
                if doubt.is_none()
                    && let Some(wrong_unit) = doubt_unit_in(&reader, track)
                {
                    // Several entities with a time each make the rows seem too close.
                    doubt = doubt_entity(track, &self.suggestion).or(Some(wrong_unit));
                }
                entity.doubt = entity.doubt.take().or(doubt);
            }
        }
        if let Some(seconds) = rounded_to {
            reader.notes.push(format!("Its times are rounded to {seconds} s, and are evened out."));
        }
        Ok(PositionLog { entities, notes: reader.notes, kind: self.kind() })
    }

    fn kind(&self) -> LogKind {
        // No other program logs the green square.
        let has_green = matches!(self.table.header.find_exact("local_x"), Ok(Some(_)));
        if has_green { LogKind::FrameLog } else { LogKind::OneFile }
    }

    /// A drawn position that jumps back and forth may be just what the player saw.
    fn doubt_entity(&self, track: &[TimedPosition], names: TrackNames) -> Option<Doubt> {
        let is_unnamed_truth = names.is_truth && self.layout.entity.is_none();
        if is_unnamed_truth || count_shared_times(track).is_some() {
            doubt_entity(track, &self.suggestion)
        } else {
            None
        }
    }

    /// Whether a bad line is the last, and was still being written when the game was closed.
    fn is_cut_short(&self, line: usize) -> bool {
        if line != self.text.trim_end().lines().count() {
            return false;
        }
        let last_column =
            self.layout.number_columns().into_iter().max_by_key(|column| column.index);
        let mut last_cell = String::new();
        let _ = self.table.for_each_row::<TableError>(|row| {
            last_cell = last_column.map_or("", |column| row.cell(column)).to_owned();
            Ok(())
        });
        is_unfinished(&last_cell)
    }

    /// Names the flag that may settle an error in a row's time.
    fn with_advice(&self, cause: PositionsError, reader: &EntityReader<N>) -> PositionsError {
        let PositionsError::Table(cause) = cause else { return cause };
        let first_track = reader.entities.first().map(|entity| &entity.tracks[0]);
        if let TableError::TimeTooFar { .. } = cause
            && let Some(doubt) = first_track.and_then(|track| doubt_unit_in(reader, track))
        {
            return PositionsError::Doubt(doubt);
        }
        if let TableError::TimeRunsBackward { .. } = cause
            && self.layout.entity.is_none()
            && let Some(flag) = self.suggestion.entity_flag()
        {
            return PositionsError::UnsortedEntities { cause, flag };
        }
        cause.into()
    }
}

/// Whether a cell stops before its number or its vector does: it is empty, `-`, `1e` or `(1.5, 2`.
fn is_unfinished(cell: &str) -> bool {
    let has_open_bracket = components(cell).is_none();
    has_open_bracket || (!is_number(cell) && is_number(&format!("{cell}0")))
}

fn doubt_unit_in<const N: usize>(
    reader: &EntityReader<N>,
    track: &[TimedPosition],
) -> Option<Doubt> {
    doubt_unit(track, reader.layout.time.unit_ms, reader.unit_source)
}

fn check_has_column(table: &Table, column: &NamedColumn) -> Result<(), ReadError> {
    if !matches!(table.header.find_exact(&column.name), Ok(None)) {
        return Ok(());
    }
    let names = table.header.names.clone();
    let cause = PositionsError::NoSuchColumn { name: column.name.clone(), names };
    Err(LineError::new(table.head_line_count(), cause))
}

fn explain_missing_table(text: &str, tracks: &[TrackNames], named: &[NamedColumn]) -> ReadError {
    if let Some(table) = Table::find_unknown(text) {
        // Of two files, each may lack the names that were given for the other.
        let mut errors: Vec<ReadError> =
            named.iter().filter_map(|column| check_has_column(&table, column).err()).collect();
        if !errors.is_empty() && errors.len() < named.len() {
            return errors.remove(0);
        }
        let finder = ColumnFinder { header: &table.header, named };
        let cause = explain_missing_columns(&finder, tracks).unwrap_or_else(PositionsError::from);
        return LineError::new(table.head_line_count(), cause);
    }

    let example = match tracks.len() {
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
