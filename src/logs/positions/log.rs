//! Files of positions, from finding their tables to checking their tracks.

use std::cmp::Ordering;

use anyhow::anyhow;

use super::checks::{check_track, check_unit};
use super::columns::{BOTH_TRACKS, DRAWN_TRACK, PositionTable, TRUE_TRACK, Track};
use super::options::PositionOptions;
use super::rows::{LoggedEntity, Rows};
use crate::logs::error::{FileError, LineError};
use crate::logs::files::TextFile;
use crate::logs::table::{TimeUnit, check_length};
use crate::measure::LogKind;

pub struct PositionLog {
    /// In the order of their first rows. There is at least one.
    pub entities: Vec<LoggedEntity>,
    /// The times at which the game wrote any row, in order.
    pub row_seconds: Vec<f64>,
    /// What a user must know of how the file was read.
    pub notes: Vec<String>,
    pub kind: LogKind,
    has_wrong_unit: bool,
}

/// A file whose rows have both the true and the drawn position.
pub fn read_one_file(file: &TextFile, options: &PositionOptions) -> Result<PositionLog, FileError> {
    read_alone(&file.text, &BOTH_TRACKS, options).map_err(|error| file.error(error))
}

pub(super) fn read_alone(
    text: &str,
    tracks: &[Track],
    options: &PositionOptions,
) -> Result<PositionLog, LineError> {
    let table = PositionTable::find(text, tracks, options.named_columns())?;
    table.named.iter().try_for_each(|column| table.check_uses(column))?;
    table.read(options.time_unit)
}

/// A server's file and a client's. The options apply to whichever of the two needs them.
pub fn read_two_files(
    true_file: &TextFile,
    drawn_file: &TextFile,
    options: &PositionOptions,
) -> Result<[PositionLog; 2], FileError> {
    let in_true = |error| true_file.error(error);
    let in_drawn = |error| drawn_file.error(error);
    let named = options.named_columns();
    let drawn = PositionTable::find(&drawn_file.text, &[DRAWN_TRACK], named).map_err(in_drawn)?;
    let truth = PositionTable::find(&true_file.text, &[TRUE_TRACK], named).map_err(in_true)?;
    for column in named {
        truth.check_uses(column).or_else(|_| drawn.check_uses(column)).map_err(in_drawn)?;
    }

    let mut true_unit = options.time_unit;
    let mut drawn_unit = options.time_unit;
    if options.time_unit.is_some() {
        match truth.need_of_a_unit().cmp(&drawn.need_of_a_unit()) {
            Ordering::Less => true_unit = None,
            Ordering::Greater => drawn_unit = None,
            Ordering::Equal => {}
        }
    }
    let drawn_log = drawn.read(drawn_unit).map_err(in_drawn)?;
    Ok([truth.read(true_unit).map_err(in_true)?, drawn_log])
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NeedOfAUnit {
    HeaderNamesOne,
    HeaderNamesNone,
    TimesLookWrong,
}

impl PositionTable<'_> {
    fn need_of_a_unit(&self) -> NeedOfAUnit {
        if self.read(None).ok().is_none_or(|log| log.has_wrong_unit) {
            NeedOfAUnit::TimesLookWrong
        } else if self.time().is_some_and(|time| time.unit.is_some()) {
            NeedOfAUnit::HeaderNamesOne
        } else {
            NeedOfAUnit::HeaderNamesNone
        }
    }

    /// A `given_unit` is believed, and any other is checked.
    fn read(&self, given_unit: Option<TimeUnit>) -> Result<PositionLog, LineError> {
        let table = &self.table;
        let columns = self.columns()?;
        let mut read = [columns.positions.concat(), vec![columns.time]].concat();
        let numbers = table.numbers_in(&read)?;
        read.extend(columns.entity);
        let shown_unit = table.time_unit(columns.time, numbers);
        let unit = given_unit.or(shown_unit).unwrap_or(TimeUnit::SECOND);

        let mut rows = Rows::default();
        let mut notes = Vec::new();
        if !self.is_frame_log() {
            notes.extend(table.note_unread(&read));
        }
        if let Err(error) = table.read_rows(|row| rows.add(row, &columns, numbers, unit)) {
            // A last line with no line ending was still being written when the game was closed.
            if table.text.ends_with('\n') || error.line < table.text.lines().count() {
                return Err(error);
            }
            notes.push(format!("Line {} is cut short, and is left out.", error.line));
        }
        let Rows { mut entities, mut row_seconds, .. } = rows;
        entities.retain(|entity| entity.axes.is_some());
        row_seconds.sort_by(f64::total_cmp);

        // The track with the most rows shows the unit best.
        let tracks = entities.iter().flat_map(|entity| &entity.tracks);
        let Some(longest) = tracks.max_by_key(|track| track.len()) else {
            return Err(table.header_error(anyhow!("no row has a position")));
        };
        let unit_flaw = if given_unit.is_none() { check_unit(longest, shown_unit) } else { None };
        check_length(&row_seconds).map_err(|error| {
            table.header_error(unit_flaw.clone().map_or(error, anyhow::Error::msg))
        })?;

        for entity in &mut entities {
            for (rows, track) in entity.tracks.iter_mut().zip(self.tracks) {
                // A drawn position that jumps back and forth may be just what the player saw.
                let may_be_several =
                    (track.is_truth && entity.name.is_empty()) || unit_flaw.is_some();
                let flaw = check_track(rows, may_be_several, &mut notes);
                entity.flaw = entity.flaw.take().or(flaw).or(unit_flaw.clone());
            }
        }
        notes.dedup();
        let kind = if self.is_frame_log() { LogKind::FrameLog } else { LogKind::OneFile };
        Ok(PositionLog { entities, row_seconds, notes, kind, has_wrong_unit: unit_flaw.is_some() })
    }
}
